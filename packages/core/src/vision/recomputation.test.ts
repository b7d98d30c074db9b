import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createSim, defineGame, definePlugin, defineRandomStream, defineSystem, degrees, fx, vec2 } from '../index.js';
import type { Context, Entity, View } from '../index.js';
import { Footprint, Level, levelOf, Transform } from '../level/index.js';
import { Capability, grantCapability, GrantSource, relationsOf, revokeCapability } from '../relations/index.js';
import { checkDeterminism } from '../testing/index.js';
import { fogOf, FogState, Remembered, Sight, SightBlocker, vision, VisionSettings } from './index.js';
import { isLineClear, plainSight } from './plain-sight.fixture.js';
import { at, put, sight } from './vision.fixture.js';

const [width, height] = [44, 36];
const PLAYERS = [1, 2, 3];
const ROUND = 10;
const Whim = defineRandomStream('test.Whim');

// For five ticks in ten, things appear, move, change hands and go; then they rest, so that the fog can catch up.
function stir(context: Context) {
  if (context.tick % ROUND >= 5) return;
  const random = context.random(Whim);
  const below = (count: number) => random.int(0, count - 1);
  const box = Footprint.with({ shape: 'box', halfSize: vec2(0.5 + below(3), 0.5 + below(2)) });
  const building = [box, SightBlocker.with({ height: fx(1 + below(4)) }), Remembered.with()];
  const viewer = sight(below(4) === 0 ? 19 : below(9), { eyeHeight: fx(below(3)) });
  put(context, 1 + below(3), below(width), below(height), ...(below(3) === 0 ? building : [viewer]));
  // Bare entities spread the viewers over many slots, and so over all the turns.
  for (let count = 0; count < 7; count++) context.spawn();
  for (const entity of context.query(Transform)) {
    const whim = below(14);
    if (whim === 0) context.destroy(entity);
    else if (whim === 1) context.setOwner(entity, 1 + below(3));
    else if (whim < 5) context.get(entity, Transform).position = at(below(width), below(height));
  }
  const share = {
    from: 1 + below(3),
    to: 1 + below(3),
    capability: Capability.ShareVision,
    kind: GrantSource.Player,
    source: 1,
  };
  if (!revokeCapability(context, share)) grantCapability(context, share);
}

const stirring = definePlugin({
  id: 'test',
  provides: [Whim, defineSystem({ id: 'test.stir', phase: 'PreTick', run: stir })],
});
const gameWith = (staggerTicks: number) =>
  defineGame({ id: 'test', plugins: [vision, stirring], settings: [VisionSettings.data({ staggerTicks })] });

function levelWith(marks: readonly (readonly [number, number])[]) {
  const [walls, heights] = [new Uint8Array(width * height), new Int16Array(width * height)];
  for (const [cell, kind] of marks) (kind === 0 ? walls : heights).fill(kind === 0 ? 1 : 16 * kind, cell, cell + 3);
  return new Level({ width, height, walls, heights });
}

function cellOf(view: View, entity: Entity) {
  const { x, y } = view.get(entity, Transform).position;
  return [x >> 16, y >> 16];
}

/** Each viewer with the grid as its eye finds it, worked out from the entities as they are now. */
function plainViewers(view: View) {
  const { heights, walls } = levelOf(view);
  const tops = Array.from(heights, (ground, cell) => ground / 16 + 4 * walls[cell]);
  for (const entity of view.query(SightBlocker)) {
    const [x, y] = cellOf(view, entity);
    const { halfSize } = view.get(entity, Footprint);
    const top = heights[y * width + x] / 16 + (view.get(entity, SightBlocker).height >> 16);
    tops.forEach((old, cell) => {
      const inside =
        Math.abs((cell % width) - x) <= halfSize.x >> 16 && Math.abs(Math.floor(cell / width) - y) <= halfSize.y >> 16;
      if (inside) tops[cell] = Math.max(old, top);
    });
  }
  return [...view.query(Sight)].map((entity) => {
    const [x, y] = cellOf(view, entity);
    const range = view.get(entity, Sight).range >> 16;
    const eye = heights[y * width + x] / 16 + (view.get(entity, Sight).eyeHeight >> 16);
    const grid = { width, height, isOpaque: (u: number, v: number) => tops[v * width + u] > eye };
    return { entity, x, y, grid, seen: plainSight(grid, x, y, (dx, dy) => dx * dx + dy * dy <= range * range) };
  });
}

