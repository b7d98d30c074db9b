import { DIAGONAL_STEP, FAR, STEP, WAY_X, WAY_Y } from '../ground/cells.js';
import { MinHeap } from '../min-heap.js';
import type { TileShape } from './shape.js';
import { TILE, WAY_OFFSET, WINDOW } from './window.js';

const SLOTS = 1024;
const MOST_SEED_WORDS = 3 * (4 * (TILE + 1) + 1);

/** A direction's longer component. */
export const HEADING_SCALE = 1024;

/** The any-angle way from each cell of one tile to a set of seeds. Costs and lengths leave out the least seed's. */
export class Patch {
  readonly costs = new Int32Array(WINDOW);
  readonly lengths = new Int32Array(WINDOW);
  readonly headingsX = new Int16Array(WINDOW);
  readonly headingsY = new Int16Array(WINDOW);
  shape: TileShape | undefined;
  pinned = false;
  readonly seeds = new Int32Array(MOST_SEED_WORDS);
  seedWords = 0;
}

/**
 * Solves patches by fast marching, and keeps a fixed number by content: the tile's shape, and its seeds less the least
 * of them. Far from its goal a field repeats itself, so tiles of one field and of different ones share patches.
 */
export class Patches {
  /** What to add to the last patch's costs and lengths. */
  baseCost = 0;
  baseLength = 0;
  readonly #slots: (Patch | undefined)[] = Array.from({ length: SLOTS }, () => undefined);
  readonly #seeds = new Int32Array(MOST_SEED_WORDS);
  #seedWords = 0;
  readonly #done = new Uint8Array(WINDOW);
  /** A cell's links while its cost may still fall, and then none. */
  readonly #loose = new Uint8Array(WINDOW);
  readonly #open = new MinHeap();

  /** Adds a seed for the next `solve`. */
  seed(cell: number, cost: number, length: number): void {
    this.#seeds[this.#seedWords++] = cell;
    this.#seeds[this.#seedWords++] = cost;
    this.#seeds[this.#seedWords++] = length;
  }

  /** The patch for the seeds given, good until the next call. A seed that is not pinned may find a cheaper way. */
  solve(shape: TileShape, pinned: boolean): Patch {
    const slot = this.#normalise(shape.hash) & (SLOTS - 1);
    const patch = (this.#slots[slot] ??= new Patch());
    if (patch.shape !== shape || patch.pinned !== pinned || !this.#sameSeeds(patch)) {
      patch.shape = shape;
      patch.pinned = pinned;
      patch.seeds.set(this.#seeds);
      patch.seedWords = this.#seedWords;
      this.#march(patch, shape);
    }
    this.#seedWords = 0;
    return patch;
  }

  #normalise(hash: number): number {
    const seeds = this.#seeds;
    let least = 0;
    for (let at = 3; at < this.#seedWords; at += 3) if (seeds[at + 1] < seeds[least + 1]) least = at;
    this.baseCost = seeds[least + 1];
    this.baseLength = seeds[least + 2];
    for (let at = 0; at < this.#seedWords; at += 3) {
      seeds[at + 1] -= this.baseCost;
      seeds[at + 2] -= this.baseLength;
      hash = Math.imul(hash ^ (hash >>> 15) ^ seeds[at + 1], 0x2c1b3c6d);
    }
    return hash >>> 16;
  }

  #sameSeeds({ seeds, seedWords }: Patch): boolean {
    if (seedWords !== this.#seedWords) return false;
    for (let at = 0; at < seedWords; at++) if (seeds[at] !== this.#seeds[at]) return false;
    return true;
  }

  #march(patch: Patch, shape: TileShape): void {
    const { costs, lengths, seeds } = patch;
    const done = this.#done.fill(0);
    const loose = this.#loose;
    loose.set(shape.links);
    const open = this.#open;
    costs.fill(FAR);
    for (let at = 0; at < patch.seedWords; at += 3) {
      const cell = seeds[at];
      costs[cell] = seeds[at + 1];
      lengths[cell] = seeds[at + 2];
      patch.headingsX[cell] = patch.headingsY[cell] = 0;
      if (patch.pinned) loose[cell] = 0;
      open.push(costs[cell], cell);
    }
    while (open.size > 0) {
      const cell = open.pop();
      if (done[cell]) continue;
      done[cell] = 1;
      loose[cell] = 0;
      let ways = 0;
      for (let way = 0; way < 8; way++) ways |= loose[cell - WAY_OFFSET[way]] & (1 << way);
      for (; ways !== 0; ways &= ways - 1) {
        const way = 31 - Math.clz32(ways & -ways);
        const next = cell - WAY_OFFSET[way];
        const before = costs[next];
        stepAlong(patch, shape, next, way);
        if ((way & 1) === 0) {
          stepBetween(patch, shape, next, way, way + 1);
          stepBetween(patch, shape, next, way, (way + 7) & 7);
        }
        if (costs[next] < before) open.push(costs[next], next);
      }
    }
  }
}

/** Offers a cell the way straight to one neighbour. */
function stepAlong(patch: Patch, shape: TileShape, cell: number, way: number): void {
  const step = way & 1 ? DIAGONAL_STEP : STEP;
  const cost = patch.costs[cell + WAY_OFFSET[way]] + ((step * shape.weights[cell]) >> 3);
  if (cost >= patch.costs[cell]) return;
  patch.costs[cell] = cost;
  patch.lengths[cell] = patch.lengths[cell + WAY_OFFSET[way]] + step;
  patch.headingsX[cell] = WAY_X[way] * HEADING_SCALE;
  patch.headingsY[cell] = WAY_Y[way] * HEADING_SCALE;
}

/** Offers a cell the way between a neighbour and the diagonal one beside it. That one is cheaper, so it is final too. */
function stepBetween(patch: Patch, shape: TileShape, cell: number, straight: number, diagonal: number): void {
  const { costs, lengths } = patch;
  const near = cell + WAY_OFFSET[straight];
  const far = cell + WAY_OFFSET[diagonal];
  const step = (STEP * shape.weights[cell]) >> 3;
  const fall = costs[near] - costs[far];
  if (fall <= 0 || 2 * fall * fall >= step * step || (shape.links[cell] & (1 << diagonal)) === 0) return;
  const rise = Math.sqrt(step * step - fall * fall);
  const cost = costs[near] + Math.round(rise);
  if (cost >= costs[cell]) return;
  const share = fall / rise;
  costs[cell] = cost;
  lengths[cell] = lengths[near] + Math.round(share * (lengths[far] - lengths[near]) + (STEP * step) / rise);
  patch.headingsX[cell] = (WAY_X[straight] + share * (WAY_X[diagonal] - WAY_X[straight])) * HEADING_SCALE;
  patch.headingsY[cell] = (WAY_Y[straight] + share * (WAY_Y[diagonal] - WAY_Y[straight])) * HEADING_SCALE;
}
