import { createSim, defineComponent, defineGame, definePlugin, defineSystem, defineTemplate } from '@drumline/core';
import { fx, t, vec2, type Context, type Simulation, type StepResult, type System } from '@drumline/core';
import { Level, Transform } from '@drumline/core/level';
import { fogOf, FogState, Sight, vision, VisionSettings } from '@drumline/core/vision';
import { FOV } from 'rot-js';
import type { Benchmark, Figure } from '../benchmark.js';
import { warmCrossing } from '../crossing-armies.js';
import { race } from '../race.js';

const SIDE = 512;
const BLOCK = 32;
const SIGHT = 10;
const TICKS = 600;
const STINT = 30;
const STEP = fx(4 / 30);

const Walk = defineComponent('bench.Walk', { x: t.int(), y: t.int() });

function randomFrom(seed: number): () => number {
  return () => (seed = (Math.imul(seed, 1_664_525) + 1_013_904_223) >>> 0) / 2 ** 32;
}

/** A town: in each block of 32 x 32, a walled yard with a gate in each side, and a solid house. */
function town(side: number): Level {
  const random = randomFrom(7);
  const walls = new Uint8Array(side * side);
  const build = (left: number, top: number, width: number, height: number, wall: number): void => {
    for (let y = top; y < top + height; y++) walls.fill(wall, y * side + left, y * side + left + width);
  };
  for (let top = 0; top < side; top += BLOCK) {
    for (let left = 0; left < side; left += BLOCK) {
      const [x, y, width, height] = [left + 1, top + 1, 12, 12].map((least) => least + Math.floor(6 * random()));
      build(x, y, width, height, 1);
      build(x + 1, y + 1, width - 2, height - 2, 0);
      build(x + 4, y, 4, height, 0);
      build(x, y + 4, width, 4, 0);
      build(left + 25, top + 25, 5, 5, 1);
    }
  }
  return new Level({ width: side, height: side, walls });
}

// Every unit keeps walking at 4 cells a second and bounces off walls. Nobody rests or shares a way, as an army would.
function walk(context: Context, level: Level): void {
  const { position } = context.table(Transform).columns;
  const { columns, count } = context.table(Walk);
  for (let row = 0; row < count; row++) {
    if (level.isBlocked((position.x[row] + columns.x[row]) >> 16, position.y[row] >> 16)) columns.x[row] *= -1;
    else position.x[row] += columns.x[row];
    if (level.isBlocked(position.x[row] >> 16, (position.y[row] + columns.y[row]) >> 16)) columns.y[row] *= -1;
    else position.y[row] += columns.y[row];
  }
}

function wanderers(level: Level, units: number, players: number, staggerTicks = 4): Promise<Simulation> {
  const scout = defineTemplate({ id: 'Scout', components: [Sight.data({ range: SIGHT })] });
  const walking = defineSystem({ id: 'bench.walk', phase: 'PreTick', run: (context) => walk(context, level) });
  const plugin = definePlugin({ id: 'bench', requires: [vision], provides: [Walk, scout, walking] });
  const game = defineGame({ id: 'bench', plugins: [plugin], settings: [VisionSettings.data({ staggerTicks })] });
  const populate = (context: Context): void => {
    const random = randomFrom(1);
    while (context.entityCount < units) {
      const [x, y, turn] = [level.width * random(), level.height * random(), 2 * Math.PI * random()];
      const position = vec2(x, y);
      if (level.isBlocked(position.x >> 16, position.y >> 16)) continue;
      const step = Walk.with({ x: Math.round(STEP * Math.cos(turn)), y: Math.round(STEP * Math.sin(turn)) });
      context.spawn(scout, { owner: 1 + (context.entityCount % players), with: [Transform.with({ position }), step] });
    }
  };
  return createSim(game, { level, players, populate });
}

