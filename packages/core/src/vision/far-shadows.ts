// @kernel
import { lowestBit, spanBits, windowWords } from './bits.js';

// Slopes are ratios of whole numbers below 2,000, so a slope times a row is whole or over 1/2,000 from whole.
const NUDGE = 1e-6;
// Each wedge passes through a gap of its own in a row of at most 725 cells.
const MOST_WEDGES = 4096;

/** Lights a window of any size: sweeps the rows away from the viewer, narrowing the wedges of slopes that are still lit. */
export class FarShadows {
  /** Pairs of slopes, across over along, with both ends left out. Two lists, for this row and the next. */
  private readonly wedges = new Float64Array(2 * MOST_WEDGES);
  private opaque: Int32Array = new Int32Array(0);
  private lit: Int32Array = new Int32Array(0);
  private reach = 0;
  private side = 0;

  /** Sets `lit` to the clear cells whose line to the middle touches no opaque cell. */
  cast(opaque: Int32Array, lit: Int32Array, reach: number): void {
    this.opaque = opaque;
    this.lit = lit.fill(0, 0, windowWords(reach));
    this.reach = reach;
    this.side = 2 * reach + 1;
    const before = this.lastOpaque(reach, reach);
    const after = this.next(reach, reach, 2 * reach, 0);
    this.light(reach, before + 1, after - 1);
    this.sweep(1, 2 * (before - reach) + 1, 2 * (after - reach) - 1);
    this.sweep(-1, 2 * (before - reach) + 1, 2 * (after - reach) - 1);
  }

  private sweep(step: number, low: number, high: number): void {
    const { wedges } = this;
    wedges[0] = low;
    wedges[1] = high;
    for (let depth = 1, start = 0, end = 2; depth <= this.reach && end > start; depth++) {
      const nextStart = MOST_WEDGES - start;
      let nextEnd = nextStart;
      for (let wedge = start; wedge < end; wedge += 2)
        nextEnd = this.cross(this.reach + step * depth, depth, wedge, nextEnd);
      start = nextStart;
      end = nextEnd;
    }
  }

  /** Lights one wedge's cells in one row, and writes the wedges that get past at `out`. Returns their end. */
  private cross(row: number, depth: number, wedge: number, out: number): number {
    const { wedges, reach: x } = this;
    let low = wedges[wedge];
    const high = wedges[wedge + 1];
    const near = depth - 0.5;
    const far = depth + 0.5;
    const lastTouched = Math.min(2 * this.reach, x + (Math.ceil(high * (high > 0 ? far : near) - 0.5) | 0));
    const lastLit = Math.min(2 * this.reach, x + (Math.ceil(high * depth - NUDGE) | 0) - 1);
    let from = Math.max(0, x + (Math.floor(low * (low < 0 ? far : near) + 0.5) | 0));
    let firstLit = Math.max(0, x + (Math.floor(low * depth + NUDGE) | 0) + 1);
    while ((from = this.next(row, from, lastTouched, 0)) <= lastTouched) {
      const end = this.next(row, from, lastTouched, -1);
      const leftEdge = from - x - 0.5;
      const rightEdge = end - x - 0.5;
      const shadowLow = leftEdge / (leftEdge > 0 ? far : near);
      const shadowHigh = rightEdge / (rightEdge < 0 ? far : near);
      // A run also hides cells of its own row, on the side away from the viewer.
      const lastBefore = leftEdge > 0 ? from - 1 : x + (Math.ceil(shadowLow * depth - NUDGE) | 0) - 1;
      this.light(row, firstLit, Math.min(lastLit, lastBefore));
      firstLit = Math.max(firstLit, rightEdge < 0 ? end : x + (Math.floor(shadowHigh * depth + NUDGE) | 0) + 1);
      if (shadowLow > low && low < high) {
        wedges[out++] = low;
        wedges[out++] = Math.min(high, shadowLow);
      }
      low = Math.max(low, shadowHigh);
      from = end;
    }
    this.light(row, firstLit, lastLit);
    if (low >= high) return out;
    wedges[out] = low;
    wedges[out + 1] = high;
    return out + 2;
  }

  /** The first column from `from` on that is opaque (or clear, if `flip` is -1); `to + 1` if there is none up to `to`. */
  private next(row: number, from: number, to: number, flip: number): number {
    const { opaque: words, side: rows } = this;
    while (from <= to) {
      const ahead = (words[(from >> 5) * rows + row] ^ flip) >> from;
      if (ahead !== 0) return Math.min(to + 1, from + lowestBit(ahead));
      from = (from | 31) + 1;
    }
    return to + 1;
  }

  private lastOpaque(row: number, from: number): number {
    const { opaque: words, side: rows } = this;
    while (from >= 0) {
      const behind = words[(from >> 5) * rows + row] << (31 - (from & 31));
      if (behind !== 0) return from - Math.clz32(behind);
      from = (from & ~31) - 1;
    }
    return -1;
  }

  private light(row: number, from: number, to: number): void {
    if (from > to) return;
    const { lit: words, side: rows } = this;
    for (let strip = from >> 5; strip <= to >> 5; strip++) words[strip * rows + row] |= spanBits(strip, from, to);
  }
}
