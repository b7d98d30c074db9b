import type { DocumentTable, Row, StateDocument } from '../../state/document.js';
import type { Entity } from '../../state/entity.js';
import { ENTITY_TABLE } from '../../state/entity-pool.js';
import { isRecord } from '../../state/json.js';
import { MODIFIERS, type ModifierState } from '../../state/modifiers.js';
import type { SaveEditor } from '../content/migration.js';

/** The object that holds the last name of a dotted path, made if it is missing. */
function holderOf(row: Row, path: string): [holder: Row, name: string] {
  const names = path.split('.');
  const name = names.pop() ?? '';
  return [names.reduce((holder, step) => (holder[step] ??= {}) as Row, row), name];
}

/** An old save while it is being migrated. A schema that the save lacks has no rows, so editing it does nothing. */
export class DocumentEditor implements SaveEditor {
  /** Schemas whose stored field types no longer say what their rows hold. */
  readonly edited: Set<string> = new Set();
  private readonly renames: [registry: string, from: string, to: string][] = [];

  /** Each modified field is put back to its base, so that a migration meets only what was written. */
  constructor(readonly document: StateDocument) {
    for (const { rows } of document.tables.values()) {
      for (const row of rows.values()) {
        for (const [path, state] of Object.entries(modifiersOf(row))) {
          const [holder, name] = holderOf(row, path);
          if (state.active) holder[name] = state.base;
        }
      }
    }
  }

  entities(): ReturnType<SaveEditor['entities']> {
    const slots = [...(this.document.tables.get(ENTITY_TABLE)?.rows.values() ?? [])];
    const living = slots as { handle: Entity; template: string | null; owner: number }[];
    return living.flatMap(({ handle, template, owner }) => (handle > 0 ? [{ entity: handle, template, owner }] : []));
  }

  rows(schema: string): Map<number, Row> {
    const table: DocumentTable = this.document.tables.get(schema) ?? {
      schema: { id: schema, scope: 'component', plugin: '', fields: {}, modifiable: [] },
      rows: new Map(),
    };
    this.document.tables.set(schema, table);
    this.edited.add(schema);
    return table.rows;
  }

  renameSchema(from: string, to: string): void {
    const table = this.document.tables.get(from);
    if (!table) return;
    this.dropSchema(from);
    this.document.tables.set(to, table);
    if (this.edited.has(from)) this.edited.add(to);
  }

  dropSchema(schema: string): void {
    this.document.tables.delete(schema);
  }

  renameField(schema: string, from: string, to: string): void {
    this.moveField(schema, from, to);
  }

  dropField(schema: string, path: string): void {
    this.moveField(schema, path, undefined);
  }

  convertField<Old>(schema: string, path: string, convert: (value: Old) => unknown): void {
    for (const row of this.rows(schema).values()) {
      const [holder, name] = holderOf(row, path);
      if (name in holder) holder[name] = convert(holder[name] as Old);
    }
  }

  renameId({ id }: { readonly id: string }, from: string, to: string): void {
    this.renames.push([id, from, to]);
  }

  /** What a stored id is called after all the renames. */
  currentId(registry: string, stored: string): string {
    return this.renames.reduce((id, [within, from, to]) => (within === registry && from === id ? to : id), stored);
  }

  private moveField(schema: string, from: string, to: string | undefined): void {
    for (const row of this.rows(schema).values()) {
      const [holder, name] = holderOf(row, from);
      const value = holder[name];
      Reflect.deleteProperty(holder, name);
      if (to !== undefined && value !== undefined) Reflect.set(...holderOf(row, to), value);
      const modifiers = Object.entries(modifiersOf(row)).flatMap(([path, state]) => {
        if (path !== from && !path.startsWith(`${from}.`)) return [[path, state] as const];
        return to === undefined ? [] : [[to + path.slice(from.length), state] as const];
      });
      row[MODIFIERS] = Object.fromEntries(modifiers);
    }
  }
}

export function modifiersOf(row: Row): Readonly<Record<string, ModifierState>> {
  return isRecord(row[MODIFIERS]) ? (row[MODIFIERS] as Record<string, ModifierState>) : {};
}
