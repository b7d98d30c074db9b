import { windowWords } from './bits.js';
import { FarShadows } from './far-shadows.js';
import { NEAR_REACH, NearShadows } from './near-shadows.js';
import type { Skyline } from './skyline.js';

/**
 * Works out what one viewer sees. A cell is opaque if it rises above the eye. A clear cell is seen if the line between
 * its centre and the viewer's touches no opaque cell, not even at a corner; an opaque one, if it touches a seen clear one.
 */
export class Caster {
  private readonly near = new NearShadows();
  private readonly far = new FarShadows();
  private opaque = new Int32Array(0);
  private lit = new Int32Array(0);
  private wide = new Int32Array(0);

  constructor(private readonly skyline: Skyline) {}

  /** Writes at `to` the window of those cells of the window at `stencil` that are seen. Both are places in `store`. */
  cast(store: Int32Array, stencil: number, to: number, x: number, y: number, reach: number, eye: number): void {
    const count = windowWords(reach);
    if (this.lit.length < count) [this.opaque, this.lit, this.wide] = [0, 1, 2].map(() => new Int32Array(count));
    const { opaque, lit, wide } = this;
    const side = 2 * reach + 1;
    this.skyline.gather(opaque, x, y, reach, eye);
    if (reach <= NEAR_REACH) this.near.cast(opaque, lit, reach);
    else this.far.cast(opaque, lit, reach);

    for (let word = 0; word < count; word++) {
      const cells = (lit[word] &= store[stencil + word]);
      wide[word] = cells | (cells << 1) | (cells >>> 1);
    }
    for (let word = side; word < count; word++) {
      wide[word] |= lit[word - side] >>> 31;
      wide[word - side] |= lit[word] << 31;
    }
    for (let start = 0; start < count; start += side) {
      for (let word = start, above = 0; word < start + side; above = wide[word++]) {
        const touched = above | wide[word] | (word + 1 < start + side ? wide[word + 1] : 0);
        store[to + word] = lit[word] | (opaque[word] & touched & store[stencil + word]);
      }
    }
  }
}
