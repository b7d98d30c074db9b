import type { DocumentTable, Row, StateDocument } from '../../state/document.js';
import type { Entity } from '../../state/entity.js';
import { ENTITY_TABLE } from '../../state/entity-pool.js';
import type { Fields, FieldType } from '../../state/field-types.js';
import { isRecord } from '../../state/json.js';
import { MODIFIERS, type ModifierState } from '../../state/modifiers.js';
import type { SaveEditor } from '../content/migration.js';

type Leaf = readonly [path: string, type: FieldType];

/** The object that holds the last name of a dotted path. One that is missing is added to the row only if `make`. */
function holderOf(row: Row, path: string, make: boolean = false): [holder: Row, name: string] {
  const names = path.split('.');
  const name = names.pop() ?? '';
  return [names.reduce((holder, step) => (make ? (holder[step] ??= {}) : (holder[step] ?? {})) as Row, row), name];
}

function leavesOf(fields: Fields, prefix: string = ''): Leaf[] {
  return Object.entries(fields).flatMap(([name, type]): Leaf[] =>
    'fields' in type ? leavesOf(type.fields, `${prefix}${name}.`) : [[prefix + name, type]],
  );
}

/** Entries by path, with those at or under `from` moved to `to`, or else left out. */
function moved<Value>(entries: readonly (readonly [string, Value])[], from: string, to?: string): [string, Value][] {
  return entries.flatMap(([path, value]): [string, Value][] => {
    if (path !== from && !path.startsWith(`${from}.`)) return [[path, value]];
    return to === undefined ? [] : [[to + path.slice(from.length), value]];
  });
}

/** An old save while it is being migrated. A schema that the save lacks has no rows, so editing it does nothing. */
export class DocumentEditor implements SaveEditor {
  /** The stored type of each value that no migration has converted. A table that was changed at will has no entry. */
  readonly storedTypes: Map<DocumentTable, readonly Leaf[]> = new Map();
  private readonly renames: [registry: string, from: string, to: string][] = [];

  /** Each modified field is put back to its base, so that a migration meets only what was written. */
  constructor(readonly document: StateDocument) {
    for (const table of document.tables.values()) {
      this.storedTypes.set(table, leavesOf(table.schema.fields));
      for (const row of table.rows.values()) {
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
    this.storedTypes.delete(table);
    return table.rows;
  }

  renameSchema(from: string, to: string): void {
    const table = this.document.tables.get(from);
    if (!table) return;
    this.dropSchema(from);
    this.document.tables.set(to, table);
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
    for (const row of this.retype(schema, path)) {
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

  /** Moves or forgets a field's stored type, and gives the rows in which to do the like. */
  private retype(schema: string, from: string, to?: string): Iterable<Row> {
    const table = this.document.tables.get(schema);
    const types = table && this.storedTypes.get(table);
    if (types) this.storedTypes.set(table, moved(types, from, to));
    return table?.rows.values() ?? [];
  }

  private moveField(schema: string, from: string, to: string | undefined): void {
    for (const row of this.retype(schema, from, to)) {
      const [holder, name] = holderOf(row, from);
      const value = holder[name];
      Reflect.deleteProperty(holder, name);
      if (to !== undefined && value !== undefined) Reflect.set(...holderOf(row, to, true), value);
      row[MODIFIERS] = Object.fromEntries(moved(Object.entries(modifiersOf(row)), from, to));
    }
  }
}

export function modifiersOf(row: Row): Readonly<Record<string, ModifierState>> {
  return isRecord(row[MODIFIERS]) ? (row[MODIFIERS] as Record<string, ModifierState>) : {};
}
