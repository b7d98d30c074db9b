import fc from 'fast-check';
import { expect, test } from 'vitest';
import { anyFixed, anyWide, asFixed, asWide, divide, floorRoot, nearestRoot, runs } from './exact.fixture.js';
import { degrees, Fixed, fx, isqrt, vec2, Wide, wide } from './index.js';

type Reference = (a: bigint, b: bigint, c: bigint) => bigint;

const shared: Record<string, Reference> = {
  add: (a, b) => a + b,
  sub: (a, b) => a - b,
  mul: (a, b) => divide(a * b, 65536n),
  div: (a, b) => divide(a * 65536n, b),
  sqrt: (a) => nearestRoot(a * 65536n),
};

const ofFixed: Record<string, Reference> = {
  ...shared,
  mulDiv: (a, b, c) => divide(a * b, c),
  neg: (a) => -a,
  abs: (a) => (a < 0n ? -a : a),
  min: (a, b) => (a < b ? a : b),
  max: (a, b) => (a > b ? a : b),
  lerp: (a, b, c) => divide(a * 65536n + (b - a) * c, 65536n),
  floor: (a) => (a >> 16n) << 16n,
  round: (a) => divide(a, 65536n) * 65536n,
};

// Object.is tells negative zero from zero, so these also show that it never comes out.
function agrees(
  operation: (...raw: number[]) => number,
  reference: Reference,
  any: fc.Arbitrary<number>,
  fit: typeof asFixed,
) {
  const holds = (a: number, b: number, c: number) =>
    Object.is(operation(a, b, c), fit(reference(BigInt(a), BigInt(b), BigInt(c))));
  fc.assert(fc.property(any, any, any, holds), runs);
}

test.each(Object.keys(ofFixed))('Fixed.%s gives the nearest value to the true result, or saturates', (name) => {
  agrees(Fixed[name], ofFixed[name], anyFixed, asFixed);
});

test.each(Object.keys(shared))('Wide.%s gives the nearest value to the true result, or saturates', (name) => {
  agrees(Wide[name], shared[name], anyWide, asWide);
});

test('mulDiv is exact where the product is past 53 bits', () => {
  const large = fc.oneof(fc.integer({ min: 2 ** 27 }), fc.integer({ max: -(2 ** 27) }));
  agrees(Fixed.mulDiv, ofFixed.mulDiv, large, asFixed);
});

test('a tie goes away from zero', () => {
  expect([0.5, -0.5, 1.5, -2.5].map((steps) => fx(steps / 65536))).toEqual([1, -1, 2, -3]);
  expect(Fixed.mul(Fixed.fromRaw(-1), fx(0.5))).toBe(-1);
  expect(Fixed.round(fx(-2.5))).toBe(fx(-3));
});

test('an ordinary number out of range saturates, and one too small is a plain zero', () => {
  expect([fx(1e308), fx(-32769), fx(-1e-9), fx(-0)]).toEqual([Fixed.MAX, Fixed.MIN, 0, 0]);
  expect([wide(1e308), wide(-1e12), wide(-1e-9)]).toEqual([Wide.MAX, Wide.MIN, 0]);
  expect(Wide.toFixed(wide(40000))).toBe(Fixed.MAX);
});

test.each([NaN, Infinity, -Infinity, undefined, '1'])('%s is refused by every constructor', (value) => {
  for (const make of [fx, wide, degrees, Fixed.fromRaw, Wide.fromRaw, (y) => vec2(0, y)]) {
    expect(() => make(value)).toThrow(expect.objectContaining({ code: 'number-not-finite' }));
  }
});

test('a value survives the trip through an ordinary number', () => {
  fc.assert(
    fc.property(anyFixed, anyWide, (a, b) => fx(Fixed.toNumber(a)) === a && wide(Wide.toNumber(b)) === b),
    runs,
  );
});

test('square roots are exact beside a perfect square and beside a tie, where doubles go wrong', () => {
  const holds = (root: bigint, offset: bigint) => {
    const nearSquare = (root >> 8n) ** 2n + offset;
    const nearTie = (root * root + root) / 65536n + offset;
    expect(isqrt(Number(nearSquare))).toBe(Number(floorRoot(nearSquare)));
    expect(Wide.sqrt(Number(nearTie) as Wide)).toBe(Number(nearestRoot(nearTie * 65536n)));
  };
  fc.assert(fc.property(fc.bigInt(0n, 94906265n * 256n), fc.bigInt(-1n, 1n), holds), runs);
});
