/** Milliseconds for one round. */
export interface Timing {
  readonly mean: number;
  readonly median: number;
  readonly p99: number;
  readonly max: number;
  /** The mean of the process's CPU time, on all its threads. A busy machine disturbs it less than the others. */
  readonly cpuMean: number;
}

export interface RaceOptions {
  /** Timed calls of each contender. */
  readonly rounds: number;
  /** Untimed calls of each contender before those. */
  readonly warmUp: number;
  /** Calls that a contender makes in a row before the next has its turn; 1 by default. */
  readonly stint?: number;
}

function summarise(times: Float64Array, cpuMicroseconds: number): Timing {
  const sorted = times.slice().sort();
  const at = (share: number): number => sorted[Math.ceil(share * sorted.length) - 1];
  const mean = sorted.reduce((sum, time) => sum + time, 0) / sorted.length;
  return { mean, median: at(0.5), p99: at(0.99), max: at(1), cpuMean: cpuMicroseconds / 1000 / sorted.length };
}

/**
 * Times contenders in turns, so that a change in the machine's load falls on all alike. Each is called with the
 * number of the round, counted from 0 through the warm-up and on. A round should take 0.1 ms or more.
 */
export function race<Name extends string>(
  contenders: Readonly<Record<Name, (round: number) => unknown>>,
  { rounds, warmUp, stint = 1 }: RaceOptions,
): Record<Name, Timing> {
  const lanes = (Object.keys(contenders) as Name[]).map((name) => ({ name, times: new Float64Array(rounds), cpu: 0 }));
  for (let round = 0; round < warmUp; round++) for (const { name } of lanes) contenders[name](round);
  globalThis.gc?.();
  for (let first = 0; first < rounds; first += stint) {
    for (const lane of lanes) {
      const before = process.cpuUsage();
      for (let round = first; round < Math.min(rounds, first + stint); round++) {
        const start = performance.now();
        contenders[lane.name](warmUp + round);
        lane.times[round] = performance.now() - start;
      }
      const { user, system } = process.cpuUsage(before);
      lane.cpu += user + system;
    }
  }
  return Object.fromEntries(lanes.map(({ name, times, cpu }) => [name, summarise(times, cpu)])) as Record<Name, Timing>;
}
