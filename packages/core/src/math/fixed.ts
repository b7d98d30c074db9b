// @kernel
import { nearest, requireFinite, roundedSum, saturate32, SCALE, scaledRoot } from './exact.js';
import type { Brand, Plain } from './plain.js';

/** A number with 16 fraction bits, held as a 32-bit integer: -32,768 to just under 32,768, in steps of 1/65,536. */
export type Fixed = number & Brand<'Fixed'>;

/** The Fixed nearest to an ordinary number. Out of range saturates; NaN and the infinities are refused. */
export function fx(value: Plain): Fixed {
  return saturated(nearest(requireFinite(value, 'fx') * SCALE));
}

function saturated(raw: number): Fixed {
  return saturate32(raw) as Fixed;
}

// Under 2^52, a quotient is further from a tie than a double's error, so rounding the double is exact.
function quotient(dividend: number, divisor: number): Fixed {
  return saturated(dividend === 0 ? 0 : nearest(dividend / divisor));
}

function mulDiv(a: number, b: number, divisor: number): Fixed {
  const product = a * b;
  if (Math.abs(product) < 0x10000000000000 || divisor === 0) return quotient(product, divisor);
  const size = Math.abs(a);
  const by = Math.abs(divisor);
  const high = size * (Math.abs(b) >>> 16);
  const rest = high % by;
  const result = ((high - rest) / by) * SCALE + Math.round((rest * SCALE + size * (Math.abs(b) & 0xffff)) / by);
  return saturated(product < 0 === divisor < 0 ? result : -result);
}

/** Operations on Fixed. Each gives the nearest value to the true result, ties away from zero, or saturates. */
export const Fixed = {
  ZERO: 0 as Fixed,
  ONE: 65536 as Fixed,
  MIN: -0x80000000 as Fixed,
  MAX: 0x7fffffff as Fixed,
  /** From a count of 1/65,536 steps, such as a column holds. */
  fromRaw: (raw: number): Fixed => saturated(nearest(requireFinite(raw, 'Fixed.fromRaw'))),
  toNumber: (value: Fixed): number => value / SCALE,
  add: (a: Fixed, b: Fixed): Fixed => saturated(a + b),
  sub: (a: Fixed, b: Fixed): Fixed => saturated(a - b),
  // A product too large for a double to hold exactly saturates anyway.
  mul: (a: Fixed, b: Fixed): Fixed => saturated(nearest((a * b) / SCALE)),
  /** Division by zero saturates toward the sign of `a`; 0 / 0 is 0. */
  div: (a: Fixed, b: Fixed): Fixed => quotient(a * SCALE, b),
  /** `value * numerator / denominator`, rounded once. The ratio is of two Fixed, or of two plain 32-bit integers. */
  mulDiv: mulDiv as {
    (value: Fixed, numerator: Fixed, denominator: Fixed): Fixed;
    (value: Fixed, numerator: Plain, denominator: Plain): Fixed;
  },
  neg: (value: Fixed): Fixed => saturated(0 - value),
  abs: (value: Fixed): Fixed => saturated(Math.abs(value)),
  min: (a: Fixed, b: Fixed): Fixed => (a < b ? a : b),
  max: (a: Fixed, b: Fixed): Fixed => (a > b ? a : b),
  clamp: (value: Fixed, low: Fixed, high: Fixed): Fixed => (value < low ? low : value > high ? high : value),
  /** `from` at 0 and `to` at 1, going on beyond both. */
  lerp: (from: Fixed, to: Fixed, share: Fixed): Fixed => saturated(roundedSum(from, (to - from) * share)),
  /** The whole value at or below, still as a Fixed. */
  floor: (value: Fixed): Fixed => (value & ~0xffff) as Fixed,
  /** The nearest whole value, still as a Fixed. */
  round: (value: Fixed): Fixed => saturated(nearest(value / SCALE) * SCALE),
  /** A negative value gives 0. */
  sqrt: (value: Fixed): Fixed => scaledRoot(value) as Fixed,
} as const;
