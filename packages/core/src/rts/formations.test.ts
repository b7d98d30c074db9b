import { describe, expect, it } from 'vitest';
import { type Context, type Definition, defineComponent, degrees, type Entity, Fixed, fx } from '../index.js';
import { defineGame, definePlugin, NO_ENTITY, t, Vec2, vec2, type View } from '../index.js';
import { Footprint, levelFromRows, openGround, Transform } from '../level/index.js';
import { defineDestinationProvider, defineGrouping, formationSeam, holderOf } from '../movement/index.js';
import { moveStatus, Mover, Reservation } from '../movement/index.js';
import { checkDeterminism } from '../testing/index.js';
import { field, place, templates } from './field.fixture.js';
import { move, type MovePreview, previewMove, rts, stop } from './index.js';

const SHAPES = ['blob', 'grid', 'box', 'ring', 'square', 'wedge'];
const number = Fixed.toNumber;
const apart = (a: Vec2, b: Vec2) => number(Vec2.distance(a, b));
const at = (view: View, unit: Entity) => view.get(unit, Transform).position;
const radiusOf = (view: View, unit: Entity) => number(view.get(unit, Footprint).radius);

function muster(context: Context, count: number, radius: (index: number) => number = () => 0.4, pitch = 1.2) {
  const columns = Math.ceil(Math.sqrt(count));
  return Array.from({ length: count }, (_, index) => {
    const [x, y] = [3 + (index % columns) * pitch, 14 + Math.floor(index / columns) * pitch];
    return place(context, 'test.Walker', x, y, 1, Footprint.with({ radius: fx(radius(index)) }));
  });
}

async function army(count: number, provides: Definition[] = [], level = openGround(64, 48)) {
  const test = await field(provides, level);
  const units = test.act((context) => muster(context, count));
  function carryOut({ command }: MovePreview) {
    test.sim.submit(1, command);
    test.untilIdle(...test.view.query(Mover));
  }
  return { ...test, units, carryOut };
}

function expectApart(view: View, { places }: MovePreview) {
  const gaps = places.flatMap((a, index) =>
    places.slice(0, index).map((b) => apart(a.position, b.position) - radiusOf(view, a.unit) - radiusOf(view, b.unit)),
  );
  expect(gaps.reduce((least, gap) => Math.min(least, gap), 0)).toBeGreaterThan(-0.01);
}

function expectOnPlaces(view: View, { places }: MovePreview) {
  const living = places.filter(({ unit }) => view.isAlive(unit));
  expect(living.filter(({ unit, position }) => apart(at(view, unit), position) > 0.01)).toEqual([]);
  expect(new Set(living.map(({ unit }) => moveStatus(view, unit).state))).toEqual(new Set(['completed']));
}

