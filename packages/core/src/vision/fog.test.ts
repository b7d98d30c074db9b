import { describe, expect, test } from 'vitest';
import { createSave, createSim, defineGame, definePlugin, degrees, fx, loadSave, vec2 } from '../index.js';
import { Absent, Footprint, levelFromRows, levelOf, openGround, Transform } from '../level/index.js';
import { Capability, grantCapability, GrantSource, revokeCapability } from '../relations/index.js';
import { fogOf, fogSeam, FogState, Remembered, Sight, SightBlocker, Stealth, vision, VisionSettings } from './index.js';
import { at, foggy, put, sight } from './vision.fixture.js';

const lane = (length: number) => ['.'.repeat(length)];

describe('sight', () => {
  test.each([
    ['a circle', sight(2), 0, ['###o###', '##ooo##', '#ooooo#', '##ooo##', '###o###']],
    [
      'a rectangle',
      sight(3, { shape: 'rectangle', halfWidth: fx(1) }),
      0,
      ['#######', 'ooooooo', 'ooooooo', 'ooooooo', '#######'],
    ],
    ['a turned rectangle', sight(3, { shape: 'rectangle', halfWidth: fx(1) }), 90, Array(5).fill('##ooo##')],
    ['a cone', sight(3, { shape: 'cone' }), 180, ['#o#####', '#oo####', 'oooo###', '#oo####', '#o#####']],
    [
      'a wide cone',
      sight(2, { shape: 'cone', arc: degrees(270) }),
      90,
      ['#######', '##o#o##', '#ooooo#', '##ooo##', '###o###'],
    ],
  ])('may be %s', async (_, part, heading, rows) => {
    const { now, picture } = await foggy(openGround(7, 5));
    now((context) => put(context, 1, 3, 2, part, Transform.with({ heading: degrees(heading) })));
    expect(picture()).toEqual(rows);
    expect(picture(2).join('')).toBe('#'.repeat(35));
  });

  test('takes in a wall and nothing behind it, even where its cells meet only at corners', async () => {
    const { now, picture } = await foggy(['...@.', '..@..', '.@...', '@....']);
    now((context) => put(context, 1, 0, 0, sight(9)));
    expect(picture()).toEqual(['oooo#', 'ooo##', 'oo###', 'o####']);
  });

  test('passes over water, and over trees and walls only from above', async () => {
    const { now, picture } = await foggy(['.W.T.@.']);
    now((context) => [
      put(context, 1, 0, 0, sight(9)),
      put(context, 2, 0, 0, sight(9), Transform.with({ elevation: fx(3) })),
    ]);
    expect([picture(1), picture(2)]).toEqual([['oooo###'], ['ooooooo']]);
  });

  test('reaches down from high ground, and only to its edge from below', async () => {
    const { now, picture } = await foggy(openGround(6, 1).with({ heights: [0, 0, 0, 32, 32, 32] }));
    now((context) => [put(context, 1, 0, 0, sight(9)), put(context, 2, 5, 0, sight(9))]);
    expect([picture(1), picture(2)]).toEqual([['oooo##'], ['oooooo']]);
  });

  test("is scaled by the viewer's terrain, and leaves what it saw explored", async () => {
    const terrainKinds = [{ name: 'grass' }, { name: 'brush', vision: 0.5 }];
    const { now, picture } = await foggy(openGround(7, 1).with({ terrainKinds, terrain: [0, 1, 0, 0, 0, 0, 0] }));
    const scout = now((context) => put(context, 1, 0, 0, sight(4)));
    expect(picture()).toEqual(['ooooo##']);
    now((context) => (context.get(scout, Transform).position = at(1)));
    expect(picture()).toEqual(['oooo-##']);
    now((context) => context.add(scout, Absent));
    expect(picture()).toEqual(['-----##']);
  });

  test('has a resolution of its own', async () => {
    const { now, picture, fog } = await foggy(lane(15), { settings: [VisionSettings.data({ cellSize: 4 })] });
    now((context) => put(context, 1, 1, 0, sight(8)));
    expect(picture()).toEqual(['ooo#']);
    expect([11, 12, -1].map((x) => fog.stateAt(1, at(x)))).toEqual([
      FogState.visible,
      FogState.unexplored,
      FogState.unexplored,
    ]);
  });

  test.each([1, 4, 7])('catches up over %d ticks, an equal share of viewers in each', async (staggerTicks) => {
    const { act, run, picture } = await foggy(lane(448), { settings: [VisionSettings.data({ staggerTicks })] });
    run(1);
    act((context) => Array.from({ length: 448 }, (_, x) => put(context, 1, x, 0, sight(0))));
    for (let tick = 1; tick <= staggerTicks; tick++, run(1)) {
      expect(picture()[0].replaceAll('#', '')).toHaveLength((448 * tick) / staggerTicks);
    }
  });
});

