import { describe, expect, it } from 'vitest';
import { degrees, Fixed, fx, vec2 } from '../index.js';
import { Absent, gapBetween, levelFromRows } from '../level/index.js';
import { gameOf } from '../rules/abilities/playground.fixture.js';
import {
  checkAbility,
  cooldownLeft,
  defineAbility,
  type Gate,
  OrderDropped,
  primaryAbility,
  type TargetLike,
} from '../rules/index.js';
import { Sight } from '../vision/index.js';
import { field, place } from './field.fixture.js';
import { checkFootprint, freeFootprint, inRange, inSight, reachable, stop } from './index.js';

const walled = levelFromRows(Array<string>(20).fill(`${'.'.repeat(20)}@${'.'.repeat(9)}`));

function lob(...gates: Gate[]) {
  const thrown: number[] = [];
  const ability = defineAbility({
    id: 'Lob',
    target: ['entity', 'point', 'facing'],
    gates,
    cost: { Gold: 10 },
    cooldown: 500,
    ownedTags: ['State.Casting'],
    steps: { start: (run) => (thrown.push(run.context.tick), run.end()) },
    ended: (_, ending) => void (ending === 'cancelled' && thrown.push(-1)),
  });
  return { thrown, ability };
}

describe('range', () => {
  it('measures to a point from the centre, and to an entity between edges', async () => {
    const { ability } = lob(inRange(3));
    const { act, put, view } = await field([ability]);
    const [unit, near, far] = [put('test.Walker', 5, 5), put('test.Hut', 10.3, 5), put('test.Hut', 5, 9.5)];
    const reason = (target: TargetLike) => checkAbility(view, unit, ability, { target })?.reason;
    expect([vec2(8, 5), vec2(8.01, 5), near, far].map(reason)).toEqual([
      undefined,
      'out-of-range',
      undefined,
      'out-of-range',
    ]);
    act((context) => context.add(near, Absent));
    expect(reason(near)).toBe('not-in-world');
  });

  it('moves first, and pays, cools down and takes its tags only on arriving', async () => {
    const { thrown, ability } = lob(inRange(() => fx(2), { approach: true }));
    const { sim, put, run, view, gold, untilIdle } = await field([ability]);
    const [unit, hut] = [put('test.Walker', 5, 5), put('test.Hut', 25, 9)];
    sim.submit(1, ability.order(unit, { target: hut }));
    run(10);
    expect([primaryAbility(view, unit)?.step, gold(), cooldownLeft(view, unit, ability), view.tags.of(unit)]).toEqual([
      null,
      100,
      0,
      [],
    ]);
    untilIdle(unit);
    expect([thrown.length, gold()]).toEqual([1, 90]);
    expect(Math.ceil(Fixed.toNumber(gapBetween(view, unit, hut)))).toBe(2);
  });

  it.each(['a wall', 'a stop', 'a death'])(
    'costs nothing and never starts when %s ends the approach',
    async (cause) => {
      const { thrown, ability } = lob(inRange(2, { approach: true }));
      const { sim, act, put, run, view, events, gold, untilIdle } = await field([ability], walled);
      const [unit, foe] = [put('test.Walker', 5, 5), put('test.Walker', cause === 'a wall' ? 27 : 18, 5, 2)];
      sim.submit(1, ability.order(unit, { target: foe }));
      run(5);
      if (cause === 'a stop') sim.submit(1, stop.order(unit));
      if (cause === 'a death') act((context) => context.destroy(foe));
      untilIdle(unit);
      expect([thrown, gold(), primaryAbility(view, unit)]).toEqual([[], 100, undefined]);
      expect(events.filter(OrderDropped.is)).toHaveLength(cause === 'a stop' ? 0 : 1);
    },
  );
});

it('asks range, reach and footprint in that order, however they are listed', async () => {
  const { ability } = lob(freeFootprint('test.Hut'), reachable(), inRange(12));
  const { put, view } = await field([ability], walled);
  const [unit, here, beyond] = [put('test.Walker', 15, 5), put('test.Hut', 15, 12), put('test.Hut', 25, 12)];
  const reason = (target: TargetLike) => checkAbility(view, unit, ability, { target })?.reason;
  expect([vec2(29, 5), vec2(22, 5), vec2(19, 5), vec2(18, 5), here, beyond].map(reason)).toEqual([
    'out-of-range',
    'unreachable',
    'footprint-blocked',
    undefined,
    undefined,
    'unreachable',
  ]);
});

it("asks for a line of sight after the target's tags and before reach, and for the owner's vision if told to", async () => {
  const hex = defineAbility({
    id: 'Hex',
    target: ['entity', 'point'],
    gates: [reachable(), inSight({ seen: true })],
    targetTags: { none: ['Unit.Hero'] },
    steps: { start: (run) => run.end() },
  });
  const { act, put, view } = await field([hex], walled);
  const unit = put('test.Walker', 15, 5, 1, Sight.with({ range: fx(8) }));
  const [near, far, behind, hero] = [12, 2, 22, 23].map((x) => put('test.Walker', x, 5, 2));
  act((context) => context.tags.grant(hero, 'Unit.Hero'));
  const reason = (target: TargetLike) => checkAbility(view, unit, hex, { target })?.reason;
  expect([near, far, behind, hero, vec2(-30_000, 30_000)].map(reason)).toEqual([
    undefined,
    'not-seen',
    'no-line-of-sight',
    'target-tags',
    expect.stringMatching(/no-line-of-sight|not-seen/),
  ]);
});

it('finds a footprint blocked by walls, edges and obstacles, even one placed in this tick', async () => {
  const { act, put, view } = await field([], walled);
  put('test.Walker', 5, 5);
  const isFree = (x: number, y: number, facing = 0, movers = false) =>
    !checkFootprint(view, 'test.Hut', { point: vec2(x, y), facing: degrees(facing) }, { movers });
  expect([
    isFree(19, 5),
    isFree(19, 5, 90),
    isFree(1, 5),
    isFree(30_000, -30_000),
    isFree(5, 5),
    isFree(5, 5, 0, true),
  ]).toEqual([false, true, false, false, true, false]);
  expect(act((context) => (place(context, 'test.Hut', 10, 10), [isFree(13, 10), isFree(14, 10)]))).toEqual([
    false,
    true,
  ]);
});

it('reports a spatial gate with no space, no target, a bad range or an unknown template', () => {
  const lost = defineAbility({
    id: 'Lost',
    gates: [inRange(-1), freeFootprint('test.Hovel')],
    steps: { start: () => undefined },
  });
  expect(() => gameOf([lost])).toThrow(/core\.rts[^]*no target for it[^]*range -1[^]*test\.Hovel/);
});
