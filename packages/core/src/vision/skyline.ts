import { stripsOf } from './bits.js';
import type { SightLayer } from './sight-layer.js';

/** A box of fog cells, with all four edges included. */
export interface CellBox {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

const BELOW_ALL = -0x10000;
const ABOVE_ALL = 0x3fff_ffff;
const BLOCK_SHIFT = 3;

/** The top of everything that can block sight, baked and dynamic, and which cells rise above a given eye. */
export class Skyline {
  readonly width: number;
  readonly height: number;
  /** Row by row, in height steps. Call `refresh` after writing. */
  readonly tops: Int16Array;
  // Four numbers for each word of cells: its highest top; its bits for the last eye asked about; and the lowest eye
  // for which those bits hold, and the lowest for which they no longer do. On level ground they always hold.
  private readonly words: Int32Array;
  private readonly blockTops: Int16Array;
  private readonly blocksAcross: number;

  constructor(private readonly layer: SightLayer) {
    this.width = layer.width;
    this.height = layer.height;
    this.tops = layer.tops.slice();
    this.words = new Int32Array(4 * stripsOf(layer.width) * layer.height);
    this.blocksAcross = (layer.width >> BLOCK_SHIFT) + 1;
    this.blockTops = new Int16Array(this.blocksAcross * ((layer.height >> BLOCK_SHIFT) + 1));
    this.refresh({ left: 0, top: 0, right: layer.width - 1, bottom: layer.height - 1 });
  }

  /** Takes the dynamic blockers out of a box. */
  revert({ left, top, right, bottom }: CellBox): void {
    for (let y = top; y <= bottom; y++) {
      for (let cell = y * this.width + left; cell <= y * this.width + right; cell++)
        this.tops[cell] = this.layer.tops[cell];
    }
  }

  refresh({ left, top, right, bottom }: CellBox): void {
    for (let y = top; y <= bottom; y++) {
      for (let strip = left >> 5; strip <= right >> 5; strip++) {
        const at = 4 * (strip * this.height + y);
        this.words[at] = this.highest(strip << 5, y, 32, 1);
        this.words[at + 1] = this.beyond(strip);
        this.words[at + 2] = this.words[at];
        this.words[at + 3] = ABOVE_ALL;
      }
    }
    const side = 1 << BLOCK_SHIFT;
    for (let y = top >> BLOCK_SHIFT; y <= bottom >> BLOCK_SHIFT; y++) {
      for (let x = left >> BLOCK_SHIFT; x <= right >> BLOCK_SHIFT; x++) {
        this.blockTops[y * this.blocksAcross + x] = this.highest(x * side, y * side, side, side);
      }
    }
  }

  /** True only if nothing within `reach` of a cell rises above the eye. It may be false when that is so. */
  isSurelyOpen(x: number, y: number, reach: number, eye: number): boolean {
    const left = Math.max(0, x - reach) >> BLOCK_SHIFT;
    const right = Math.min(this.width - 1, x + reach) >> BLOCK_SHIFT;
    const bottom = Math.min(this.height - 1, y + reach) >> BLOCK_SHIFT;
    for (let row = Math.max(0, y - reach) >> BLOCK_SHIFT; row <= bottom; row++) {
      for (let column = left; column <= right; column++) {
        if (this.blockTops[row * this.blocksAcross + column] > eye) return false;
      }
    }
    return true;
  }

  /** Fills a window with the cells that rise above the eye. Those outside the grid do; the viewer's own does not. */
  gather(window: Int32Array, x: number, y: number, reach: number, eye: number): void {
    const side = 2 * reach + 1;
    const shift = (x - reach) & 31;
    for (let column = 0, to = 0; column < side; column += 32) {
      const strip = (x - reach + column) >> 5;
      const straddles = shift + Math.min(32, side - column) > 32;
      for (let row = y - reach; row <= y + reach; row++) {
        const carried = straddles ? this.above(strip + 1, row, eye) << (32 - shift) : 0;
        window[to++] = (this.above(strip, row, eye) >>> shift) | carried;
      }
    }
    window[(reach >> 5) * side + reach] &= ~(1 << reach);
  }

  private above(strip: number, y: number, eye: number): number {
    if (y < 0 || y >= this.height || strip < 0 || strip << 5 >= this.width) return -1;
    const { words } = this;
    const at = 4 * (strip * this.height + y);
    if (eye >= words[at + 2] && eye < words[at + 3]) return words[at + 1];
    return eye >= words[at] ? this.beyond(strip) : this.compare(strip, y, eye);
  }

  private beyond(strip: number): number {
    return (strip + 1) << 5 > this.width ? -1 << this.width : 0;
  }

  private compare(strip: number, y: number, eye: number): number {
    const start = y * this.width + (strip << 5);
    let bits = this.beyond(strip);
    let below = BELOW_ALL;
    let above = ABOVE_ALL;
    for (let bit = Math.min(32, this.width - (strip << 5)) - 1; bit >= 0; bit--) {
      const top = this.tops[start + bit];
      if (top > eye) {
        bits |= 1 << bit;
        above = Math.min(above, top);
      } else below = Math.max(below, top);
    }
    const at = 4 * (strip * this.height + y);
    this.words[at + 1] = bits;
    this.words[at + 2] = below;
    this.words[at + 3] = above;
    return bits;
  }

  private highest(left: number, top: number, columns: number, rows: number): number {
    const right = Math.min(left + columns, this.width);
    let highest = BELOW_ALL;
    for (let y = top; y < Math.min(top + rows, this.height); y++) {
      for (let x = left; x < right; x++) highest = Math.max(highest, this.tops[y * this.width + x]);
    }
    return highest;
  }
}
