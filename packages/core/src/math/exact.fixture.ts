import fc from 'fast-check';
import type { Fixed } from './fixed.js';
import type { Wide } from './wide.js';

export const runs = { seed: 1, numRuns: 2000 };

/** Integers of every magnitude up to `bits`, with the ends of the range and the values that make ties. */
function integers(least: number, most: number, bits: number) {
  const sized = fc
    .integer({ min: 1, max: bits })
    .chain((size) => fc.bigInt(1n - 2n ** BigInt(size), 2n ** BigInt(size) - 1n));
  const edges = fc.constantFrom(least, most, 0, 1, -1, 2, -2, 32768, -32768, 65536, -65536, 131072, -131072);
  return fc.oneof({ arbitrary: sized.map(Number), weight: 3 }, { arbitrary: edges, weight: 1 });
}

export const anyFixed = integers(-(2 ** 31), 2 ** 31 - 1, 31) as fc.Arbitrary<Fixed>;
export const anyWide = integers(1 - 2 ** 53, 2 ** 53 - 1, 53) as fc.Arbitrary<Wide>;
export const anyVec2 = fc.record({ x: anyFixed, y: anyFixed });

const size = (value: bigint) => (value < 0n ? -value : value);

/** Nearest, ties away from zero. Division by zero gives a value past every range. */
export function divide(dividend: bigint, divisor: bigint) {
  if (divisor === 0n) return dividend << 64n;
  const quotient = (2n * size(dividend) + size(divisor)) / (2n * size(divisor));
  return dividend < 0n === divisor < 0n ? quotient : -quotient;
}

export function floorRoot(value: bigint) {
  let root = 0n;
  for (let bit = 1n << 40n; bit > 0n; bit >>= 1n) if ((root + bit) ** 2n <= value) root += bit;
  return root;
}

export const nearestRoot = (value: bigint) => (floorRoot(4n * value) + 1n) / 2n;

const clamp = (value: bigint, least: bigint, most: bigint) =>
  Number(value < least ? least : value > most ? most : value);
export const asFixed = (value: bigint) => clamp(value, -(2n ** 31n), 2n ** 31n - 1n);
export const asWide = (value: bigint) => clamp(value, 1n - 2n ** 53n, 2n ** 53n - 1n);
