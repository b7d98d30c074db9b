import { DIAGONAL_STEP, FAR, STEP } from '../ground/cells.js';
import type { TileShape } from './shape.js';
import { WAY_OFFSET, WINDOW } from './window.js';

const QUEUE = 512;

/** The cheapest 8-connected way from every cell of a tile to one of them. A step costs by the cell that it leaves. */
export class Flood {
  readonly costs = new Int32Array(WINDOW);
  readonly lengths = new Int32Array(WINDOW);
  /** The direction of each cell's first step. */
  readonly ways = new Uint8Array(WINDOW);
  readonly #queue = new Uint16Array(QUEUE);
  readonly #queued = new Uint8Array(WINDOW);

  // A tile is so small that correcting a few cells twice is quicker than keeping a heap.
  run({ links, weights, regions }: TileShape, target: number): void {
    const { costs, lengths, ways } = this;
    const queue = this.#queue;
    const queued = this.#queued;
    costs.fill(FAR);
    costs[target] = lengths[target] = 0;
    queue[0] = target;
    for (let head = 0, tail = 1; head < tail; head++) {
      const cell = queue[head % QUEUE];
      const here = costs[cell];
      queued[cell] = 0;
      for (let left = links[cell]; left !== 0; left &= left - 1) {
        const onward = 31 - Math.clz32(left & -left);
        const next = cell + WAY_OFFSET[onward];
        const way = onward ^ 4;
        if (regions[next] === 0) continue;
        const step = way & 1 ? DIAGONAL_STEP : STEP;
        const cost = here + ((step * weights[next]) >> 3);
        if (cost >= costs[next]) continue;
        costs[next] = cost;
        lengths[next] = lengths[cell] + step;
        ways[next] = way;
        if (queued[next] === 0) queue[tail++ % QUEUE] = next;
        queued[next] = 1;
      }
    }
  }
}
