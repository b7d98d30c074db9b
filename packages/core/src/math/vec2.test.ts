import fc from 'fast-check';
import { expect, test } from 'vitest';
import { anyVec2, asFixed, asWide, divide, nearestRoot, runs } from './exact.fixture.js';
import { Angle, degrees, fx, Vec2, vec2, wide } from './index.js';

const references: Record<string, (ax: bigint, ay: bigint, bx: bigint, by: bigint) => number> = {
  dot: (ax, ay, bx, by) => asWide(divide(ax * bx + ay * by, 65536n)),
  cross: (ax, ay, bx, by) => asWide(divide(ax * by - ay * bx, 65536n)),
  lengthSquared: (x, y) => asWide(divide(x * x + y * y, 65536n)),
  length: (x, y) => asFixed(nearestRoot(x * x + y * y)),
  distanceSquared: (ax, ay, bx, by) => asWide(divide((ax - bx) ** 2n + (ay - by) ** 2n, 65536n)),
  distance: (ax, ay, bx, by) => asFixed(nearestRoot((ax - bx) ** 2n + (ay - by) ** 2n)),
};

test.each(Object.keys(references))('Vec2.%s is rounded once', (name) => {
  const holds = (a: Vec2, b: Vec2) =>
    Object.is(Vec2[name](a, b), references[name](BigInt(a.x), BigInt(a.y), BigInt(b.x), BigInt(b.y)));
  fc.assert(fc.property(anyVec2, anyVec2, holds), runs);
});

test('a length just short of a tie is rounded down, though a double rounds it up', () => {
  expect(Vec2.length({ x: 40000 ** 2, y: 40000 } as Vec2)).toBe(40000 ** 2);
});

test('a squared distance across the largest level does not overflow', () => {
  expect(Vec2.distanceSquared(vec2(0, 0), vec2(4096, 4096))).toBe(wide(2 * 4096 * 4096));
});

test('a vector of any size normalises to within 0.501 of a step, and zero stays zero', () => {
  const holds = (v: Vec2) => {
    const length = Math.hypot(v.x, v.y) || 1;
    const { x, y } = Vec2.normalize(v);
    return Math.abs(x - (v.x / length) * 65536) <= 0.501 && Math.abs(y - (v.y / length) * 65536) <= 0.501;
  };
  fc.assert(fc.property(anyVec2, holds), runs);
});

test('a quarter turn takes +x to +y, exactly', () => {
  expect(Vec2.rotate(vec2(3, 1), degrees(90))).toEqual(vec2(-1, 3));
  expect(Vec2.fromAngle(degrees(270))).toEqual(vec2(0, -1));
});

test('a rotation is out by at most half a step, plus half a step for each unit of |x| + |y|', () => {
  const holds = (x: number, y: number, angle: number) => {
    const radians = (angle * Math.PI) / 32768;
    const error = Vec2.rotate(vec2(x, y), angle as Angle).x - (x * Math.cos(radians) - y * Math.sin(radians)) * 65536;
    return Math.abs(error) <= 0.5 + (Math.abs(x) + Math.abs(y)) / 2;
  };
  const coordinate = fc.integer({ min: -4096, max: 4096 });
  fc.assert(fc.property(coordinate, coordinate, fc.nat(65535), holds), runs);
});

test('sums, scaling and blending work on each axis and saturate', () => {
  expect(Vec2.add(vec2(30000, 1), vec2(30000, 2))).toEqual(vec2(1e9, 3));
  expect(Vec2.sub(vec2(-30000, 1), vec2(30000, 1))).toEqual(vec2(-1e9, 0));
  expect(Vec2.scale(vec2(0, 3), fx(-0.5))).toEqual(vec2(0, -1.5));
  expect(Vec2.lerp(vec2(0, 8), vec2(4, 0), fx(0.25))).toEqual(vec2(1, 6));
});