describe('a formation', () => {
  it.each(SHAPES)('%s has a place apart for each unit, at any count and with mixed sizes', async (formation) => {
    const { act, view } = await field([], openGround(120, 120));
    const units = act((context) => muster(context, 60, (index) => [0.3, 0.3, 0.6, 1.2][index % 4], 3));
    for (const count of [1, 2, 3, 5, 8, 13, 60]) {
      const preview = previewMove(view, units.slice(0, count), { player: 1, point: vec2(70, 60), formation });
      expect(preview.places.map(({ unit }) => unit)).toEqual(units.slice(0, count));
      expectApart(view, preview);
    }
  });

  it.each(SHAPES)('%s ends exactly as previewed', async (formation) => {
    const { units, view, carryOut } = await army(30);
    const preview = previewMove(view, units, { player: 1, point: vec2(40, 20), facing: degrees(90), formation });
    carryOut(preview);
    expectOnPlaces(view, preview);
    expect(new Set(units.map((unit) => view.get(unit, Transform).heading))).toEqual(new Set([degrees(90)]));
  });

  it('is one circle as a ring, hollow as a box, and pointed along its facing as a wedge', async () => {
    const { units, view } = await army(21);
    const point = vec2(40, 24);
    const placesOf = (formation: string) =>
      previewMove(view, units, { player: 1, point, facing: degrees(0), formation }).places.map(
        ({ position }) => position,
      );
    const radii = placesOf('ring').map((position) => apart(position, point));
    expect(Math.max(...radii) - Math.min(...radii)).toBeLessThan(0.01);
    expect(Math.min(...placesOf('box').map((position) => apart(position, point)))).toBeGreaterThan(2.5);
    const ranks = placesOf('wedge').map(({ x }) => x);
    const frontFirst = [...new Set(ranks)].sort((a, b) => b - a);
    expect(frontFirst.map((x) => ranks.filter((other) => other === x).length)).toEqual([1, 2, 3, 4, 5, 6]);
  });

  it('takes its front edge and its facing from a drag', async () => {
    const { units, view } = await army(30);
    const { places, facing } = previewMove(view, units, {
      player: 1,
      point: vec2(30, 10),
      end: vec2(40.8, 10),
      formation: 'grid',
    });
    const front = places.map(({ position }) => position).filter(({ y }) => Math.abs(number(y) - 10) < 0.01);
    expect(facing).toBe(degrees(-90));
    expect([Math.min, Math.max].map((edge) => edge(...front.map(({ x }) => number(x))).toFixed(1))).toEqual([
      '30.0',
      '40.8',
    ]);
    expect(places.every(({ position }) => number(position.y) > 9.99)).toBe(true);
  });

  it('a third in water, with a member dying on the way, has distinct dry places and ends on them', async () => {
    const level = levelFromRows(Array.from({ length: 40 }, (_, y) => '.'.repeat(42) + (y > 8 ? 'W' : '.').repeat(8)));
    const { units, view, sim, run, act, untilIdle } = await army(36, [], level);
    const preview = previewMove(view, units, { player: 1, point: vec2(41, 22), formation: 'square' });
    expect(preview.places).toHaveLength(36);
    expect(preview.places.filter(({ position }) => number(position.x) > 41.61)).toEqual([]);
    expectApart(view, preview);
    sim.submit(1, preview.command);
    run(30);
    act((context) => context.destroy(units[7]));
    untilIdle(...units);
    expectOnPlaces(view, preview);
  });

  it('keeps to the near side of a long wall, and gives no places where the goal is walled in', async () => {
    const wall = (y: number) => '.'.repeat(30) + (y > 1 ? '@' : '.') + '.'.repeat(9) + '@' + '.'.repeat(9);
    const { units, view, carryOut } = await army(25, [], levelFromRows(Array.from({ length: 40 }, (_, y) => wall(y))));
    const near = previewMove(view, units, { player: 1, point: vec2(29, 30), formation: 'square' });
    expect(near.places.filter(({ position }) => number(position.x) < 30)).toHaveLength(25);
    const shut = previewMove(view, units, { player: 1, point: vec2(42, 5), formation: 'square' });
    expect(shut.places).toEqual([]);
    carryOut(shut);
    expect(new Set(units.map((unit) => moveStatus(view, unit).state))).toEqual(new Set(['partial']));
  });

  it('turns about with no unit passing through another, whatever the order of selection', async () => {
    const { units, view, carryOut, sim, run } = await army(24);
    carryOut(previewMove(view, units, { player: 1, point: vec2(40, 24), facing: degrees(0), formation: 'grid' }));
    const request = { player: 1, point: vec2(25, 24), facing: degrees(180), formation: 'grid' };
    const back = previewMove(view, units, request);
    expect(previewMove(view, [...units, units[3]].reverse(), request).places).toEqual(back.places);
    sim.submit(1, back.command);
    let nearest = Infinity;
    for (let tick = 0; tick < 120; tick++) {
      run(1);
      for (const a of units)
        for (const b of units) if (a < b) nearest = Math.min(nearest, apart(at(view, a), at(view, b)));
    }
    expect(nearest).toBeGreaterThan(0.68);
    expectOnPlaces(view, back);
  });

  it("keeps to its slowest member's pace when told to", async () => {
    const { units, view, sim, run, act } = await army(4);
    act((context) => (context.get(units[0], Mover).speed = fx(2)));
    const from = at(view, units[3]);
    sim.submit(1, previewMove(view, units, { player: 1, point: vec2(50, 15), keepPace: true }).command);
    run(60);
    expect(apart(from, at(view, units[3]))).toBeCloseTo(4, 0);
  });

  it('of over 256 units travels as parameters, and the tick plans the same places', async () => {
    const { units, view, carryOut } = await army(289, [], openGround(80, 60));
    const request = { player: 1, point: vec2(55, 25), formation: 'grid' };
    expect(previewMove(view, units.slice(0, 256), request).carried).toBe(true);
    const preview = previewMove(view, units, request);
    expect([preview.carried, JSON.stringify(preview.command).includes('position')]).toEqual([false, false]);
    carryOut(preview);
    expectOnPlaces(view, preview);
  });

  it('with a forged plan is refused', async () => {
    const { units, sim, run } = await army(2);
    const forged = [
      [vec2(9, 9), vec2(9, 9)],
      [vec2(-5, 9), vec2(9, 900)],
    ];
    for (const positions of forged) {
      const places = positions.map((position, index) => ({ unit: units[index], position }));
      sim.submit(1, move.order(units, { target: vec2(9, 9), input: { places } }));
    }
    expect(run(1).rejections.map(({ reason }) => reason)).toEqual(['place-invalid', 'place-invalid']);
  });

  it("can be a game's own", async () => {
    const column = formationSeam.choice('column', {
      arrange: (radii) => radii.map((_, index) => vec2(-2 * index, 0)),
    });
    const { units, view, sim, untilIdle } = await army(3, [column]);
    sim.submit(
      1,
      move.order(units, { target: { point: vec2(30, 30), facing: degrees(90) }, input: { formation: 'column' } }),
    );
    untilIdle(...units);
    expect(units.map((unit) => Math.round(number(at(view, unit).y))).sort()).toEqual([28, 30, 32]);
  });
});

