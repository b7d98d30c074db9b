import { describe, expect, it } from 'vitest';
import { Angle, type Context, degrees, type Entity, Fixed, fx, vec2 } from '../index.js';
import { gapBetween, levelFromRows, Transform } from '../level/index.js';
import { beginMove, Mover, moveStatus } from '../movement/index.js';
import { gameOf } from '../rules/abilities/playground.fixture.js';
import {
  activateAbility,
  contextOrder,
  defineAbility,
  dispatchOrder,
  primaryAbility,
  queuedOrders,
} from '../rules/index.js';
import { checkDeterminism } from '../testing/index.js';
import { field, place, templates } from './field.fixture.js';
import { move, MoveFellShort, MoveReported, moveTo, type MoveToOptions, rts, stop } from './index.js';

const island = levelFromRows(
  Array.from({ length: 24 }, (_, y) => `${'.'.repeat(11)}${y < 20 ? '@' : '.'}${'.'.repeat(10)}@.....`),
);

function errand(options?: MoveToOptions) {
  const heard: (string | null)[] = [];
  const ability = defineAbility({
    id: 'Errand',
    target: ['point', 'entity'],
    steps: {
      start(run) {
        const to = run.target.kind === 'entity' ? run.target.entity : run.target.point;
        run.until(moveTo(to, options), { otherwise: 'note', waypoint: 'note', replanned: 'note' });
      },
      note: (run) => void heard.push(run.outcome),
    },
  });
  return { heard, ability };
}

describe('moveTo', () => {
  it.each<[string, number, MoveToOptions]>([
    ['completed', 18, {}],
    ['partial', 25, {}],
    ['failed', 25, { partial: false }],
  ])('reports %s once, and leaves the ability running', async (outcome, x, options) => {
    const { heard, ability } = errand(options);
    const { sim, put, run, view } = await field([ability], island);
    const unit = put('test.Walker', 3, 12);
    sim.submit(1, ability.order(unit, { target: vec2(x, 12) }));
    run(260);
    expect(heard.filter((report) => report !== 'waypoint')).toEqual([outcome]);
    expect(heard.includes('waypoint')).toBe(outcome !== 'failed');
    expect(primaryAbility(view, unit)?.ability).toBe(ability);
  });

  it('reports a new plan when the way is built over, and `cancelled` when other code takes the move', async () => {
    const { heard, ability } = errand();
    const { sim, act, put, run } = await field([ability]);
    const unit = put('test.Walker', 3, 12);
    sim.submit(1, ability.order(unit, { target: vec2(40, 12) }));
    run(5);
    put('test.Hut', 20, 12);
    run(10);
    act((context) => beginMove(context, unit, { to: vec2(3, 3) }));
    expect(heard).toEqual(['replanned', 'cancelled']);
  });

  it('fails for what cannot move, and is an error in a passive', async () => {
    const { heard, ability } = errand();
    const hut = await field([ability]);
    hut.sim.submit(1, ability.order(hut.put('test.Hut', 9, 9), { target: vec2(1, 1) }));
    hut.run(2);
    expect(heard).toEqual(['failed']);
    const drift = defineAbility({
      id: 'Drift',
      kind: 'passive',
      steps: { start: (run) => run.until(moveTo(vec2(1, 1)), 'start') },
    });
    const { put } = await field([drift]);
    expect(() => put('test.Walker', 5, 5)).toThrow(/only a primary ability can/);
  });

  it('is an error when one step begins two, which would leave the unit walking with no ability', async () => {
    const dither = defineAbility({
      id: 'Dither',
      steps: { start: (run) => [9, 20].forEach((x) => run.until(moveTo(vec2(x, 9)), 'start')) },
    });
    const { put, act } = await field([dither]);
    const unit = put('test.Walker', 5, 5);
    expect(() => act((context) => activateAbility(context, unit, dither))).toThrow(/begins core.MoveTo twice/);
  });

  it('follows a moving entity to within a range between their edges', async () => {
    const { heard, ability } = errand({ range: fx(2) });
    const { sim, put, run, view } = await field([ability]);
    const [hunter, prey] = [put('test.Walker', 3, 3), put('test.Walker', 15, 3, 2)];
    sim.submit(2, move.order(prey, { target: vec2(15, 45), input: { pace: fx(2) } }));
    sim.submit(1, ability.order(hunter, { target: prey }));
    while (moveStatus(view, hunter).state !== 'completed' && sim.tick < 300) run(1);
    expect(Fixed.toNumber(gapBetween(view, hunter, prey))).toBeCloseTo(1.9, 0);
    expect(moveStatus(view, prey).state).toBe('moving');
    expect(heard.length).toBeLessThan(sim.tick / 5);
  });
});

