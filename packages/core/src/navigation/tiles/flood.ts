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
  run({ links, weights }: TileShape, target: number): void {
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
      for (let way = 0; way < 8; way++) {
        const next = cell - WAY_OFFSET[way];
        if (costs[next] <= here || (links[next] & (1 << way)) === 0) continue;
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

  /** Where a portal's row begins in `shape.crossings`, which this fills in the first time. */
  rowOf(shape: TileShape, portal: number): number {
    const { portals, crossings } = shape;
    const row = 2 * portal * portals.length;
    if (crossings[row] >= 0) return row;
    this.run(shape, portals[portal]);
    for (let other = 0; other < portals.length; other++) {
      const cost = this.costs[portals[other]];
      crossings[row + 2 * other] = cost;
      crossings[row + 2 * other + 1] = cost < FAR ? this.lengths[portals[other]] : 0;
    }
    return row;
  }
}
