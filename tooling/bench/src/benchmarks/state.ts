import type { Benchmark, Figure } from '../benchmark.js';
import { warmCrossing } from '../crossing-armies.js';
import { race } from '../race.js';

const UNITS = 10_000;

export const benchmark: Benchmark = {
  about: 'the size of the state of 10,000 crossing units, and the cost of hashing and copying it beside that of a tick',
  async run(): Promise<Figure[]> {
    const run = await warmCrossing(UNITS);
    let kept = run.sim.snapshot();
    const { tick, root, snapshot } = race(
      { tick: () => run.step(), root: () => run.sim.root(), snapshot: () => (kept = run.sim.snapshot(kept)) },
      { rounds: 400, warmUp: 50 },
    );
    const copy = run.sim.fork();
    copy.restore(kept);
    if (copy.root() !== run.sim.root()) throw new Error('The last snapshot does not restore to the last root.');
    return [
      {
        name: 'all state in mid-march, for each unit',
        value: kept.words.byteLength / UNITS,
        unit: 'bytes',
        atMost: 1024,
      },
      { name: 'tick, mean', value: tick.mean, unit: 'ms' },
      { name: 'root, mean', value: root.mean, unit: 'ms' },
      { name: 'snapshot into a reused buffer, mean', value: snapshot.mean, unit: 'ms' },
      { name: 'root plus snapshot, over a tick', value: (root.mean + snapshot.mean) / tick.mean, unit: 'x', atMost: 1 },
    ];
  },
};
