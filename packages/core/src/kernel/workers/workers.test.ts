import { threadId } from 'node:worker_threads';
import { describe, expect, it } from 'vitest';
import {
  type Context,
  createSim,
  defineComponent,
  defineJob,
  defineSystem,
  t,
  webWorkers,
  type Workers,
} from '../../index.js';
import { nodeWorkers } from '../../node/index.js';
import { checkDeterminism, createTestSim } from '../../testing/index.js';
import { gameOf } from '../game-of.fixture.js';
import { Mishap, squares } from './jobs.fixture.js';

const entry = new URL('./entry.fixture.js', import.meta.url);
const Cell = defineComponent('test.Cell', { n: t.int() });
const job = defineJob({
  ...squares,
  bind: (view, memory) => ({
    input: view.table(Cell).columns.n,
    output: memory.allocate(Int32Array, 100),
    threads: memory.allocate(Int32Array, 2).fill(threadId, 0, 1),
  }),
});
const populate = (context: Context) => {
  for (let n = 0; n < 95; n++) context.spawn(null, { with: [Cell.with({ n })] });
};
const start = (workers: Workers) => createTestSim(gameOf([Cell, job]), { populate, workers });
const expected = Array.from({ length: 100 }, (_, n) => (n < 95 ? n * n + 1 : 0));

describe('a job', () => {
  it('gives the same roots with 0, 1 and 3 workers', async () => {
    const system = defineSystem({
      id: 'test.square',
      phase: 'PostTick',
      run(context) {
        const { count, columns } = context.table(Cell);
        const { output } = context.run(job, count, [context.tick]);
        for (let row = 0; row < count; row++) columns.n[row] = output[(row + 1) % count] % 1000;
      },
    });
    const workers = [1, 3].map((count) => nodeWorkers(count, { entry }));
    const { roots } = await checkDeterminism({
      game: gameOf([Cell, job, system]),
      populate,
      ticks: 200,
      restoreEvery: 100,
      workers,
    });
    expect(new Set(roots).size).toBe(201);
  });

  it('is shared with a worker that knows it', async () => {
    const { act, sim } = await start(nodeWorkers(1, { entry }));
    const { output, threads } = act((context) => context.run(job, 95, [1, Mishap.none, 1]));
    expect([sim.workerCount, threads[1], [...output]]).toEqual([1, 1, expected]);
    sim.dispose();
    expect(() => sim.step()).toThrow(/disposed/);
  });

  it.each([
    ["core's own workers do not know it", nodeWorkers(1)],
    ['threads are not to be had', webWorkers(2)],
  ])('runs on the stepping thread where %s', async (_, workers) => {
    const { act, sim } = await start(workers);
    const { output, threads } = act((context) => context.run(job, 95, [1]));
    expect([threads[1], [...output]]).toEqual([0, expected]);
    sim.dispose();
  });

  it('that throws on a worker fails the tick with its message', async () => {
    const { act, sim } = await start(nodeWorkers(1, { entry }));
    expect(() => act((context) => context.run(job, 95, [1, Mishap.throw, 1]))).toThrow(
      /test.squares threw Error: no square/,
    );
    sim.dispose();
  });

  it('whose data a worker could only copy is refused', async () => {
    const unshared = defineJob({
      id: 'test.bad',
      bind: () => ({ out: { x: new Int32Array(1) } }),
      run: () => undefined,
    });
    await expect(createSim(gameOf([unshared]), { workers: nodeWorkers(1) })).rejects.toThrow(
      /test.bad.out.x cannot be shared/,
    );
  });
});

describe('a worker that dies', () => {
  it('in a job gives an error and no hang, and a restore goes on without it', async () => {
    const { act, sim } = await start(nodeWorkers(1, { entry, deadlineMs: 200 }));
    const snapshot = sim.snapshot();
    expect(() => act((context) => context.run(job, 95, [1, Mishap.exit, 1]))).toThrow(
      /died or hung in the job test.squares/,
    );
    sim.restore(snapshot);
    expect([[...act((context) => context.run(job, 95, [1])).output], sim.workerCount]).toEqual([expected, 0]);
  });

  it('between ticks gives an error once, and loses nothing', async () => {
    const workers = nodeWorkers(1, { entry });
    const threads: { stop(): void }[] = [];
    const deaths: string[] = [];
    const watched: Workers = {
      ...workers,
      start(listener) {
        const died = (reason: string) => [listener.died(reason), deaths.push(reason)];
        return (threads[0] = workers.start({ ...listener, died }));
      },
    };
    const { sim } = await start(watched);
    threads[0].stop();
    await expect.poll(() => deaths.length, { timeout: 20_000 }).toBe(1);
    expect(() => sim.step()).toThrow(/A worker exited/);
    sim.step();
    expect(sim.tick).toBe(1);
  });

  it.each([NaN, Infinity, 0])('cannot be waited on for %d ms', (deadlineMs) => {
    for (const workers of [nodeWorkers, webWorkers]) expect(() => workers(1, { deadlineMs })).toThrow(/deadline/);
  });

  it('at its start fails the creation', async () => {
    const missing = new URL('./no-such-entry.js', import.meta.url);
    await expect(start(nodeWorkers(2, { entry: missing }))).rejects.toThrow(/A worker failed: .*no-such-entry/);
    await expect(start(nodeWorkers(1, { entry: missing.href }))).rejects.toThrow(/A worker failed: .*no-such-entry/);
  });
});