describe('a dynamic blocker', () => {
  const keep = [SightBlocker.with(), Footprint.with({ shape: 'box', halfSize: vec2(1.5, 0.5) })];

  test('hides what is behind it from a viewer that stands still, until it is gone or low', async () => {
    const { now, picture } = await foggy(lane(8));
    const wall = now((context) => (put(context, 1, 0, 0, sight(9)), put(context, 2, 4, 0, ...keep)));
    expect(picture()).toEqual(['oooo####']);
    now((context) => (context.get(wall, SightBlocker).height = fx(1)));
    expect(picture()).toEqual(['oooooooo']);
    now((context) => (context.get(wall, SightBlocker).height = fx(2)));
    expect(picture()).toEqual(['oooo----']);
    now((context) => context.remove(wall, SightBlocker));
    expect(picture()).toEqual(['oooooooo']);
  });

  test('is seen by its edge, and does not block its own sight or a line to itself', async () => {
    const { now, fog, picture } = await foggy(lane(8));
    const [scout, tower] = now((context) => [
      put(context, 1, 0, 0, sight(9)),
      put(context, 2, 4, 0, sight(9), ...keep),
    ]);
    expect([fog.sees(1, tower), fog.hasLineOfSight(scout, tower), fog.hasLineOfSight(tower, scout)]).toEqual([
      true,
      true,
      true,
    ]);
    expect(fog.hasLineOfSight(scout, at(4))).toBe(false);
    expect(picture(2)).toEqual(['oooooooo']);
  });
});

test('a line of sight reaches an aircraft over a wall, and nothing that is gone', async () => {
  const { now, fog } = await foggy(['.@.']);
  const [walker, flyer] = now((context) => [
    put(context, 1, 2, 0),
    put(context, 1, 2, 0, Transform.with({ elevation: fx(5) })),
  ]);
  expect([walker, flyer, at(1)].map((to) => fog.hasLineOfSight(at(0), to))).toEqual([false, true, true]);
  now((context) => context.destroy(flyer));
  expect([fog.hasLineOfSight(at(0), flyer), fog.sees(1, flyer)]).toEqual([false, false]);
});

test('stealth hides an entity from all but its owner and a detector of its layer that has it in sight', async () => {
  const { now, fog } = await foggy(lane(9));
  const [mine, scout] = now((context) => [
    put(context, 2, 4, 0, Stealth.with({ layers: 0b110 })),
    put(context, 1, 0, 0, sight(9, { detects: 1 })),
  ]);
  now((context) => put(context, 1, 8, 0, sight(1, { detects: 2 })));
  expect([fog.stateAt(1, at(4)), fog.sees(1, mine), fog.sees(2, mine)]).toEqual([FogState.visible, false, true]);
  now((context) => (context.get(scout, Sight).detects = 4));
  expect(fog.sees(1, mine)).toBe(true);
});

describe('a ghost', () => {
  async function scouted() {
    const test = await foggy(lane(20));
    const [scout, mill] = test.now((context) => [
      put(context, 1, 8, 0, sight(3)),
      put(context, 2, 10, 0, Remembered.with({ look: 1 })),
    ]);
    const walkTo = (x: number) => test.now((context) => (context.get(scout, Transform).position = at(x)));
    return { ...test, scout, mill, walkTo };
  }

  test('shows what was last seen, whatever has happened since, until the place is seen again', async () => {
    const { fog, now, run, walkTo, mill } = await scouted();
    expect(fog.ghosts(1)).toEqual([]);
    walkTo(0);
    now((context) => ((context.get(mill, Remembered).look = 2), context.setOwner(mill, 3)));
    now((context) => context.destroy(mill));
    run(8);
    expect(fog.ghosts(1)).toMatchObject([{ entity: mill, owner: 2, look: 1, position: at(10) }]);
    expect([fog.ghosts(2), fog.ghosts(3)]).toEqual([[], []]);
    walkTo(8);
    walkTo(0);
    expect(fog.ghosts(1)).toEqual([]);
  });

  test.each([0, 1, 2, 3])(
    'is not left by what falls in plain sight as the viewer turns away (tick %d)',
    async (wait) => {
      const { fog, act, run, scout, mill } = await scouted();
      run(wait);
      act((context) => (context.destroy(mill), (context.get(scout, Transform).position = at(0))));
      run(8);
      expect(fog.ghosts(1)).toEqual([]);
    },
  );

  test('moves when its entity is seen elsewhere', async () => {
    const { fog, now, walkTo, mill } = await scouted();
    walkTo(0);
    now((context) => (context.get(mill, Transform).position = at(2)));
    expect(fog.ghosts(1)).toEqual([]);
    walkTo(19);
    expect(fog.ghosts(1)).toMatchObject([{ position: at(2) }]);
  });
});

