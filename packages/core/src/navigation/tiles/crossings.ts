import { FAR } from '../ground/cells.js';
import { doubled } from '../min-heap.js';
import type { Flood } from './flood.js';
import type { TileShape } from './shape.js';

/**
 * The ways between the portals of each shape, in one array, since a search spends its time waiting for memory. A shape's
 * block holds its number of portals, their packed offsets, and for each a row of the cost and length to it from each.
 */
export class Crossings {
  words: Int32Array = new Int32Array(1024);
  /** How many words are in blocks. */
  used = 0;
  /** Where each tile's block starts. */
  readonly blocks: Int32Array;
  readonly #freeByCount: number[][] = [];
  readonly #shapes: readonly TileShape[];
  readonly #flood: Flood;

  constructor(tiles: number, shapes: readonly TileShape[], flood: Flood) {
    this.blocks = new Int32Array(tiles);
    this.#shapes = shapes;
    this.#flood = flood;
  }

  /** Gives a new shape a block, with no row filled in. */
  add(shape: TileShape): void {
    const count = shape.portals.length;
    const size = 1 + count + 2 * count * count;
    shape.block = this.#freeByCount[count]?.pop() ?? (this.used += size) - size;
    while (this.words.length < this.used) this.words = doubled(this.words);
    this.words.fill(-1, shape.block, shape.block + size);
    this.words[shape.block] = count;
    this.words.set(shape.portalOffsets, shape.block + 1);
  }

  remove(shape: TileShape): void {
    (this.#freeByCount[shape.portals.length] ??= []).push(shape.block);
  }

  /** Where the row of the portal at an offset starts. It is filled in the first time. */
  rowOf(tile: number, offset: number): number {
    const { words } = this;
    const block = this.blocks[tile];
    const count = words[block];
    let portal = 0;
    while (portal < count - 1 && words[block + 1 + portal] !== offset) portal++;
    const row = block + 1 + count + 2 * count * portal;
    if (words[row] < 0) this.#fill(this.#shapes[tile], portal, row);
    return row;
  }

  #fill(shape: TileShape, portal: number, row: number): void {
    const { costs, lengths } = this.#flood;
    this.#flood.run(shape, shape.portals[portal]);
    shape.portals.forEach((cell, other) => {
      this.words[row + 2 * other] = other === portal ? FAR : costs[cell];
      this.words[row + 2 * other + 1] = costs[cell] < FAR ? lengths[cell] : 0;
    });
  }
}