const marks = fc.array(fc.noBias(fc.tuple(fc.nat(width * height - 1), fc.nat(3))), { maxLength: 70, size: 'max' });

test('once things have rested for the stagger, the fog and its lines are what a plain recomputation gives', async () => {
  const property = fc.asyncProperty(marks, fc.nat(), fc.integer({ min: 1, max: 5 }), async (raised, seed, stagger) => {
    const sim = await createSim(gameWith(stagger), { level: levelWith(raised), players: 3, seed });
    const fog = fogOf(sim.view);
    const everSeen = PLAYERS.map(() => new Uint8Array(width * height));
    while (sim.tick < 4 * ROUND) {
      sim.step();
      const grids = PLAYERS.map((player) => fog.grid(player).states);
      grids.forEach((states, index) => {
        states.forEach((state, cell) => (everSeen[index][cell] |= state >> 1));
        expect(states.findIndex((state, cell) => Math.sign(state) !== everSeen[index][cell])).toBe(-1);
      });
      if (sim.tick % ROUND !== 4 + stagger) continue;
      const viewers = plainViewers(sim.view);
      for (const player of PLAYERS) {
        const serving = viewers.filter(({ entity }) =>
          relationsOf(sim.view).grants(sim.view.ownerOf(entity), player, Capability.ShareVision),
        );
        const isWrong = (state: number, cell: number) =>
          (state === FogState.visible) !== serving.some(({ seen }) => seen.has(cell));
        expect(grids[player - 1].findIndex(isWrong)).toBe(-1);
      }
      for (const { entity, x, y, grid } of viewers) {
        const targets = Array.from({ length: 40 }, (_, n) => [(x + 7 * n) % width, (y + 5 * n) % height] as const);
        expect(targets.map((to) => fog.hasLineOfSight(entity, at(...to)))).toEqual(
          targets.map((to) => isLineClear(grid, x, y, ...to)),
        );
      }
    }
  });
  await fc.assert(property, { seed: 9, numRuns: 12, endOnFailure: true });
});

const scene = {
  game: gameWith(4),
  level: levelWith(fc.sample(marks, { seed: 2, numRuns: 1 })[0]),
  players: 3,
  seed: 5,
};

test('a restore at any tick sees exactly what the straight run sees, though some viewers are waiting for their turn', async () => {
  const [straight, restored] = [await createSim(scene.game, scene), await createSim(scene.game, scene)];
  const seenIn = ({ view }: typeof straight) =>
    PLAYERS.map((player) => [fogOf(view).grid(player).states.join(''), fogOf(view).ghosts(player)] as const);
  let ghosts = 0;
  while (straight.tick < 100) {
    straight.step();
    restored.restore(straight.snapshot());
    expect(seenIn(restored)).toEqual(seenIn(straight));
    for (const player of PLAYERS) ghosts += fogOf(straight.view).ghosts(player).length;
  }
  expect(ghosts).toBeGreaterThan(0);
});

test('fog is deterministic, and asking about it on one peer changes nothing', async () => {
  const ask = (view: View) =>
    void [fogOf(view).ghosts(1), fogOf(view).grid(2), fogOf(view).hasLineOfSight(at(1, 1), at(30, 20))];
  const populate = (context: Context) =>
    void put(context, 1, 9, 9, sight(8, { shape: 'cone', arc: degrees(120), detects: 5 }));
  await checkDeterminism({ ...scene, populate, ticks: 36, restoreEvery: 1, commands: ask, workers: [] });
});
