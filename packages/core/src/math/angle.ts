// @kernel
import { nearest, requireFinite } from './exact.js';
import type { Fixed } from './fixed.js';
import type { Brand, Plain } from './plain.js';
import { arctangent, HALF_TURN, QUARTER_TURN, sine, TURN } from './trigonometry.js';
import type { Wide } from './wide.js';

/** A direction from +x toward +y, as an integer from 0 to 65,535; 65,536 would be a whole turn. */
export type Angle = number & Brand<'Angle'>;

/** The Angle nearest to a number of degrees, wrapped into one turn. NaN and the infinities are refused. */
export function degrees(value: Plain): Angle {
  return wrapped(nearest(((requireFinite(value, 'degrees') % 360) * TURN) / 360));
}

function wrapped(raw: number): Angle {
  return (raw & (TURN - 1)) as Angle;
}

function delta(from: Angle, to: Angle): number {
  return ((to - from + HALF_TURN - 1) & (TURN - 1)) - (HALF_TURN - 1);
}

/** Operations on Angle. Angles wrap where other numbers saturate. */
export const Angle = {
  ZERO: 0 as Angle,
  QUARTER: 16384 as Angle,
  HALF: 32768 as Angle,
  /** From a count of 1/65,536 turns, of either sign. */
  fromRaw: (raw: number): Angle => wrapped(nearest(requireFinite(raw, 'Angle.fromRaw'))),
  /** From 0 up to, but not including, 360. */
  toDegrees: (angle: Angle): number => (angle * 360) / TURN,
  add: (a: Angle, b: Angle): Angle => wrapped(a + b),
  sub: (a: Angle, b: Angle): Angle => wrapped(a - b),
  /** The shorter turn from one direction to another, in signed steps: -32,767 to 32,768, positive toward +y. */
  delta,
  /** Turns the shorter way by at most `limit`, and never past `to`. An about-turn goes the positive way. */
  turnToward: (from: Angle, to: Angle, limit: Angle): Angle =>
    wrapped(from + Math.max(0 - limit, Math.min(limit, delta(from, to)))),
  /** The Fixed nearest to the true sine. */
  sin: (angle: Angle): Fixed => sine(angle) as Fixed,
  /** The Fixed nearest to the true cosine. */
  cos: (angle: Angle): Fixed => sine(angle + QUARTER_TURN) as Fixed,
  /** The direction of (x, y), within 0.502 of a step. The origin gives 0. */
  atan2: <Kind extends Fixed | Wide>(y: Kind, x: Kind): Angle => arctangent(y, x) as Angle,
} as const;