describe('a grouping', () => {
  it('keeps each party in its own shape, on a plain move too', async () => {
    const Pair = defineComponent('test.Pair', { party: t.entity(), side: t.fixed() });
    const pairs = defineGrouping({
      id: 'test.pairs',
      membershipOf(view, unit) {
        const pair = view.find(unit, Pair);
        return pair && { party: pair.party, offset: { x: Fixed.ZERO, y: pair.side } };
      },
    });
    const { units, view, sim, act, untilIdle } = await army(6, [Pair, pairs]);
    act((context) =>
      units.forEach((unit, index) =>
        context.add(unit, Pair, { party: units[index >> 1], side: fx(index % 2 ? 1.5 : -1.5) }),
      ),
    );
    sim.submit(1, move.order(units, { target: vec2(40, 15) }));
    untilIdle(...units);
    expect([0, 2, 4].map((index) => apart(at(view, units[index]), at(view, units[index + 1])).toFixed(1))).toEqual([
      '3.0',
      '3.0',
      '3.0',
    ]);
  });
});

describe('a destination provider', () => {
  const Bench = defineComponent('test.Bench', {});
  const seatAt = (slot: number) => vec2(30 + slot, 18);
  const benches = defineDestinationProvider({
    id: 'test.benches',
    concerns: (view) => view.query(Bench).count > 0,
    adjust(view, { places }) {
      const [site] = view.query(Bench);
      const mine = [NO_ENTITY, ...places.map(({ unit }) => unit)];
      const free = [0, 1].filter((slot) => mine.includes(holderOf(view, 'test.benches', { site, slot })));
      const seated = free.slice(0, places.length);
      return seated.map((slot, index) => ({
        unit: places[index].unit,
        position: seatAt(slot),
        claim: { site, slot },
        label: 'seat',
      }));
    },
    accepts: (_view, _unit, { slot }, position) => slot < 2 && Vec2.equals(position, seatAt(slot)),
  });
  const request = { player: 1, point: vec2(30, 18) };
  const addBench = (context: Context) => context.spawn(null, { with: [Bench.with()] });

  async function park() {
    const test = await army(5, [Bench, benches]);
    const site = test.act(addBench);
    return { ...test, site, holders: () => [0, 1].map((slot) => holderOf(test.view, 'test.benches', { site, slot })) };
  }

  it('moves places and reserves them, and the others make room', async () => {
    const { units, view, carryOut, holders } = await park();
    const preview = previewMove(view, units, request);
    expect(preview.places.map(({ label }) => label)).toEqual(['seat', 'seat', undefined, undefined, undefined]);
    expectApart(view, preview);
    carryOut(preview);
    expectOnPlaces(view, preview);
    expect(holders()).toEqual(units.slice(0, 2));
  });

  it('has reservations that shape later previews, and never veto an order', async () => {
    const { units, view, sim, run, holders } = await park();
    const [first, stale] = [units.slice(0, 2), units.slice(2)].map((some) => previewMove(view, some, request));
    sim.submit(1, first.command);
    run(1);
    const later = previewMove(view, units.slice(2), request);
    expect(later.places.filter(({ label }) => label)).toEqual([]);
    expectApart(view, { ...later, places: [...first.places, ...later.places] });
    sim.submit(1, stale.command);
    expect(run(1).rejections).toEqual([]);
    expect([holders(), moveStatus(view, units[2]).state]).toEqual([units.slice(0, 2), 'moving']);
  });

  it.each(['death', 'a stop', 'a new move', 'the loss of the site'])('loses a reservation at %s', async (cause) => {
    const { units, view, sim, run, act, site, holders } = await park();
    sim.submit(1, move.order(units[0], { target: request.point }));
    run(cause === 'a stop' ? 5 : 200);
    expect(holders()[0]).toBe(units[0]);
    if (cause === 'a stop') sim.submit(1, stop.order(units[0]));
    if (cause === 'a new move') sim.submit(1, move.order(units[0], { target: units[1] }));
    act((context) =>
      context.destroy(cause === 'death' ? units[0] : cause === 'the loss of the site' ? site : NO_ENTITY),
    );
    expect([holders(), view.query(Reservation).count]).toEqual([[NO_ENTITY, NO_ENTITY], 0]);
  });

  it('is deterministic, with a thousand previews on one peer only', async () => {
    const plugin = definePlugin({ id: 'test', provides: [...templates, Bench, benches] });
    const { sim } = await checkDeterminism({
      game: defineGame({ id: 'test', plugins: [rts, plugin] }),
      level: levelFromRows(Array.from({ length: 40 }, (_, y) => '.'.repeat(33) + (y > 4 ? '@' : '.') + '.'.repeat(8))),
      populate: (context) => [muster(context, 12), addBench(context)],
      ticks: 50,
      restoreEvery: 25,
      commands(view) {
        const units = [...view.query(Mover)];
        const previews = Array.from({ length: 20 }, (_, index) =>
          previewMove(view, units, {
            player: 1,
            point: vec2(28 + (index % 10), 18),
            formation: SHAPES[(view.tick + index) % 6],
          }),
        );
        return view.tick % 40 === 0 ? [[1, previews[3].command]] : [];
      },
    });
    expect(sim.view.query(Reservation).count).toBe(2);
  });
});
