import { expect, it } from 'vitest';
import { defineGame } from '../../index.js';
import { checkDeterminism, createTestSim } from '../../testing/index.js';
import { lifeLeft, Lifespan, lifespans, setLifespan } from '../index.js';

const game = defineGame({ id: 'brief', plugins: [lifespans] });

it('destroys an entity on time, unless its lifespan is replaced or removed', async () => {
  const { sim, act, run } = await createTestSim(game);
  const all = act((context) => [0, 1, 2].map(() => context.spawn(null, { with: [Lifespan.with({ ticks: 5 })] })));
  act((context) => {
    setLifespan(context, all[1], 9);
    context.remove(all[2], Lifespan);
  });
  expect(all.map((each) => lifeLeft(sim.view, each))).toEqual([3, 8, undefined]);
  run(3);
  expect(sim.view.entities()).toEqual(all);
  run(1);
  expect(sim.view.entities()).toEqual(all.slice(1));
  run(5);
  expect(sim.view.entities()).toEqual(all.slice(2));
});

it('is deterministic', async () => {
  const { sim } = await checkDeterminism({
    game,
    ticks: 12,
    populate: (context) => [3, 9, 30].forEach((ticks) => setLifespan(context, context.spawn(), ticks)),
  });
  expect(sim.view.entityCount).toBe(1);
});
