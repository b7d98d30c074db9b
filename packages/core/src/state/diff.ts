import { toAuthored } from './authored.js';
import { readRows, type Row } from './document.js';
import { type Entity, formatEntity } from './entity.js';
import { ENTITY_TABLE } from './entity-pool.js';
import type { FieldType } from './field-types.js';
import type { Image } from './image.js';
import { isRecord, type JsonValue } from './json.js';
import type { Layout, TableLayout } from './layout.js';
import { MODIFIERS } from './modifiers.js';
import { compareIds } from './names.js';

/** One thing that two states disagree on. Values are in ordinary units; one that is absent is undefined. */
export interface Difference {
  /** A component, singleton or per-player record. */
  readonly schema: string;
  readonly entity?: Entity;
  readonly player?: number;
  /** The row of one of the kernel's own arrays. */
  readonly index?: number;
  /** A path such as `orders[2].goal.x`; empty where the whole row is on one side only. */
  readonly field: string;
  readonly left: JsonValue | undefined;
  readonly right: JsonValue | undefined;
}

/** A state, and how to read it. */
export interface ReadableState {
  readonly layout: Layout;
  readonly image: Image;
}

type Subject = Pick<Difference, 'schema' | 'entity' | 'player' | 'index'>;
type Maybe = JsonValue | undefined;

/** By schema, then row, then field. It goes by names, so the two may come from different builds. */
export function diffStates(left: ReadableState, right: ReadableState): Difference[] {
  const found: Difference[] = [];
  const ids = new Set([left, right].flatMap(({ layout }) => layout.tables.map(({ schema }) => schema.id)));
  const sameLists = sameWords(left.image.lists, right.image.lists);
  for (const id of [...ids].sort(compareIds)) {
    if (left.layout !== right.layout || !sameTable(left.layout.table(id), left.image, right.image, sameLists)) {
      diffTable(id, left, right, found);
    }
  }
  diffValues({ schema: 'core.Commands' }, 'pending', left.image.inbox, right.image.inbox, found);
  return found;
}

/** One line: `entity 12v1 demo.Vitals.health: 100 -> 90`. */
export function formatDifference({ schema, entity, player, index, field, left, right }: Difference): string {
  const show = (value: Maybe): string => (value === undefined ? 'absent' : JSON.stringify(value));
  const owner = player === undefined ? '' : `player ${player} `;
  const subject = entity === undefined ? owner : `entity ${formatEntity(entity)} `;
  const table = index === undefined ? schema : `${schema}[${index}]`;
  return `${subject}${table}${field && '.'}${field}: ${show(left)} -> ${show(right)}`;
}

function sameWords(left: Int32Array, right: Int32Array): boolean {
  if (left.length !== right.length) return false;
  for (let at = 0; at < left.length; at++) if (left[at] !== right[at]) return false;
  return true;
}

function sameTable(table: TableLayout, left: Image, right: Image, sameLists: boolean): boolean {
  const wordsOf = ({ words, starts, counts }: Image): Int32Array =>
    words.subarray(starts[table.index], starts[table.index] + counts[table.index] * table.columnCount);
  return (sameLists || !table.codec.holdsLists) && sameWords(wordsOf(left), wordsOf(right));
}

function readableRows({ layout, image }: ReadableState, id: string): Map<number, JsonValue> {
  const table = layout.find(id);
  if (!table) return new Map();
  const hidden: Record<string, FieldType> = table.modifiable.length > 0 ? { [MODIFIERS]: table.modifiers.type } : {};
  const type: FieldType = { kind: 'struct', fields: { ...table.schema.fields, ...hidden } };
  return new Map([...readRows(image, table)].map(([key, row]) => [key, toAuthored(type, row)]));
}

function diffTable(id: string, left: ReadableState, right: ReadableState, found: Difference[]): void {
  const { scope } = (left.layout.find(id) ?? right.layout.table(id)).schema;
  const [ours, theirs] = [readableRows(left, id), readableRows(right, id)];
  const keys = [...new Set([...ours.keys(), ...theirs.keys()])].sort((a, b) => a - b);
  for (const key of keys) {
    const handle = id === ENTITY_TABLE ? Math.abs(((ours.get(key) ?? theirs.get(key)) as Row).handle as number) : 0;
    const subjects = { component: { entity: key as Entity }, player: { player: key }, array: { index: key } };
    const subject = handle > 0 ? { entity: handle as Entity } : scope === 'singleton' ? {} : subjects[scope];
    diffValues({ schema: id, ...subject }, '', ours.get(key), theirs.get(key), found);
  }
  if (ours.size !== keys.length || theirs.size !== keys.length) return;
  // Row order is state too: it is the order in which systems meet entities.
  const order = [...theirs.keys()];
  const row = [...ours.keys()].findIndex((key, index) => key !== order[index]);
  if (row < 0) return;
  const entity = [...ours.keys()][row] as Entity;
  found.push({ schema: id, entity, field: '$row', left: row, right: order.indexOf(entity) });
}

function diffValues(subject: Subject, field: string, left: Maybe, right: Maybe, found: Difference[]): void {
  if (Array.isArray(left) && Array.isArray(right)) {
    for (let index = 0; index < Math.max(left.length, right.length); index++) {
      diffValues(subject, `${field}[${index}]`, left[index] as Maybe, right[index] as Maybe, found);
    }
  } else if (isRecord(left) && isRecord(right)) {
    const [ours, theirs] = [left, right] as Readonly<Record<string, Maybe>>[];
    for (const name of [...new Set([...Object.keys(ours), ...Object.keys(theirs)])].sort(compareIds)) {
      diffValues(subject, field ? `${field}.${name}` : name, ours[name], theirs[name], found);
    }
  } else if (left !== right) {
    found.push({ ...subject, field, left, right });
  }
}
