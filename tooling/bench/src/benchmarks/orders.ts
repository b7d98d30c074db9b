import { type Command, type Entity, type Simulation, vec2 } from '@drumline/core';
import { moveStatus } from '@drumline/core/movement';
import { move } from '@drumline/core/rts';
import { contextOrder } from '@drumline/core/rules';
import { type ScenarioRun, startScenario } from '@drumline/core/scenario';
import type { Benchmark, Figure } from '../benchmark.js';
import { crossingArmies, warmCrossing } from '../crossing-armies.js';

const UNITS = 10_000;
const WARM_UP = 5;
const ROUNDS = 21;

/** In milliseconds, on all threads, the collector's too. A busy machine disturbs it less than it does the clock. */
function cpuTime(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

function median(times: readonly number[]): number {
  return [...times].sort((a, b) => a - b)[times.length >> 1];
}

/** From `submit` until every unit has its ability running and its move begun. The search for the route comes later. */
function timeOrder(sim: Simulation, command: Command): number {
  const start = cpuTime();
  let end = NaN;
  sim.submit(1, command);
  sim.step(({ id }) => {
    if (id === 'core.abilities') end = cpuTime();
  });
  return end - start;
}

function timeTick(run: ScenarioRun): number {
  const start = cpuTime();
  run.step();
  return cpuTime() - start;
}

export const benchmark: Benchmark = {
  about: 'one order to 10,000 units, through command, broker and ability, beside a tick of 10,000 crossing units',
  async run(): Promise<Figure[]> {
    const crossing = await warmCrossing(UNITS, 100);
    const armies = crossingArmies(UNITS);
    const army = await startScenario({
      ...armies,
      groups: armies.groups.map((group) => ({ ...group, player: 1 })),
      orders: [],
    });
    const { sim } = army;
    const units = army.units().map((unit) => unit?.entity as Entity);
    const idle = sim.snapshot();
    const orders = {
      'to idle units': move.order(units, { target: vec2(20, 20) }),
      'to marching units': move.order(units, { target: vec2(230, 20) }),
      'as a right click': contextOrder(units, { point: vec2(20, 230) }),
    };
    const times = Object.entries(orders).map(([name, command]) => ({ name, command, taken: [] as number[] }));
    const ticks: number[] = [];
    for (let round = 0; round < WARM_UP + ROUNDS; round++) {
      sim.restore(idle);
      for (const { command, taken } of times) {
        taken.push(timeOrder(sim, command));
        if (units.some((unit) => moveStatus(sim.view, unit).state !== 'moving'))
          throw new Error('A unit stands still.');
        for (let tick = 0; tick < 3; tick++) ticks.push(timeTick(crossing));
      }
    }
    const tick = median(ticks);
    return [
      { name: 'crossing tick', value: tick, unit: 'ms' },
      ...times.flatMap(({ name, taken }): Figure[] => [
        { name, value: median(taken.slice(WARM_UP)), unit: 'ms' },
        { name: `${name}, in ticks`, value: median(taken.slice(WARM_UP)) / tick, unit: 'x', atMost: 2 },
      ]),
    ];
  },
};