/** Steps a simulation, and adds up the time of the fog's system alone. */
function fogClock(sim: Simulation): { step(): StepResult; mean(): number } {
  let [last, total] = [0, 0];
  const afterSystem = ({ id }: System): void => {
    const now = performance.now();
    if (id === 'core.vision') total += now - last;
    last = now;
  };
  return { step: () => sim.step(afterSystem), mean: () => total / sim.tick };
}

/** One pass of rot-js's faster shadowcaster over every unit, into a grid for each player. */
function rotFog({ view }: Simulation, level: Level): { pass(): void; seen: Uint8Array[] } {
  const { walls, width, height } = level;
  const seen = Array.from({ length: view.playerCount + 1 }, () => new Uint8Array(walls.length));
  const inside = (x: number, y: number): boolean => x >= 0 && y >= 0 && x < width && y < height;
  const fov = new FOV.RecursiveShadowcasting((x, y) => inside(x, y) && walls[y * width + x] === 0);
  const marks = seen.map(
    (grid) =>
      (x: number, y: number): void =>
        void (inside(x, y) && (grid[y * width + x] = 1)),
  );
  const pass = (): void => {
    const { columns, entities, count } = view.table(Transform);
    for (const grid of seen) grid.fill(0);
    for (let row = 0; row < count; row++) {
      fov.compute(
        columns.position.x[row] >> 16,
        columns.position.y[row] >> 16,
        SIGHT,
        marks[view.ownerOf(entities[row] as never)],
      );
    }
  };
  return { pass, seen };
}

export const benchmark: Benchmark = {
  about: 'fog for 10,000 units of sight 10 that wander a walled town, beside rot-js and the crossing tick',
  async run(): Promise<Figure[]> {
    const level = town(SIDE);
    const warming = await wanderers(town(128), 2000, 8);
    while (warming.tick < 150) warming.step();
    const sim = await wanderers(level, 10_000, 8);
    const ours = fogClock(sim);
    const eager = fogClock(await wanderers(level, 10_000, 8, 1));
    const crowd = fogClock(await wanderers(town(1024), 50_000, 8));
    const crossing = await warmCrossing(10_000);
    const peer = rotFog(sim, level);
    peer.pass();

    // Caches start cold, and the first tick, which looks at every unit, counts. The peer is timed once a stint.
    const times = race(
      {
        ours: ours.step,
        eager: eager.step,
        crowd: crowd.step,
        crossing: () => crossing.step(),
        rot: (round) => round % STINT === 0 && peer.pass(),
      },
      { rounds: TICKS, warmUp: 0, stint: STINT },
    );
    const { states } = fogOf(sim.view).grid(1);
    const alike = states.filter((state, cell) => (state === FogState.visible) === (peer.seen[1][cell] === 1)).length;
    const agreement = (100 * alike) / states.length;
    if (!(agreement >= 85)) throw new Error(`The two fogs agree on only ${agreement}% of the cells.`);
    const rot = times.rot.mean * STINT;
    return [
      { name: 'Drumline, fog in a mean tick', value: ours.mean(), unit: 'ms' },
      { name: 'the same with no stagger', value: eager.mean(), unit: 'ms' },
      { name: 'the same for 50,000 units on 1,024 x 1,024', value: crowd.mean(), unit: 'ms' },
      { name: 'rot-js, recursive shadowcasting for each unit', value: rot, unit: 'ms' },
      { name: 'cells on which the two agree', value: agreement, unit: '%' },
      { name: 'the crossing, mean tick', value: times.crossing.mean, unit: 'ms' },
      { name: "rot-js's time over ours", value: rot / ours.mean(), unit: 'x', atLeast: 20 },
      { name: 'our fog over the crossing tick', value: ours.mean() / times.crossing.mean, unit: 'x', atMost: 0.5 },
      { name: 'the same by CPU time, walking included', value: times.ours.cpuMean / times.crossing.cpuMean, unit: 'x' },
    ];
  },
};
