import { describe, expect, it } from 'vitest';
import { fx, vec2 } from '../math/index.js';
import { agentProfile } from './index.js';
import { freePoint, fromWall, generatedLevel, latticeCosts, seeded } from './maps.fixture.js';
import { plain, world } from './world.fixture.js';

const SEEDS = [0, 1, 2, 3, 4];

/** Random journeys on a generated map, each with what an independent search makes of it. */
function* journeys(seed: number, costly = false) {
  const level = generatedLevel(seed, 70, 53, costly);
  const random = seeded(seed);
  for (const radius of [0.4, [0.2, 0.5, 0.7][seed % 3], [0.9, 1.1, 1.3][seed % 3]]) {
    const goal = freePoint(level, radius, random);
    const costs = goal && latticeCosts(level, radius, goal);
    for (let trial = 0; goal && costs && trial < 4; trial++) {
      const start = freePoint(level, radius, random);
      if (start) yield { radius, start, goal, best: costs(...start) };
    }
  }
}

describe.each(SEEDS)('on generated map %i', (seed) => {
  it('reaches what a disc can, by nearly the shortest way, alone or by a field', async () => {
    const { nav, request, walk } = await world(generatedLevel(seed));
    for (const { radius, start, goal, best } of journeys(seed)) {
      for (const shared of [false, true]) {
        const route = request(radius, start, goal, { shared });
        expect(nav.status(route)).toBe(best < Infinity ? 'complete' : 'partial');
        const { arrived, at, walked } = walk(route, radius, start);
        const end = best < Infinity ? goal : plain(nav.describe(route).end);
        expect(arrived).toBe(true);
        expect(Math.hypot(at[0] - end[0], at[1] - end[1])).toBeLessThan(0.05);
        expect(walked).toBeLessThan((shared ? 1.3 : 1.08) * best + 1);
      }
    }
  });

  it('tells exactly whether a disc can be swept along a line', async () => {
    const { nav, level } = await world(generatedLevel(seed));
    const random = seeded(seed);
    for (let trial = 0; trial < 80; trial++) {
      const radius = 0.1 + random(150) / 100;
      const [x, y] = [random(7000) / 100, random(5300) / 100];
      const [across, down] = [random(2000) / 100 - 10, random(2000) / 100 - 10];
      const gaps = Array.from({ length: 301 }, (_, at) => {
        return fromWall(level, x + (across * at) / 300, y + (down * at) / 300, 2)?.length ?? 2;
      });
      const profile = agentProfile(fx(radius));
      expect(nav.clearance(profile, fx(x), fx(y), fx(2)) / 65536).toBeCloseTo(gaps[0], 3);
      if (Math.abs(Math.min(...gaps) - radius) < 0.04) continue;
      expect(nav.clearLine(profile, fx(x), fx(y), fx(x + across), fx(y + down))).toBe(Math.min(...gaps) > radius);
    }
  });

  it('plans segments that keep a small disc off every wall', async () => {
    const { nav } = await world(generatedLevel(seed));
    for (const { radius, start, goal } of journeys(seed)) {
      const profile = agentProfile(fx(radius));
      // In a slanted gap that barely takes it, a wide disc is left to slide round the corner.
      const swept = radius <= 0.5 ? profile : agentProfile(fx(radius - 0.1));
      let at = vec2(...start);
      for (const { to } of nav.preview({ profile, from: at, to: vec2(...goal) }).segments) {
        expect(nav.clearLine(swept, at.x, at.y, to.x, to.y)).toBe(true);
        at = to;
      }
    }
  });
});

it('pays close to the least that mixed terrain allows', async () => {
  const paid = { least: 0, alone: 0, shared: 0 };
  for (const seed of [0, 1, 2, 3]) {
    const { request, walk } = await world(generatedLevel(seed, 70, 53, true));
    for (const { radius, start, goal, best } of journeys(seed, true)) {
      if (best === Infinity) continue;
      paid.least += best;
      paid.alone += walk(request(radius, start, goal), radius, start).cost;
      paid.shared += walk(request(radius, start, goal, { shared: true }), radius, start).cost;
    }
  }
  expect(paid.alone / paid.least).toBeLessThan(1.08);
  expect(paid.shared / paid.least).toBeLessThan(1.08);
});
