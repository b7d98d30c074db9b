import type { Image } from './image.js';
import type { JsonValue } from './json.js';
import type { Layout, TableLayout, TableSchema } from './layout.js';
import { MODIFIERS } from './modifiers.js';

/** One row as plain values, with names for tags and references and raw numbers. */
export type Row = Record<string, unknown>;

export interface DocumentTable {
  readonly schema: TableSchema;
  /** By entity, player or index, in stored order. */
  readonly rows: Map<number, Row>;
}

/** A state in the form that needs no layout to read: what diffs compare and migrations edit. */
export interface StateDocument {
  readonly tables: Map<string, DocumentTable>;
  readonly inbox: JsonValue[];
}

export function readRows(image: Image, table: TableLayout): Map<number, Row> {
  const { words, lists } = image;
  const count = image.counts[table.index];
  const start = image.starts[table.index];
  const rows = new Map<number, Row>();
  for (let row = 0; row < count; row++) {
    const values = table.codec.read(lists, words, start + row, count) as Row;
    if (table.modifiable.length > 0) {
      values[MODIFIERS] = table.modifiers.read(lists, words, start + row + table.codec.initial.length * count, count);
    }
    rows.set(table.schema.scope === 'component' ? words[start + row + table.initial.length * count] : row, values);
  }
  return rows;
}

export function readDocument(layout: Layout, image: Image): StateDocument {
  const tables = layout.tables.map((table): [string, DocumentTable] => [
    table.schema.id,
    { schema: table.schema, rows: readRows(image, table) },
  ]);
  return { tables: new Map(tables), inbox: image.inbox };
}
