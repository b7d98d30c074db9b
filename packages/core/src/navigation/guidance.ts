// @kernel
import { SCALE } from '../math/exact.js';
import { Fixed } from '../math/fixed.js';
import { Wide } from '../math/wide.js';

/** Where a route leads from one point. Make one and pass it to every call, which overwrites it. */
export class Guidance {
  /** The direction to go in, as a unit vector. It is zero exactly on the aim. */
  dirX: Fixed = Fixed.ZERO;
  dirY: Fixed = Fixed.ZERO;
  /** The point that the direction leads to. Ask again on reaching it. */
  aimX: Fixed = Fixed.ZERO;
  aimY: Fixed = Fixed.ZERO;
  /** The distance still to walk, whatever the terrain costs. */
  remaining: Wide = Wide.ZERO;
  /** Whether the aim is the route's end. */
  direct = false;
  /** Whether the route ends short of its goal. */
  partial = false;
  /** Whether the current segment is to be driven backward. */
  reverse = false;
  /** How many plans the route has had. */
  revision = 0;
  /** How many segments of the route are behind. */
  passed = 0;

  /** Leads from (x, y) straight to a point, from which `beyond` is left to walk. All are raw. */
  aimAt(x: number, y: number, aimX: number, aimY: number, beyond: number): void {
    const across = aimX - x;
    const down = aimY - y;
    const length = Math.sqrt(across * across + down * down);
    const scale = length === 0 ? 0 : SCALE / length;
    this.dirX = ((across * scale) | 0) as Fixed;
    this.dirY = ((down * scale) | 0) as Fixed;
    this.aimX = aimX as Fixed;
    this.aimY = aimY as Fixed;
    this.remaining = (Math.floor(length) + beyond) as Wide;
  }
}