describe('Move and Stop', () => {
  it('walks queued legs in turn without a tick of rest, and faces as told', async () => {
    const { sim, put, run, view, distance } = await field();
    const unit = put('test.Walker', 5, 5);
    sim.submit(1, move.order(unit, { target: vec2(15, 5) }));
    sim.submit(1, move.order(unit, { target: { point: vec2(15, 15), facing: degrees(180) }, queue: true }));
    let nearest = Infinity;
    do nearest = (run(1), Math.min(nearest, distance(unit, 15, 5)));
    while (primaryAbility(view, unit) && sim.tick < 300);
    run(20);
    expect(Math.max(nearest, distance(unit, 15, 15))).toBeLessThan(0.5);
    expect(Angle.toDegrees(view.get(unit, Transform).heading)).toBe(180);
  });

  it('tells the host of a leg that fell short, and goes on to the next', async () => {
    const { sim, put, view, events, untilIdle } = await field([], island);
    const unit = put('test.Walker', 18, 12);
    for (const x of [25, 18]) sim.submit(1, move.order(unit, { target: vec2(x, 12), queue: true }));
    untilIdle(unit);
    expect(events).toMatchObject([{ type: MoveFellShort.id, entity: unit, payload: { outcome: 'partial' } }]);
    expect(moveStatus(view, unit).state).toBe('completed');
  });

  it('halts a unit and drops its queue, whoever began its move', async () => {
    const { sim, act, put, run, view } = await field();
    const units = [put('test.Walker', 5, 5), put('test.Walker', 5, 9)];
    for (const x of [40, 20]) sim.submit(1, move.order(units[0], { target: vec2(x, 5), queue: true }));
    act((context) => beginMove(context, units[1], { to: vec2(40, 9) }));
    sim.submit(1, stop.order(units));
    run(5);
    expect(
      units.map((unit) => [moveStatus(view, unit).state, primaryAbility(view, unit), queuedOrders(view, unit)]),
    ).toEqual([
      ['cancelled', undefined, []],
      ['cancelled', undefined, []],
    ]);
  });

  it('takes a point that lies far outside the level', async () => {
    const { sim, put, view, untilIdle } = await field();
    const unit = put('test.Walker', 40, 5);
    const far = { x: Fixed.MAX, y: Fixed.MIN };
    for (const target of [far, { point: far, facing: degrees(9) }, { point: far, end: vec2(-30_000, 30_000) }]) {
      sim.submit(1, move.order(unit, { target }));
      untilIdle(unit);
      expect(moveStatus(view, unit).state).toMatch(/completed|partial|failed/);
    }
  });

  it('gives a mixed crowd, in one order, just what it gives each by itself', async () => {
    const outcomes = async (order: (context: Context, units: Entity[]) => unknown) => {
      const log: string[] = [];
      const dig = defineAbility({
        id: 'Dig',
        ownedTags: ['State.Armed'],
        steps: { start: () => undefined },
        ended: () => void log.push('dug'),
      });
      const spy = defineAbility({
        id: 'Spy',
        kind: 'passive',
        steps: {
          start: (run) => run.until(MoveReported.each(), 'note'),
          note: (run) => void log.push(run.result(MoveReported).report),
        },
      });
      const { sim, act, put, view, untilIdle, distance } = await field([dig, spy]);
      const units = Array.from({ length: 8 }, (_, index) => put('test.Walker', 4, 4 + 2 * index));
      sim.submit(1, move.order(units.slice(0, 4), { target: vec2(4, 40), input: { pace: fx(1) } }));
      sim.submit(1, move.order(units[0], { target: vec2(40, 40), queue: true }));
      sim.submit(1, dig.order(units[4]));
      act((context) => order(context, units));
      const doing = units.map((unit) => [
        primaryAbility(view, unit)?.target,
        view.tags.of(unit),
        view.componentsOf(unit),
      ]);
      untilIdle(...units);
      return { doing, log: log.sort(), near: units.map((unit) => distance(unit, 20, 12) < 3) };
    };
    const target = vec2(20, 12);
    const together = await outcomes((context, units) => dispatchOrder(context, units, move, { target }));
    const singly = await outcomes((context, units) =>
      units.map((unit) => activateAbility(context, unit, move, { target })),
    );
    expect(together).toEqual(singly);
    expect(together.log).toEqual([...Array(4).fill('cancelled'), ...Array(8).fill('completed'), 'dug']);
    expect(together.near).not.toContain(false);
  });

  it('is deterministic through orders, queues, right clicks and stops', async () => {
    await checkDeterminism({
      game: gameOf(templates, rts),
      level: island,
      ticks: 70,
      workers: [],
      populate: (context) => [0, 1, 2, 3, 4, 5].forEach((index) => place(context, 'test.Walker', 3, 3 + index)),
      commands(view) {
        const units = [...view.query(Mover)];
        const point = vec2(1 + ((view.tick * 7) % 20), 1 + ((view.tick * 3) % 20));
        const orders = [
          move.order(units, { target: point }),
          move.order(units.slice(2), { target: point, queue: true }),
        ];
        orders.push(contextOrder(units.slice(0, 3), { point, entity: units[5] }), stop.order(units[1]));
        return view.tick % 6 === 0 ? [[1, orders[(view.tick / 6) % 4]]] : [];
      },
    });
  });
});
