import { expect, test } from 'vitest';
import { createSave, defineCommand, defineGame, definePlugin, t } from '../index.js';
import { readScenario, startScenario, type ScenarioOptions } from './index.js';

const scout = { id: 'scout', player: 1, count: 1, at: [2.5, 2.5], radius: 0.4, speed: 6 };
const go = (tick: number, move: number[], more = {}) => ({ tick, group: 'scout', move, ...more });

function start(changes: object, options?: ScenarioOptions) {
  return startScenario(
    readScenario({ map: { width: 16, height: 16 }, ticks: 200, groups: [scout], ...changes }),
    options,
  );
}

async function play(changes: object, options?: ScenarioOptions) {
  const run = await start(changes, options);
  const trail = [run.units()[0]!];
  while (run.sim.tick < run.scenario.ticks) {
    expect(run.step().rejections).toEqual([]);
    trail.push(run.units()[0]!);
  }
  const passes = (x: number, y: number, from = 0) =>
    trail.slice(from).some((unit) => Math.hypot(unit.x - x, unit.y - y) < 0.6);
  return { run, trail, passes, endsAt: (x: number, y: number) => passes(x, y, -1) };
}

test('groups are spawned in file order, with their owners, and clear of one another', async () => {
  const run = await start({
    groups: [
      { ...scout, count: 9, player: 3 },
      { ...scout, id: 'big', count: 4, radius: 1 },
    ],
  });
  const units = run.units().map((unit) => unit!);
  expect(units.map(({ player }) => player).join('')).toBe('3333333331111');
  const overlapping = units.filter((a) =>
    units.some((b) => a !== b && Math.hypot(a.x - b.x, a.y - b.y) < a.radius + b.radius - 0.001),
  );
  expect(overlapping).toEqual([]);
});

test('a group that is put outside the map starts inside it, with a warning', async () => {
  const warnings: string[] = [];
  const run = await start(
    { groups: [{ ...scout, at: [99, 2.5] }] },
    { onWarning: (message) => warnings.push(message) },
  );
  expect(warnings).toEqual([expect.stringContaining('groups[0].at is outside the map of 16 x 16')]);
  expect(run.units()[0]!.x).toBeLessThan(16);
});

test('a new order replaces the last, and a queued one waits for it', async () => {
  const replaced = await play({ orders: [go(0, [12.5, 2.5]), go(5, [12.5, 12.5])] });
  expect([replaced.passes(12.5, 2.5), replaced.endsAt(12.5, 12.5)]).toEqual([false, true]);
  const queued = await play({ orders: [go(0, [12.5, 2.5]), go(5, [12.5, 12.5], { queue: true })] });
  expect([queued.passes(12.5, 2.5), queued.endsAt(12.5, 12.5)]).toEqual([true, true]);
});

test('a stop drops the queue too, and counts as neither arrived nor failed', async () => {
  const stop = { tick: 10, group: 'scout', stop: true };
  const { run, trail } = await play({ orders: [go(0, [12.5, 2.5]), go(0, [12.5, 12.5], { queue: true }), stop] });
  expect(trail[200].x).toBeLessThan(6);
  expect(run.tally()).toEqual({ units: 1, arrived: 0, failed: 0 });
});

test('a unit that gets only part of the way has failed', async () => {
  const { run } = await play({ map: { rows: Array(5).fill('......@...') }, orders: [go(0, [8.5, 2.5])] });
  expect(run.tally()).toEqual({ units: 1, arrived: 0, failed: 1 });
});

test('a unit ends facing as it was told', async () => {
  const { trail } = await play({ orders: [go(0, [12.5, 2.5], { facing: 270 })] });
  expect(trail[200].heading).toBe(270);
});

test('a mode whose package is absent falls back, with one warning', async () => {
  const warnings: string[] = [];
  const groups = [scout, { ...scout, id: 'other', at: [2.5, 12.5] }].map((group) => ({ ...group, mode: 'tracked' }));
  const { endsAt } = await play(
    { groups, orders: [go(0, [12.5, 2.5])] },
    { onWarning: (message) => warnings.push(message) },
  );
  expect(warnings).toEqual([expect.stringContaining('"tracked"')]);
  expect(endsAt(12.5, 2.5)).toBe(true);
});

test.each([
  [{ groups: [{ ...scout, spacing: 0.5 }] }, /groups\[0\]\.spacing is 0\.5/],
  [{ groups: [{ ...scout, template: 'Tank' }] }, /groups\[0\]\.template.*"Tank"/],
  [{ orders: [{ tick: 9, player: 1, command: 'Command.Nothing' }] }, /orders\[0\]\.command.*"Command\.Nothing"/],
  [{ map: 'a.map' }, /"a\.map" is a path/],
])('%j is refused before the first tick', async (changes, message) => {
  await expect(start(changes)).rejects.toThrow(message);
});

test('a restore at any tick, with orders queued, ends on the same root', async () => {
  const orders = [go(0, [6.5, 2.5]), go(3, [6.5, 6.5], { queue: true })];
  const [straight, restored] = await Promise.all([0, 1].map(() => start({ groups: [{ ...scout, count: 5 }], orders })));
  while (straight.sim.tick < 90) {
    restored.sim.restore(straight.sim.snapshot());
    for (const run of [straight, restored]) run.step();
    expect(restored.sim.root()).toBe(straight.sim.root());
  }
});

test('a save with other groups is refused, though it has as many units, and changes nothing', async () => {
  const groups = (first: number, second: number) => [
    { ...scout, count: first },
    { ...scout, id: 'other', count: second },
  ];
  const save = createSave((await start({ groups: groups(1, 2) })).sim);
  const run = await start({ groups: groups(2, 1) });
  const root = run.sim.root();
  expect(() => run.load(save)).toThrow(/groups\[0\] is 1 unit of player 1 there, and 2 units of player 1 here/);
  expect(run.sim.root()).toBe(root);
});

test.each([
  [{ seed: 5 }, 1],
  [{ groups: [{ ...scout, at: [9.5, 9.5] }] }, 1],
  [{ groups: [{ ...scout, speed: 2 }] }, 1],
  [{ groups: [{ ...scout, id: 'renamed', heading: 0, mode: 'basic' }] }, 0],
  [{ ticks: 900, orders: [go(9, [5.5, 5.5])] }, 0],
])('a save loads as it was into a scenario with %j, with %i warnings', async (changes, count) => {
  const saved = (await start({})).sim;
  const warnings: string[] = [];
  const run = await start(changes, { onWarning: (message) => warnings.push(message) });
  run.load(createSave(saved));
  expect([run.sim.root(), warnings.length]).toEqual([saved.root(), count]);
});

test("a note in a payload is ignored, unless it is one of the command's fields", async () => {
  const heard: number[] = [];
  const sing = defineCommand({
    id: 'Command.Sing',
    payload: { tune: t.list(t.struct({ note: t.int() })) },
    apply: (_, { tune }) => void heard.push(...tune.map(({ note }) => note)),
  });
  const game = defineGame({ id: 'choir', plugins: [definePlugin({ id: 'choir', provides: [sing] })] });
  const payload = { note: 'softly', tune: [{ note: 3 }] };
  await play({ ticks: 1, orders: [{ tick: 0, player: 1, command: 'Command.Sing', payload }] }, { game });
  expect(heard).toEqual([3]);
});
