// @kernel
import { lowestBit } from './bits.js';

/** The greatest reach at which a row of a window is one word. */
export const NEAR_REACH = 15;

const DEPTHS = NEAR_REACH + 1;
const COLUMNS = 32;

/**
 * Lights a window whose rows are single words. The shadow of a run of opaque cells is, in each row behind it, the bits
 * right of its left edge's shadow and left of its right edge's: two table reads.
 */
export class NearShadows {
  /** By the run's depth, the edge's column in a window of reach 15, and the depth of the shaded row. */
  private readonly fromLeft = new Int32Array(DEPTHS * COLUMNS * DEPTHS);
  private readonly toRight = new Int32Array(DEPTHS * COLUMNS * DEPTHS);
  private readonly hidden = new Int32Array(DEPTHS);

  constructor() {
    for (let depth = 0; depth < DEPTHS; depth++) {
      for (let column = 0; column <= 2 * NEAR_REACH; column++) {
        for (let shaded = depth; shaded < DEPTHS; shaded++) {
          const at = (depth * COLUMNS + column) * DEPTHS + shaded;
          this.fromLeft[at] = bitsFrom(NEAR_REACH + firstShaded(column - NEAR_REACH, depth, shaded));
          this.toRight[at] = ~bitsFrom(NEAR_REACH + 1 - firstShaded(NEAR_REACH - column, depth, shaded));
        }
      }
    }
  }

  /** Sets `lit` to the clear cells whose line to the middle touches no opaque cell. */
  cast(opaque: Int32Array, lit: Int32Array, reach: number): void {
    this.sweep(opaque, lit, reach, 1);
    this.sweep(opaque, lit, reach, -1);
  }

  private sweep(opaque: Int32Array, lit: Int32Array, reach: number, step: number): void {
    const { fromLeft, toRight, hidden } = this;
    const shift = NEAR_REACH - reach;
    const inside = -1 >>> (31 - 2 * reach);
    for (let depth = 0; depth <= reach; depth++) hidden[depth] = 0;
    for (let depth = 0, row = reach; depth <= reach; depth++, row += step) {
      const cells = (opaque[row] & inside) << shift;
      let ends = cells & ~(cells >>> 1);
      for (let starts = cells & ~(cells << 1); starts !== 0; starts &= starts - 1, ends &= ends - 1) {
        const left = (depth * COLUMNS + lowestBit(starts)) * DEPTHS;
        const right = (depth * COLUMNS + lowestBit(ends)) * DEPTHS;
        for (let shaded = depth; shaded <= reach; shaded++)
          hidden[shaded] |= fromLeft[left + shaded] & toRight[right + shaded];
      }
      lit[row] = ~(hidden[depth] >> shift) & inside;
    }
  }
}

/** The leftmost column shaded, at depth `shaded`, by a run at `depth` that starts at `column`. */
function firstShaded(column: number, depth: number, shaded: number): number {
  if (column > 0) return shaded === depth ? column : Math.ceil(((2 * column - 1) * shaded) / (2 * depth + 1));
  return depth === 0 ? -COLUMNS : Math.ceil(((2 * column - 1) * shaded) / (2 * depth - 1));
}

function bitsFrom(column: number): number {
  return column <= 0 ? -1 : column >= COLUMNS ? 0 : -1 << column;
}