test('shared vision is one-way, not passed on, and lasts until its last source is revoked, across a save', async () => {
  const [A, B, C] = [1, 2, 3];
  const grant = (from: number, to: number, source: number) => ({
    from,
    to,
    source,
    capability: Capability.ShareVision,
    kind: GrantSource.Player,
  });
  const first = await foggy(lane(9));
  first.now((context) => {
    for (const each of [grant(A, B, 1), grant(A, B, 2), grant(B, C, 1)]) grantCapability(context, each);
    for (const player of [A, B, C]) put(context, player, 3 * player - 2, 0, sight(1));
  });
  first.act((context) => revokeCapability(context, grant(A, B, 1)));
  const { sim, act, picture } = await foggy(lane(9));
  loadSave(sim, createSave(first.sim));
  expect([A, B, C].flatMap((player) => picture(player))).toEqual(['ooo######', 'oooooo###', '###oooooo']);
  const onThatTick = act((context) => (revokeCapability(context, grant(A, B, 2)), fogOf(context).stateAt(B, at(0))));
  expect(onThatTick).toBe(FogState.explored);
  expect([A, B, C].flatMap((player) => picture(player))).toEqual(['ooo######', '---ooo###', '###oooooo']);
});

test('a late ally explores what its partner sees from then on, and not what it saw before', async () => {
  const { now, act, picture } = await foggy(lane(9));
  const scout = now((context) => put(context, 1, 1, 0, sight(1)));
  now((context) => (context.get(scout, Transform).position = at(7)));
  const share = { from: 1, to: 2, source: 1, capability: Capability.ShareVision, kind: GrantSource.Player };
  act((context) => grantCapability(context, share));
  act((context) => revokeCapability(context, share));
  expect(picture(2)).toEqual(['######---']);
});

test('a save from a game with another fog resolution loads, and exploring starts again', async () => {
  const first = await foggy(lane(64));
  first.now((context) => put(context, 1, 60, 0, sight(16)));
  const { sim, run, picture } = await foggy(lane(64), { settings: [VisionSettings.data({ cellSize: 16 })] });
  loadSave(sim, createSave(first.sim));
  run(1);
  expect(picture()).toEqual(['##oo']);
});

test('an unknown player is refused', async () => {
  const { fog } = await foggy(lane(1));
  expect(() => fog.stateAt(4, at(0))).toThrow('There is no player 4');
});

describe('the fog seam', () => {
  test('takes another model', async () => {
    let updates = 0;
    const halves = fogSeam.choice('demo.halves', {
      update: () => void updates++,
      of: (view) => ({
        stateAt: (player, { x }) =>
          x < fx(levelOf(view).width / 2) === (player === 1) ? FogState.visible : FogState.explored,
        sees: (player, entity) => view.ownerOf(entity) === player,
        hasLineOfSight: () => false,
        ghosts: () => [],
        grid: () => ({ width: 0, height: 0, cellSize: 1, states: new Uint8Array() }),
      }),
    });
    const plugins = [vision, definePlugin({ id: 'demo', provides: [halves] })];
    const { fog, run } = await foggy(lane(4), { plugins, seams: { [fogSeam.id]: halves.id } });
    run(2);
    expect([fog.stateAt(1, at(1)), fog.stateAt(1, at(2)), updates]).toEqual([FogState.visible, FogState.explored, 3]);
  });

  test('shows everything, with one warning, when the named model is absent', async () => {
    const { fog, now, warnings } = await foggy(['.@.'], { seams: { [fogSeam.id]: 'gone.fog' } });
    const spy = now((context) => put(context, 2, 2, 0, Stealth.with()));
    expect([fog.stateAt(1, at(2)), fog.sees(1, spy), fog.hasLineOfSight(at(0), spy)]).toEqual([
      FogState.visible,
      true,
      true,
    ]);
    expect(warnings).toEqual([expect.stringContaining('gone.fog')]);
  });

  test('shows everything in a game without the plugin', async () => {
    const sim = await createSim(defineGame({ id: 'bare', plugins: [] }), { level: levelFromRows(['.']) });
    expect(fogOf(sim.view).stateAt(1, at(0))).toBe(FogState.visible);
  });
});
