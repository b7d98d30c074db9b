import { DIAGONAL_STEP, FAR, STEP } from '../ground/cells.js';
import type { TileShape } from './shape.js';
import { local, localX, localY, TILE, WAY_OFFSET, WINDOW } from './window.js';

const QUEUE = 512;
const WAY_BY_SIGNS = Uint8Array.of(5, 6, 7, 4, 0, 0, 3, 2, 1);

/** The cheapest 8-connected way from every cell of a tile to one of them. A step costs by the cell that it leaves. */
export class Flood {
  readonly costs = new Int32Array(WINDOW);
  readonly lengths = new Int32Array(WINDOW);
  /** The direction of each cell's first step. */
  readonly ways = new Uint8Array(WINDOW);
  readonly #queue = new Uint16Array(QUEUE);
  readonly #queued = new Uint8Array(WINDOW);

  // A tile is so small that correcting a few cells twice is quicker than keeping a heap.
  run(shape: TileShape, target: number): void {
    const { links, weights, regions } = shape;
    const { costs, lengths, ways } = this;
    const queue = this.#queue;
    const queued = this.#queued;
    if (shape.plain) return this.#runOpen(weights[target], target);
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

  #runOpen(weight: number, target: number): void {
    const straightCost = (STEP * weight) >> 3;
    const diagonalCost = (DIAGONAL_STEP * weight) >> 3;
    const targetX = localX(target);
    for (let y = 0; y <= TILE; y++) {
      const down = localY(target) - y;
      for (let x = 0, cell = local(0, y); x <= TILE; x++, cell++) {
        const diagonals = Math.min(Math.abs(targetX - x), Math.abs(down));
        const straights = Math.abs(targetX - x) + Math.abs(down) - 2 * diagonals;
        this.costs[cell] = straights * straightCost + diagonals * diagonalCost;
        this.lengths[cell] = straights * STEP + diagonals * DIAGONAL_STEP;
        this.ways[cell] = WAY_BY_SIGNS[3 * Math.sign(down) + Math.sign(targetX - x) + 4];
      }
    }
  }
}
