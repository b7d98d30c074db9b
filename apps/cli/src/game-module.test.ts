import { symlinkSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { workspace } from './cli.fixture.js';
import { stroll, walker } from './commands/scenes.fixture.js';

function gameWorkspace(files: Parameters<typeof workspace>[0]) {
  const made = workspace(files);
  symlinkSync(fileURLToPath(new URL('../node_modules', import.meta.url)), made.path('node_modules'), 'junction');
  return made;
}

const moduleOf = (provides: string, preamble = '') => `
  import { defineGame, defineJob, definePlugin, defineSystem } from '@drumline/core';
  ${preamble}
  export default defineGame({ id: 'mine', plugins: [definePlugin({ id: 'mine', provides: [${provides}] })] });
`;

test('a game brings templates and commands, and what it logs stays out of the report', () => {
  const { drumline, read, write } = gameWorkspace({
    's.json': {
      ...stroll,
      ticks: 3,
      groups: [{ id: 'scout', player: 1, count: 1, at: [2.5, 2.5], template: 'Scout' }],
      orders: [{ tick: 1, player: 1, command: 'Command.Disband', payload: { say: 2 } }],
    },
  });
  write(
    'game.mjs',
    `
    import { defineCommand, defineGame, definePlugin, defineTemplate, t } from '@drumline/core';
    const disband = defineCommand({
      id: 'Command.Disband',
      payload: { say: t.int() },
      apply(context, { say }) {
        console.log('said', say);
        for (const entity of context.entities()) if (context.templateOf(entity) === 'Scout') context.destroy(entity);
      },
    });
    export default defineGame({ id: 'mine', plugins: [definePlugin({ id: 'mine', provides: [disband, defineTemplate({ id: 'Scout' })] })] });
  `,
  );
  const run = drumline('run', 's.json', '--game', 'game.mjs', '--trace', 't', '--json');
  expect([run.stderr, run.json().tick]).toEqual(['said 2\n', 3]);
  expect(
    `${read('t')}`
      .trimEnd()
      .split('\n')
      .map((line) => JSON.parse(line).units[0] !== null),
  ).toEqual([true, true, false, false]);
  write('empty.mjs', 'export default 1;');
  expect(drumline('run', 's.json', '--game', 'empty.mjs')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('exports no game'),
  });
});

test("a game's own jobs reach the workers, in run and in verify, and no thread prints on stdout", () => {
  // The stepping thread holds on to its first chunk until a worker has taken another.
  const preamble = `
    import { isMainThread } from 'node:worker_threads';
    process.stdout.write('loaded');
    const job = defineJob({
      id: 'mine.job',
      bind: (view, memory) => ({ met: memory.allocate(Int32Array, 1) }),
      run({ met }) {
        if (isMainThread && Atomics.wait(met, 0, 0, 8000) === 'timed-out') throw new Error('no worker came');
        Atomics.store(met, 0, 1);
        Atomics.notify(met, 0);
      },
    });`;
  const system = `defineSystem({ id: 'mine.run', phase: 'PostTick', run: (context) => void context.run(job, 100000) })`;
  const { drumline } = gameWorkspace({ 's.json': stroll, 'game.mjs': moduleOf(`job, ${system}`, preamble) });
  const options = ['--game', 'game.mjs', '--workers', '1', '--json'];
  const report = drumline('run', 's.json', '--ticks', '2', '--record', 'r', ...options).json();
  expect(report).toMatchObject({ tick: 2, workers: 1 });
  expect(drumline('verify', 'r', ...options).json()).toMatchObject({ ok: true, root: report.root });
});

test.each([
  ['throws', `() => { throw new Error('oops'); }`],
  ['leaves a failing promise', `() => void Promise.reject(new Error('oops'))`],
])('a system that %s ends the run with one error, no stack and no file', (_name, run) => {
  const game = moduleOf(`defineSystem({ id: 'mine.run', phase: 'PostTick', run: ${run} })`);
  const { drumline, list } = gameWorkspace({ 's.json': { ...stroll, ticks: 10_000_000 }, 'game.mjs': game });
  const { status, stderr, json } = drumline('run', 's.json', '--game', 'game.mjs', '--save', 'out', '--json');
  expect([status, json().error.problem]).toEqual([1, expect.stringContaining('oops')]);
  expect(stderr).toMatch(/^error .*\n.*\n$/);
  expect(list()).toEqual(['game.mjs', 'node_modules', 's.json']);
});

test('content that the game lacks is a failed check', () => {
  const { drumline } = workspace({ 's.json': { ...stroll, groups: [{ ...walker, template: 'Tank' }] } });
  const { status, json } = drumline('run', 's.json', '--json');
  expect([status, json().error.code]).toEqual([1, 'content-invalid']);
});
