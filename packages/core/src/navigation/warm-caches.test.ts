import { expect, it } from 'vitest';
import type { Context } from '../kernel/index.js';
import { fx, type Vec2, vec2 } from '../math/index.js';
import type { Entity } from '../state/index.js';
import { agentProfile, Guidance, Navigation } from './index.js';
import { generatedLevel, seeded } from './maps.fixture.js';
import { build, world } from './world.fixture.js';

// Wide enough that most changes fall outside what a field has read, so that it is kept in whole or in part.
const [WIDTH, HEIGHT] = [176, 112];
const PROFILES = [0.4, 0.9].map((radius) => agentProfile(fx(radius)));

function answers(context: Context, routes: readonly Entity[], points: readonly Vec2[]) {
  const nav = context.service(Navigation);
  return points.map((point, index) => {
    const out = new Guidance();
    const progress = nav.follow(context, routes[index % routes.length], point.x, point.y, out);
    return { ...out, progress, end: nav.nearestReachable(PROFILES[index % 2], point, points[0]) };
  });
}

it.each([1, 8])('fields and regions that have lived through changes answer as new ones do, on map %i', async (seed) => {
  const level = generatedLevel(seed, WIDTH, HEIGHT, seed % 2 === 0);
  const { sim, nav, act } = await world(level);
  const random = seeded(seed);
  const near = (x: number, y: number) => vec2(x + (random(640) - 320) / 16, y + (random(640) - 320) / 16);
  const homes = [0, 1, 2, 3].map(() => [20 + random(WIDTH - 40), 20 + random(HEIGHT - 40)] as const);
  const routes = act((context) =>
    homes.map((home, index) =>
      nav.request(context, { profile: PROFILES[index % 2], from: near(...home), to: near(...home), shared: true }),
    ),
  );
  const walls: Entity[] = [];
  let guided = 0;
  for (let round = 0; round < 6; round++) {
    act((context) => {
      if (round % 3 === 2) context.destroy(walls[random(walls.length)]);
      else walls.push(build(context, [random(WIDTH), random(HEIGHT)], 1 + random(14), 1, random(180)));
    });
    const cold = await world(level);
    cold.sim.restore(sim.snapshot());
    const points = Array.from({ length: 32 }, (_, index) => near(...homes[index % 4]));
    const warm = act((context) => answers(context, routes, points));
    expect(warm).toEqual(cold.act((context) => answers(context, routes, points)));
    expect(sim.root()).toBe(cold.sim.root());
    guided += warm.filter(({ remaining }) => remaining > 0).length;
  }
  expect(guided).toBeGreaterThan(60);
});
