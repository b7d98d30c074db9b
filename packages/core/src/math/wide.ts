// @kernel
import { nearest, requireFinite, saturate32, saturate53, SCALE, scaledRoot } from './exact.js';
import type { Fixed } from './fixed.js';
import type { Brand, Plain } from './plain.js';

/** A number with 16 fraction bits, held as a safe integer: about 137 billion either way. For squares and sums. */
export type Wide = number & Brand<'Wide'>;

/** The Wide nearest to an ordinary number. Out of range saturates; NaN and the infinities are refused. */
export function wide(value: Plain): Wide {
  return saturated(nearest(requireFinite(value, 'wide') * SCALE));
}

function saturated(raw: number): Wide {
  return saturate53(raw) as Wide;
}

// No term is negative, so each is exact unless the sum saturates.
function product(a: number, b: number): Wide {
  const left = Math.abs(a);
  const right = Math.abs(b);
  const leftHigh = Math.floor(left / SCALE);
  const rightHigh = Math.floor(right / SCALE);
  const leftLow = left - leftHigh * SCALE;
  const size = leftHigh * right + leftLow * rightHigh + Math.round((leftLow * (right - rightHigh * SCALE)) / SCALE);
  return saturated(a < 0 === b < 0 ? size : -size);
}

// Long division, a fraction bit at a time. Doubling a safe integer is exact.
function quotient(a: number, b: number): Wide {
  if (a === 0) return 0 as Wide;
  if (b === 0) return saturated(a / b);
  const by = Math.abs(b);
  let rest = Math.abs(a) % by;
  let size = (Math.abs(a) - rest) / by;
  for (let bit = 0; bit < 16; bit++) {
    const fits = rest * 2 >= by ? 1 : 0;
    rest = rest * 2 - fits * by;
    size = size * 2 + fits;
  }
  if (rest * 2 >= by) size++;
  return saturated(a < 0 === b < 0 ? size : -size);
}

/** Operations on Wide. Each gives the nearest value to the true result, ties away from zero, or saturates. */
export const Wide = {
  ZERO: 0 as Wide,
  ONE: 65536 as Wide,
  MIN: -0x1fffffffffffff as Wide,
  MAX: 0x1fffffffffffff as Wide,
  /** From a count of 1/65,536 steps. */
  fromRaw: (raw: number): Wide => saturated(nearest(requireFinite(raw, 'Wide.fromRaw'))),
  fromFixed: (value: Fixed): Wide => value as number as Wide,
  toFixed: (value: Wide): Fixed => saturate32(value) as Fixed,
  toNumber: (value: Wide): number => value / SCALE,
  add: (a: Wide, b: Wide): Wide => saturated(a + b),
  sub: (a: Wide, b: Wide): Wide => saturated(a - b),
  mul: (a: Wide, b: Wide): Wide => product(a, b),
  /** Division by zero saturates toward the sign of `a`; 0 / 0 is 0. */
  div: (a: Wide, b: Wide): Wide => quotient(a, b),
  scale: (value: Wide, factor: Fixed): Wide => product(value, factor),
  /** A negative value gives 0. */
  sqrt: (value: Wide): Wide => scaledRoot(value) as Wide,
} as const;
