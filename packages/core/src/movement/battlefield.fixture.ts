import {
  createSim,
  defineGame,
  definePlugin,
  type Context,
  type Definition,
  type Entity,
  type Part,
} from '../index.js';
import { fx, Limits, vec2 } from '../index.js';
import { Footprint, gapBetween, type Level, levelFromRows, openGround, Transform } from '../level/index.js';
import { createTestSim } from '../testing/index.js';
import { beginMove, defineMoveListener, findPlaces, type MoveOrder, movement, Mover, moveStatus } from './index.js';

const SMALL = Limits.data({ maxEntities: 400, maxTimers: 1, maxListWords: 65_536 });

export type Point = readonly [number, number];

export interface Troops {
  at: Point;
  count?: number;
  radius?: number;
  speed?: number;
  owner?: number;
  with?: Part[];
}

/** A level with a wall wherever `isWall` says. */
export function walled(width: number, height: number, isWall: (x: number, y: number) => boolean) {
  const row = (y: number) => Array.from({ length: width }, (_, x) => (isWall(x, y) ? '@' : '.')).join('');
  return levelFromRows(Array.from({ length: height }, (_, y) => row(y)));
}

/** Two yards, joined from x = 16 by a passage whose top row is y = 9. */
export function passage(width: number, length: number) {
  return walled(32 + length, 20, (x, y) => x >= 16 && x < 16 + length && (y < 9 || y >= 9 + width));
}

export function raise(
  context: Context,
  { at, count = 1, radius = 0.4, speed = 4, owner = 1, with: more = [] }: Troops,
) {
  return findPlaces(context, { at: vec2(...at), count, radius: fx(radius) }).map((position) => {
    const parts = [
      Transform.with({ position }),
      Footprint.with({ radius: fx(radius) }),
      Mover.with({ speed: fx(speed) }),
    ];
    return context.spawn(null, { owner, with: [...parts, ...more] });
  });
}

interface Options {
  provides?: Definition[];
  seams?: Record<string, string>;
  players?: NonNullable<Parameters<typeof createSim>[1]>['players'];
}

/** A simulation with movement, and all that its listener hears. */
export async function battlefield(
  level: Level = openGround(48, 24),
  { provides = [], seams, players = 4 }: Options = {},
) {
  const heard: { unit: Entity; notice: string }[] = [];
  const warnings: string[] = [];
  const listener = defineMoveListener({
    id: 'test.log',
    ended: (_, unit, outcome, reason) => void heard.push({ unit, notice: reason ? `${outcome}: ${reason}` : outcome }),
    waypoint: (_, unit) => void heard.push({ unit, notice: 'waypoint' }),
    replanned: (_, unit) => void heard.push({ unit, notice: 'replanned' }),
  });
  const plugin = definePlugin({ id: 'test', requires: [movement], provides: [listener, ...provides] });
  const game = defineGame({ id: 'test', plugins: [plugin], seams, settings: [SMALL] });
  const { sim, act, run } = await createTestSim(game, {
    level,
    players,
    onWarning: (message) => warnings.push(message),
  });
  const { view } = sim;

  const at = (unit: Entity): Point => {
    const { x, y } = view.get(unit, Transform).position;
    return [x / 65536, y / 65536];
  };
  const radiusOf = (unit: Entity) => view.get(unit, Footprint).radius / 65536;
  const noticesOf = (unit: Entity) => heard.filter((each) => each.unit === unit).map(({ notice }) => notice);
  const endsOf = (unit: Entity) => noticesOf(unit).filter((notice) => !['waypoint', 'replanned'].includes(notice));

  /** Steps until no unit is on a move, and gives the ticks that it took. */
  function march(units: Entity[], limit = 1500, eachTick?: () => void) {
    const start = sim.tick;
    while (units.some((unit) => moveStatus(view, unit).state === 'moving')) {
      if (sim.tick - start >= limit) throw new Error(`Units are still on the move after ${limit} ticks.`);
      sim.step();
      eachTick?.();
    }
    return sim.tick - start;
  }

  /** How far a unit is inside the level's walls, measured without the product's own probes. */
  function depthInWall(unit: Entity) {
    const [x, y] = at(unit);
    const radius = radiusOf(unit);
    let nearest = radius;
    for (let row = Math.floor(y - radius); row <= y + radius; row++) {
      for (let column = Math.floor(x - radius); column <= x + radius; column++) {
        if (!level.isBlocked(column, row)) continue;
        nearest = Math.min(
          nearest,
          Math.hypot(Math.max(column - x, 0, x - column - 1), Math.max(row - y, 0, y - row - 1)),
        );
      }
    }
    return radius - nearest;
  }

  /** The deepest overlap, as a share of the two radii. */
  function worstOverlap(units: Entity[]) {
    const discs = units.map((unit) => ({ place: at(unit), radius: radiusOf(unit) }));
    let worst = 0;
    discs.forEach((a, index) => {
      for (const b of discs.slice(index + 1))
        worst = Math.max(worst, 1 - apart(a.place, b.place) / (a.radius + b.radius));
    });
    return worst;
  }

  return {
    ...{ sim, view, act, run, listener, warnings, at, noticesOf, endsOf, march, depthInWall, worstOverlap },
    gap: (a: Entity, b: Entity) => gapBetween(view, a, b) / 65536,
    raise: (troops: Troops) => act((context) => raise(context, troops)),
    send: (units: Entity | Entity[], to: Point | Entity, more: Partial<MoveOrder> = {}) =>
      act((context) => beginMove(context, units, { to: typeof to === 'number' ? to : vec2(...to), listener, ...more })),
    /** Whether, after time to settle, a further second moves nobody at all. */
    comesToRest(units: Entity[], settling = 150) {
      run(settling);
      const before = JSON.stringify(units.map(at));
      run(30);
      return JSON.stringify(units.map(at)) === before;
    },
  };
}

export function apart(a: Point, b: Point) {
  return Math.hypot(a[0] - b[0], a[1] - b[1]);
}
