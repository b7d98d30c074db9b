import { Arena } from '../../state/arena.js';
import { reservePrivately } from '../../state/capacity.js';
import type { ComponentTable } from '../../state/component-table.js';
import type { Game } from '../content/game.js';
import type { Blueprint } from '../content/resolve-templates.js';
import type { Component } from '../content/schema.js';
import { Tags } from '../content/tag.js';
import { Templates } from '../content/template.js';

interface PlannedRow {
  readonly table: ComponentTable;
  readonly words: readonly number[];
  /** Values that cannot be laid out beforehand, since their lists need room of their own. */
  readonly withLists: object | undefined;
}

/** A template as words to copy. */
export interface SpawnPlan {
  readonly rank: number;
  readonly rows: readonly PlannedRow[];
  readonly tables: readonly ComponentTable[];
  /** The ranks of its tags. */
  readonly tags: readonly number[];
}

export const BARE_ENTITY: SpawnPlan = { rank: 0, rows: [], tables: [], tags: [] };

export function planSpawn(
  blueprint: Blueprint,
  game: Game,
  tableOf: (component: Component) => ComponentTable,
): SpawnPlan {
  const unused = new Arena({ size: 0, setting: '' }, reservePrivately);
  const rows = blueprint.parts.map(({ schema, values }): PlannedRow => {
    const table = tableOf(schema as Component);
    const { codec, initial } = table.layout;
    if (codec.holdsLists) return { table, words: initial, withLists: values };
    const words = Int32Array.from(initial);
    codec.write(unused, words, 0, 1, values);
    return { table, words: Array.from(words), withLists: undefined };
  });
  const tags = blueprint.tags.map((tag) => game.rankOf(Tags, tag));
  return { rank: game.rankOf(Templates, blueprint.id), rows, tables: rows.map(({ table }) => table), tags };
}
