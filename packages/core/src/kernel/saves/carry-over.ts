import { DrumlineError } from '../../errors/drumline-error.js';
import { quote } from '../../errors/suggest.js';
import { reservePrivately } from '../../state/capacity.js';
import { misfitError } from '../../state/codec.js';
import { ComponentTable } from '../../state/component-table.js';
import type { DocumentTable, Row } from '../../state/document.js';
import { formatEntity } from '../../state/entity.js';
import type { FieldType, Fields } from '../../state/field-types.js';
import { type Image, openImage } from '../../state/image.js';
import { isRecord, type JsonValue } from '../../state/json.js';
import { type Layout, typeAt } from '../../state/layout.js';
import { MODIFIERS } from '../../state/modifiers.js';
import { namesOf } from '../../state/names.js';
import { Store } from '../../state/store.js';
import type { Table } from '../../state/table.js';
import { Commands } from '../content/command.js';
import type { World } from '../runtime/world.js';
import { type DocumentEditor, modifiersOf } from './save-editor.js';

const WIDENINGS = ['int long', 'fixed wide'];
const MIGRATE = 'Give the plugin that owns it a migration that renames, converts or drops it.';

/** The first field whose stored words would mean something else now. */
function changedField(stored: FieldType, current: FieldType, path: string): string | undefined {
  if (stored.kind !== current.kind && !WIDENINGS.includes(`${stored.kind} ${current.kind}`)) {
    return `${path} as ${stored.kind}, and it is now ${current.kind}`;
  }
  if (stored.kind === 'list' && current.kind === 'list') return changedField(stored.item, current.item, `${path}[]`);
  if (!('fields' in stored && 'fields' in current)) return undefined;
  const fields: Fields = current.fields;
  return Object.entries<FieldType>(stored.fields)
    .map(([name, type]) => (name in fields ? changedField(type, fields[name], `${path}.${name}`) : undefined))
    .find(Boolean);
}

/** Writes a migrated save into the layout of this build, apart from the running state, so a failure changes nothing. */
export class CarryOver {
  readonly warnings: Set<string> = new Set();
  private readonly store: Store;

  constructor(
    private readonly world: World,
    private readonly editor: DocumentEditor,
    private readonly storedLayout: Layout,
    private readonly name: string,
  ) {
    this.store = new Store(world.store.layout, world.store.capacities, reservePrivately);
  }

  run(): Image {
    const { store, editor } = this;
    const living = new Set<number>(editor.entities().map(({ entity }) => entity));
    const stored = [...editor.document.tables];
    this.refuseHomeless(stored.filter(([id, table]) => !store.layout.find(id) && this.holdsData(table)));
    for (const [id, table] of stored) {
      if (!store.layout.find(id) || table.rows.size === 0) continue;
      const target = store.table(id);
      this.checkMeaning(table, target);
      for (const [key, row] of table.rows) this.writeRow(target, this.rowFor(target, key, living), row);
    }
    store.inbox = editor.document.inbox.map((command) => this.carryCommand(command));
    return openImage(store.layout, store.capture());
  }

  private refuse(code: string, problem: string, remedy: string): never {
    throw new DrumlineError(code, `${this.name} ${problem}.`, remedy);
  }

  private holdsData({ schema, rows }: DocumentTable): boolean {
    if (schema.scope === 'component') return rows.size > 0;
    const initial = JSON.stringify(this.storedLayout.table(schema.id).codec.complete({}));
    return [...rows.values()].some((row) => JSON.stringify({ ...row, [MODIFIERS]: undefined }) !== initial);
  }

  private refuseHomeless(tables: readonly [string, DocumentTable][]): void {
    const present = ['', ...this.world.game.plugins.map(({ id }) => id)];
    const absent = new Set(tables.map(([, { schema }]) => schema.plugin).filter((id) => !present.includes(id)));
    const ids = tables.map(([id]) => id).join(', ');
    if (absent.size > 0) {
      const plugins = [...absent].map(quote).join(', ');
      this.refuse('save-needs-plugin', `holds data of the absent plugin ${plugins}: ${ids}`, 'Add it to the game.');
    }
    if (tables.length > 0) this.refuse('save-needs-migration', `holds ${ids}, which this build lacks`, MIGRATE);
  }

  private checkMeaning(table: DocumentTable, { layout }: Table): void {
    const { id, scope, fields } = layout.schema;
    const types = this.editor.storedTypes.get(table);
    if (types && table.schema.scope !== scope) {
      const problem = `stores ${id} as a ${table.schema.scope} table, and it is now a ${scope} one`;
      this.refuse('save-needs-migration', problem, MIGRATE);
    }
    for (const [path, stored] of types ?? []) {
      const changed = changedField(stored, typeAt(fields, path) ?? stored, `${id}.${path}`);
      if (changed) this.refuse('save-needs-migration', `stores ${changed}`, MIGRATE);
    }
  }

  /** One that still does not fit is rejected in its turn. */
  private carryCommand(command: JsonValue): JsonValue {
    if (!isRecord(command) || typeof command.type !== 'string') return command;
    const handler = this.world.game.find(Commands, this.editor.currentId(Commands.id, command.type));
    if (!handler) return command;
    const payload = this.withCurrentNames({ kind: 'struct', fields: handler.payload }, command.payload);
    return { ...command, type: handler.id, payload: payload as JsonValue };
  }

  private rowFor(table: Table, key: number, living: ReadonlySet<number>): number {
    const { id, scope } = table.layout.schema;
    if (table instanceof ComponentTable) {
      if (living.has(key)) return table.insert(key, table.layout.initial);
      this.refuse('save-needs-migration', `gives ${id} to ${formatEntity(key)}, which is no entity`, MIGRATE);
    }
    while (scope === 'array' && table.count <= key) table.append();
    return table.requireRow(key);
  }

  private writeRow(table: Table, row: number, stored: Row): void {
    const { layout } = table;
    const declared = Object.entries(stored).filter(([name]) => name !== MODIFIERS);
    const values = this.withCurrentNames(layout.codec.type, Object.fromEntries(declared));
    const found = layout.codec.check(values);
    if (found) {
      const { problem } = misfitError(layout.schema.id, found);
      this.refuse('save-needs-migration', `does not fit this build, where ${problem.slice(0, -1)}`, MIGRATE);
    }
    table.write(row, layout.row, values);
    for (const [path, { active, add, multiply, overridden, override }] of Object.entries(modifiersOf(stored))) {
      if (!active || !layout.schema.modifiable.includes(path)) continue;
      table.modify(row, layout.place(path), { add, multiply, override: overridden ? override : undefined });
    }
  }

  /** An id that the game no longer has becomes null, or a seam's fallback, with a warning. */
  private withCurrentNames(type: FieldType, value: unknown): unknown {
    if (type.kind === 'list' && Array.isArray(value))
      return value.map((item) => this.withCurrentNames(type.item, item));
    if ('fields' in type && isRecord(value)) {
      const fields: Fields = type.fields;
      const carry = (name: string): unknown =>
        Object.hasOwn(fields, name) ? this.withCurrentNames(fields[name], value[name]) : value[name];
      return Object.fromEntries(Object.keys(value).map((name) => [name, carry(name)]));
    }
    if (!('registry' in type) || typeof value !== 'string') return value;
    const id = this.editor.currentId(type.registry, value);
    const names = namesOf(this.store.layout.names, type.registry);
    if (names.rankOf(id) > 0) return id;
    const instead = names.fallback ?? null;
    this.warnings.add(`${this.name} refers to ${quote(id)} of ${type.registry}, which is gone; it is now ${instead}.`);
    return instead;
  }
}
