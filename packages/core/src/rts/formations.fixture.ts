import { expect } from 'vitest';
import { type Context, type Definition, type Entity, Fixed, fx, Vec2, type View } from '../index.js';
import { Footprint, openGround, Transform } from '../level/index.js';
import { moveStatus, Mover } from '../movement/index.js';
import { field, place } from './field.fixture.js';
import type { MovePreview } from './index.js';

export const SHAPES = ['blob', 'grid', 'box', 'ring', 'square', 'wedge'];
export const number = Fixed.toNumber;
export const apart = (a: Vec2, b: Vec2) => number(Vec2.distance(a, b));
export const at = (view: View, unit: Entity) => view.get(unit, Transform).position;
const radiusOf = (view: View, unit: Entity) => number(view.get(unit, Footprint).radius);

export function muster(context: Context, count: number, radius: (index: number) => number = () => 0.4, pitch = 1.2) {
  const columns = Math.ceil(Math.sqrt(count));
  return Array.from({ length: count }, (_, index) => {
    const [x, y] = [3 + (index % columns) * pitch, 14 + Math.floor(index / columns) * pitch];
    return place(context, 'test.Walker', x, y, 1, Footprint.with({ radius: fx(radius(index)) }));
  });
}

export async function army(count: number, provides: Definition[] = [], level = openGround(64, 48)) {
  const test = await field(provides, level);
  const units = test.act((context) => muster(context, count));
  function carryOut({ command }: MovePreview) {
    test.sim.submit(1, command);
    test.untilIdle(...test.view.query(Mover));
  }
  return { ...test, units, carryOut };
}

export function expectApart(view: View, { places }: MovePreview) {
  const gaps = places.flatMap((a, index) =>
    places.slice(0, index).map((b) => apart(a.position, b.position) - radiusOf(view, a.unit) - radiusOf(view, b.unit)),
  );
  expect(gaps.reduce((least, gap) => Math.min(least, gap), 0)).toBeGreaterThan(-0.01);
}

export function expectOnPlaces(view: View, { places }: MovePreview) {
  const living = places.filter(({ unit }) => view.isAlive(unit));
  expect(living.filter(({ unit, position }) => apart(at(view, unit), position) > 0.01)).toEqual([]);
  expect(new Set(living.map(({ unit }) => moveStatus(view, unit).state))).toEqual(new Set(['completed']));
}
