import { describe, expect, it } from 'vitest';
import { type Context, type Entity, fx, t, vec2 } from '../index.js';
import { openGround, teleport, Transform } from '../level/index.js';
import { Mover } from '../movement/index.js';
import { gameOf, playground } from '../rules/abilities/playground.fixture.js';
import { deathOf, defineBot, defineMission, dispatchOrder, startMission } from '../rules/index.js';
import { checkDeterminism } from '../testing/index.js';
import { Sight } from '../vision/index.js';
import { field, place, templates } from './field.fixture.js';
import { MapSenses, move, regionEntered, RegionEntry, type RegionWatch, rts } from './index.js';

const level = openGround(32, 32).with({
  regions: [
    { name: 'ford', shape: 'rectangle', at: [10, 0], size: [2, 16] },
    {
      name: 'ford',
      shape: 'polygon',
      points: [
        [20, 20],
        [30, 20],
        [20, 30],
      ],
    },
  ],
});

function ambush() {
  const log: string[] = [];
  const mission = defineMission({
    id: 'test.Ambush',
    state: { scout: t.entity() },
    steps: {
      start: (run) => run.wait(3, 'send'),
      send(run) {
        dispatchOrder(run.context, place(run.context, 'test.Walker', 7, 5, 2), move, { target: vec2(20, 5) });
        run.until(regionEntered('ford', { owner: 2 }), 'spring');
      },
      spring(run) {
        run.state.scout = run.result(RegionEntry).entity;
        log.push(`entered at x ${run.context.get(run.state.scout, Transform).position.x >> 16}`);
        run.until(deathOf(run.state.scout), 'won');
        run.every(4, 'shoot');
      },
      shoot: (run) => void run.context.destroy(run.state.scout),
      won: (run) => run.end(),
    },
    ended: (_, ending) => void log.push(ending),
  });
  return { log, mission };
}

describe('a mission', () => {
  it('is woken by a timer, an entry and a death, and leaves no entity behind', async () => {
    const { log, mission } = ambush();
    const { run, view } = await field([mission], level);
    expect(view.query(mission.state).count).toBe(1);
    run(40);
    expect([log, view.entityCount]).toEqual([['entered at x 10', 'completed'], 0]);
  });

  it('goes on identically after a restore at any tick', async () => {
    await checkDeterminism({
      game: gameOf([...templates, ambush().mission], rts),
      level,
      players: 2,
      ticks: 32,
      restoreEvery: 1,
      workers: [],
    });
  });

  it('runs several times at once, each with its own state, and is cancelled with its entity', async () => {
    const log: string[] = [];
    const wave = defineMission({
      id: 'test.Wave',
      automatic: false,
      state: { delay: t.int(1) },
      steps: { start: (run) => run.wait(run.state.delay, 'land'), land: (run) => run.end() },
      ended: ({ context, state }, ending) => void log.push(`${state.delay} ${ending} at ${context.tick}`),
    });
    const { act, run } = await playground([wave]);
    const waves = act((context) => [4, 2, 9].map((delay) => startMission(context, wave, { delay })));
    act((context) => context.destroy(waves[2]));
    run(10);
    expect(log).toEqual(['9 cancelled at 1', '2 completed at 2', '4 completed at 4']);
  });
});

describe('a region', () => {
  async function entries(name: string, watch: RegionWatch) {
    const entered: Entity[] = [];
    const sentry = defineMission({
      id: 'test.Sentry',
      automatic: false,
      steps: {
        start: (run) => run.until(regionEntered(name, watch), 'note'),
        note: (run) => void entered.push(run.result(RegionEntry).entity),
      },
    });
    const { act, put, run } = await field([sentry], level);
    const units = [put('test.Walker', 11, 2), put('test.Walker', 1, 1), put('test.Walker', 3, 3, 2)];
    const jump = (index: number, x: number, y: number) => (context: Context) =>
      teleport(context, units[index], vec2(x, y));
    act((context) => (context.tags.grant(units[2], 'Unit.Hero'), startMission(context, sentry)));
    for (const action of [jump(1, 29, 29), jump(1, 21, 21), jump(2, 11, 9), jump(1, 1, 1), jump(1, 11, 5)]) act(action);
    run(2);
    return entered.map((entity) => units.indexOf(entity));
  }

  it.each<[RegionWatch, number[]]>([
    [{}, [1]],
    [{ already: true }, [0]],
    [{ each: true }, [1, 2, 1]],
    [{ each: true, tags: { all: ['Unit'] } }, [2]],
  ])('watched with %j reports the units %j', async (watch, expected) => {
    expect(await entries('ford', watch)).toEqual(expected);
  });

  it('is named in the error when the level lacks it', async () => {
    await expect(entries('frod', {})).rejects.toThrow(/no region "frod"[^]*"ford"/);
  });
});

it('shows a bot only what the fog shows its player', async () => {
  let seen: unknown;
  const scout = defineBot({
    id: 'test.Scout',
    every: 1,
    think(bot) {
      const places = [vec2(5, 8), vec2(25, 25)].map((point) => bot.ask(MapSenses.canPlace, 'test.Hut', point));
      seen = [bot.others(Mover), bot.ask(MapSenses.near, vec2(16, 5), fx(30)), places];
    },
  });
  const units: Entity[] = [];
  const populate = (context: Context) =>
    void units.push(
      place(context, 'test.Walker', 5, 5, 1, Sight.with({ range: fx(6) })),
      ...[8, 28].map((x) => place(context, 'test.Walker', x, 5, 2)),
    );
  const { run } = await playground([...templates, scout], { level, players: [{ kind: 'bot' }, {}], populate }, rts);
  run(2);
  expect(seen).toEqual([[units[1]], units.slice(0, 2), [true, false]]);
});
