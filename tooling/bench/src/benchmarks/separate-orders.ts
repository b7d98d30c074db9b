import type { Level } from '@drumline/core/level';
import { JumpSearch } from '@drumline/core/navigation';
import { readScenario, startScenario, type ScenarioRun } from '@drumline/core/scenario';
import type { Benchmark, Figure } from '../benchmark.js';
import { crossingArmies } from '../crossing-armies.js';
import { detourCrowd, marchersOf } from '../detour-crowd.js';
import { race } from '../race.js';
import { countryside, randomTrips, rooms } from '../walled-maps.js';

const SIDE = 1024;
const ORDERS = 1000;
const TICKS = 90;
const WARM_UP_ROUNDS = 2;
const ROUNDS = 5;

function startOrders(level: Level): Promise<ScenarioRun> {
  const search = new JumpSearch(level);
  const trips = randomTrips(level, ORDERS, (from, to) => (search.length(...from, ...to) ?? 0) > 50);
  const rows = Array.from({ length: SIDE }, (_, y) =>
    Array.from({ length: SIDE }, (__, x) => (level.isBlocked(x, y) ? '@' : '.')).join(''),
  );
  const groups = trips.map(([[x, y]], at) => ({
    id: `${at}`,
    player: 1,
    count: 1,
    at: [x + 0.5, y + 0.5],
    radius: 0.4,
    speed: 4,
  }));
  const orders = trips.map(([, [x, y]], at) => ({ tick: 0, group: `${at}`, move: [x + 0.5, y + 0.5] }));
  return startScenario(readScenario({ map: { rows }, seed: 1, ticks: TICKS, groups, orders }));
}

/** The time of each tick, and the ticks until the last unit has left its place. */
function play(run: ScenarioRun): { times: number[]; underWay: number } {
  run.sim.reset();
  globalThis.gc?.();
  const starts = run.units();
  const times: number[] = [];
  let underWay = Infinity;
  while (run.sim.tick < TICKS) {
    const start = performance.now();
    run.step();
    times.push(performance.now() - start);
    if (underWay < Infinity) continue;
    if (run.units().every((unit, at) => unit!.x !== starts[at]!.x || unit!.y !== starts[at]!.y))
      underWay = run.sim.tick;
  }
  return { times, underWay };
}

async function detourTick(): Promise<number> {
  const crossing = await startScenario(crossingArmies(10_000));
  const peer = await detourCrowd(crossing.level.width, marchersOf(crossing));
  return race({ detour: () => peer.step() }, { rounds: 100, warmUp: 20 }).detour.mean;
}

export const benchmark: Benchmark = {
  about:
    "1,000 units get an order each, at once, on 1,024 x 1,024 maps, beside DetourCrowd's tick on the 10,000-unit crossing",
  async run(): Promise<Figure[]> {
    const detour = await detourTick();
    const figures: Figure[] = [{ name: 'DetourCrowd, mean tick', value: detour, unit: 'ms' }];
    for (const [name, generate] of Object.entries({ countryside, rooms })) {
      const run = await startOrders(generate(SIDE));
      const plays = Array.from({ length: WARM_UP_ROUNDS + ROUNDS }, () => play(run)).slice(WARM_UP_ROUNDS);
      // Every round does the same work on the same tick, so a tick's median leaves out only the machine's noise.
      const medians = plays[0].times.map(
        (_, tick) => plays.map(({ times }) => times[tick]).sort((a, b) => a - b)[ROUNDS >> 1],
      );
      const slowest = Math.max(...medians);
      figures.push(
        { name: `${name}: all are under way after`, value: plays[0].underWay, unit: 'ticks', atMost: 30 },
        { name: `${name}: slowest tick, median of ${ROUNDS} rounds`, value: slowest, unit: 'ms' },
        {
          name: `${name}: slowest tick of any round`,
          value: Math.max(...plays.flatMap(({ times }) => times)),
          unit: 'ms',
        },
        { name: `${name}: that median over DetourCrowd's tick`, value: slowest / detour, unit: 'x', atMost: 0.2 },
      );
    }
    return figures;
  },
};
