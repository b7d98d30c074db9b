import { readScenario, startScenario } from '@drumline/core/scenario';

const army = { count: 1000, radius: 0.4, speed: 4 };
const scenario = readScenario({
  map: { rows: Array.from({ length: 64 }, (_, y) => `${'.'.repeat(48)}${y % 16 < 4 ? '@' : '.'}${'.'.repeat(47)}`) },
  ticks: 150,
  groups: [
    { ...army, id: 'west', player: 1, at: [30, 32] },
    { ...army, id: 'east', player: 2, at: [66, 32] },
  ],
  orders: [
    { tick: 0, group: 'west', move: [66, 32] },
    { tick: 0, group: 'east', move: [30, 32] },
  ],
});

/** Two crowds meet at a wall with gaps in it. There are units enough for every thread to get a share. */
export async function march(workers) {
  const run = await startScenario(scenario, { workers });
  const start = run.units()[0].x;
  while (run.sim.tick < scenario.ticks) run.step();
  const result = { root: run.sim.root(), workers: run.sim.workerCount, moved: run.units()[0].x > start };
  run.sim.dispose();
  return result;
}
