// @kernel
import { Angle } from './angle.js';
import { hypotenuse, nearest, saturate32, SCALE, sumOfProducts } from './exact.js';
import { Fixed, fx } from './fixed.js';
import type { Plain } from './plain.js';
import type { Wide } from './wide.js';

/** A point or a direction on the ground, in world units. */
export interface Vec2 {
  readonly x: Fixed;
  readonly y: Fixed;
}

/** The Vec2 nearest to two ordinary numbers. From two Fixed, write `{ x, y }`. */
export function vec2(x: Plain, y: Plain): Vec2 {
  return { x: fx(x), y: fx(y) };
}

function saturated(x: number, y: number): Vec2 {
  return { x: saturate32(x) as Fixed, y: saturate32(y) as Fixed };
}

function squared(x: number, y: number): Wide {
  return sumOfProducts(x, x, y, y) as Wide;
}

// The length is left unrounded, or a very short vector would come out far from unit length.
function normalize({ x, y }: Vec2): Vec2 {
  const length = Math.sqrt(x * x + y * y);
  return length === 0 ? saturated(0, 0) : saturated(nearest((x * SCALE) / length), nearest((y * SCALE) / length));
}

function rotate({ x, y }: Vec2, angle: Angle): Vec2 {
  const cos = Angle.cos(angle);
  const sin = Angle.sin(angle);
  return saturated(nearest((x * cos - y * sin) / SCALE), nearest((x * sin + y * cos) / SCALE));
}

/** Operations on Vec2. Products and squares are Wide, since a Fixed square overflows at 181 units. */
export const Vec2 = {
  ZERO: /* @__PURE__ */ Object.freeze({ x: 0, y: 0 }) as Vec2,
  add: (a: Vec2, b: Vec2): Vec2 => saturated(a.x + b.x, a.y + b.y),
  sub: (a: Vec2, b: Vec2): Vec2 => saturated(a.x - b.x, a.y - b.y),
  scale: (v: Vec2, factor: Fixed): Vec2 => ({ x: Fixed.mul(v.x, factor), y: Fixed.mul(v.y, factor) }),
  dot: (a: Vec2, b: Vec2): Wide => sumOfProducts(a.x, b.x, a.y, b.y) as Wide,
  /** Positive when the shorter turn from `a` to `b` is from +x toward +y. */
  cross: (a: Vec2, b: Vec2): Wide => sumOfProducts(a.x, b.y, 0 - a.y, b.x) as Wide,
  lengthSquared: (v: Vec2): Wide => squared(v.x, v.y),
  length: (v: Vec2): Fixed => saturate32(hypotenuse(v.x, v.y)) as Fixed,
  distanceSquared: (a: Vec2, b: Vec2): Wide => squared(a.x - b.x, a.y - b.y),
  distance: (a: Vec2, b: Vec2): Fixed => saturate32(hypotenuse(a.x - b.x, a.y - b.y)) as Fixed,
  /** The same direction at length 1. The zero vector stays zero. */
  normalize,
  /** Turns from +x toward +y. */
  rotate,
  /** The vector of length 1 that points along `angle`. */
  fromAngle: (angle: Angle): Vec2 => ({ x: Angle.cos(angle), y: Angle.sin(angle) }),
  /** The direction of a vector; 0 for the zero vector. */
  angle: (v: Vec2): Angle => Angle.atan2(v.y, v.x),
  lerp: (from: Vec2, to: Vec2, share: Fixed): Vec2 => ({
    x: Fixed.lerp(from.x, to.x, share),
    y: Fixed.lerp(from.y, to.y, share),
  }),
  equals: (a: Vec2, b: Vec2): boolean => a.x === b.x && a.y === b.y,
} as const;
