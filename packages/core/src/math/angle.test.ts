import fc from 'fast-check';
import { expect, test } from 'vitest';
import { anyWide, runs } from './exact.fixture.js';
import { Angle, degrees, Vec2, type Wide } from './index.js';

const RADIANS_A_STEP = Math.PI / 32768;
const everyAngle = Array.from({ length: 65536 }, (_, raw) => raw as Angle);

function arctangentError(y: number, x: number) {
  const error = Math.abs(Angle.atan2(y as Wide, x as Wide) - Math.atan2(y, x) / RADIANS_A_STEP) % 65536;
  return Math.min(error, 65536 - error);
}

test('sine and cosine give the nearest Fixed at every angle, and never negative zero', () => {
  const differs = (found: number, exact: number) => !Object.is(found, Math.round(exact * 65536) + 0);
  expect(everyAngle.filter((a) => differs(Angle.sin(a), Math.sin(a * RADIANS_A_STEP)))).toEqual([]);
  expect(everyAngle.filter((a) => differs(Angle.cos(a), Math.cos(a * RADIANS_A_STEP)))).toEqual([]);
});

test('the arctangent is within 0.502 of a step, at any size and in any quadrant', () => {
  let worst = 0;
  for (let y = 0; y <= 500_009; y++) worst = Math.max(worst, arctangentError(y, 500_009));
  expect(worst).toBeLessThanOrEqual(0.502);
  fc.assert(
    fc.property(anyWide, anyWide, (y, x) => arctangentError(y, x) <= 0.502),
    runs,
  );
});

test('every angle survives the trip through a vector, and through degrees', () => {
  expect(everyAngle.filter((a) => Vec2.angle(Vec2.fromAngle(a)) !== a || degrees(Angle.toDegrees(a)) !== a)).toEqual(
    [],
  );
});

test('degrees wrap into one turn', () => {
  expect([90, -90, 360, 3690, -0, 359.9999].map(degrees)).toEqual([16384, 49152, 0, 16384, 0, 0]);
  expect(Angle.add(degrees(270), degrees(180))).toBe(degrees(90));
});

test('a turn takes the shorter way, and an about-turn the positive one', () => {
  expect(Angle.delta(degrees(315), degrees(45))).toBe(16384);
  expect(Angle.delta(degrees(45), degrees(315))).toBe(-16384);
  expect([Angle.delta(Angle.ZERO, Angle.HALF), Angle.delta(Angle.HALF, Angle.ZERO)]).toEqual([32768, 32768]);
});

test('turning toward a direction stops at the limit or on the direction', () => {
  expect(Angle.turnToward(degrees(0), degrees(270), degrees(45))).toBe(degrees(315));
  expect(Angle.turnToward(degrees(0), degrees(350), degrees(45))).toBe(degrees(350));
});
