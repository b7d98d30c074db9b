import { execFileSync } from 'node:child_process';
import { describe, expect, it } from 'vitest';
import { createSim, diffSnapshots, extendGame, formatDifference, fx, Limits, type Simulation } from '../index.js';
import { createTestSim } from '../testing/index.js';
import { busyGame, concede, Diary, Died, recruit, Score, Vitals } from './busy-game.fixture.js';

const create = (seed = 5) => createSim(busyGame, { players: 2, seed });

function rootsOf(sim: Simulation, ticks: number) {
  return Array.from({ length: ticks }, () => {
    sim.step();
    return sim.root();
  });
}

describe('canonical state', () => {
  it('gives a defeated player the same order of deaths and later handles, with reused slots, straight or restored', async () => {
    const [straight, restored] = await Promise.all([create(), create(99)]);
    rootsOf(straight, 80);
    restored.restore(straight.snapshot());
    const [first, second] = [straight, restored].map((sim) => {
      sim.submit(2, concede());
      sim.submit(1, recruit({ count: 40 }), 81);
      return { deaths: sim.step().events.filter(Died.is), roots: rootsOf(sim, 20), handles: sim.view.entities() };
    });
    expect(first.deaths.length).toBeGreaterThanOrEqual(30);
    expect(first.deaths.every(({ entity }) => entity >> 20 > 1)).toBe(true);
    expect(second).toEqual(first);
  });

  it('is not shared: after a discarded match, and stepped in turn with another, a match has its usual roots', async () => {
    const alone = rootsOf(await create(), 40);
    const [again, other] = await Promise.all([create(), create(6)]);
    const inTurn = alone.map(() => [rootsOf(other, 1)[0], rootsOf(again, 1)[0]]);
    expect(inTurn.map(([, root]) => root)).toEqual(alone);
    expect(inTurn.filter(([root]) => alone.includes(root))).toEqual([]);
  });

  it('is copied by a fork, which then goes its own way', async () => {
    const sim = await create();
    rootsOf(sim, 10);
    const [root, fork] = [sim.root(), sim.fork()];
    expect(fork.root()).toMatch(/^[0-9a-f]{32}$/);
    expect(fork.root()).toBe(root);
    fork.submit(1, concede());
    rootsOf(fork, 3);
    expect(sim.root()).toBe(root);
  });

  it('is left alone by a restore that fails', async () => {
    const sim = await create();
    const early = sim.snapshot();
    const root = rootsOf(sim, 5).at(-1);
    const foreign = await createSim(extendGame(busyGame, { settings: [Limits.data({ maxEntities: 99 })] }), {
      players: 2,
    });
    expect(() => sim.restore(foreign.snapshot())).toThrow(/another game, other settings or another level/);
    expect(() => sim.restore({ ...early, words: early.words.subarray(0, -1) })).toThrow(/does not add up/);
    const crowded = await createSim(busyGame, { players: 3 });
    expect(() => sim.restore(crowded.snapshot())).toThrow(/has 3 players, and this simulation has 2/);
    expect(sim.root()).toBe(root);
  });

  it("goes into an old snapshot's memory when that is offered", async () => {
    const sim = await create();
    rootsOf(sim, 5);
    const spare = sim.snapshot();
    sim.reset();
    const reused = sim.snapshot(spare);
    expect(reused.words.buffer).toBe(spare.words.buffer);
    expect(reused).toEqual(sim.snapshot());
  });

  it('is compared by entity, player and field name, in ordinary units', async () => {
    const { sim, act } = await createTestSim(busyGame, { players: 2 });
    const [first, second] = sim.view.entities();
    const [before, after] = act((context) => {
      context.add(first, Diary, { entries: [{ rolls: [1, 2] }] });
      const earlier = sim.snapshot();
      context.get(first, Diary).entries.set(0, { rolls: [1, 5] });
      context.get(second, Vitals).speed = fx(0.4);
      context.add(second, Diary);
      context.record(2, Score).favourite = 'busy.Scout';
      context.setOwner(first, 0);
      return [earlier, sim.snapshot()];
    });
    expect(diffSnapshots(sim, before, after).map(formatDifference)).toEqual([
      'entity 1v1 busy.Diary.entries[0].rolls[1]: 2 -> 5',
      'entity 2v1 busy.Diary: absent -> {"entries":[]}',
      'player 2 busy.Score.favourite: null -> "busy.Scout"',
      'entity 2v1 busy.Vitals.speed: 2 -> 0.4',
      'entity 1v1 core.Entities.owner: 1 -> 0',
    ]);
  });

  it('has one fingerprint and one root for awkward ids, in any order and under any locale', () => {
    const script = `
      import * as core from '@drumline/core';
      const ids = ['I', 'i', 'ä', 'ch', 'c', 'd', 'a9', 'a10', '10', '9', '__proto__'];
      ids.sort((a, b) => a.localeCompare(b));
      const luck = core.defineRandomStream('luck');
      const plugins = ids.map((id) => {
        const component = core.defineComponent(id, { n: core.t.int(), tag: core.t.tag() });
        const template = core.defineTemplate({ id, tags: [id], components: Object.fromEntries([[id, { tag: id }]]) });
        const run = (context) => { context.get(context.spawn(id), component).n = context.random(luck).int(0, 999); };
        const provides = [component, template, core.defineTag(id), core.defineSystem({ id, phase: 'PreTick', run })];
        return core.definePlugin({ id, provides });
      });
      const game = core.defineGame({ id: 'g', plugins: [...plugins, core.definePlugin({ id: 'luck', provides: [luck] })] });
      const [sim, loaded] = [await core.createSim(game), await core.createSim(game)];
      sim.step();
      core.loadSave(loaded, core.createSave(sim));
      console.log(JSON.stringify([ids.join(), sim.fingerprint.digest + loaded.root() + loaded.view.entityCount]));`;
    const runs = ['en_US', 'tr_TR', 'cs_CZ'].map((locale) => {
      const env = { ...process.env, LC_ALL: `${locale}.UTF-8` };
      return JSON.parse(
        execFileSync(process.execPath, ['--input-type=module', '-e', script], { env, encoding: 'utf8' }),
      ) as string[];
    });
    expect(new Set(runs.map(([order]) => order)).size).toBe(3);
    expect([...new Set(runs.map(([, result]) => result))]).toEqual([expect.stringMatching(/^[0-9a-f]{64}11$/)]);
  });
});
