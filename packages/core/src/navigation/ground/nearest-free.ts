// @kernel
import type { Level } from '../../level/level.js';
import { SCALE } from '../../math/exact.js';
import type { Fixed } from '../../math/fixed.js';
import type { Vec2 } from '../../math/vec2.js';
import { MinHeap } from '../min-heap.js';
import type { AgentProfile } from '../profile.js';
import { pack, span, WAY_X, WAY_Y, xOf, yOf } from './cells.js';
import { isWall, type NavGrid } from './grid.js';
import { fits } from './probes.js';

const HALF = SCALE / 2;
const FARTHEST = 128 * SCALE;

/**
 * The nearest point of the half-cell lattice where a disc fits; of equals, the upper and then the left one. The search
 * passes through blockers but never into one of the level's own walls, so nobody is put out on the far side of one.
 */
export function nearestFree(level: Level, grid: NavGrid, profile: AgentProfile, point: Vec2): Vec2 | undefined {
  if (fits(grid, profile, point.x, point.y)) return point;
  const bare = { ...grid, passable: level.passable as Uint8Array };
  const walled = (x: number, y: number): boolean => isWall(bare, profile.layers, profile.forbidden, x, y);
  const x = Math.max(0, Math.min(point.x, grid.width * SCALE - 1));
  const y = Math.max(0, Math.min(point.y, grid.height * SCALE - 1));
  const seen = new Set([pack(x >> 16, y >> 16)]);
  const open = new MinHeap();
  open.push(0, pack(x >> 16, y >> 16));
  let best = -1;
  let least = FARTHEST;
  while (open.size > 0 && open.least <= least + SCALE) {
    const cell = open.pop();
    for (let spot = 0; spot < 4; spot++) {
      const at = 2 * cell + pack(spot & 1, spot >> 1);
      const distance = span(xOf(at) * HALF - x, yOf(at) * HALF - y);
      const nearer = distance < least || (distance === least && at < best);
      if (nearer && fits(grid, profile, xOf(at) * HALF, yOf(at) * HALF)) [best, least] = [at, distance];
    }
    for (let way = 0; way < 8; way += 2) {
      const nextX = xOf(cell) + WAY_X[way];
      const nextY = yOf(cell) + WAY_Y[way];
      if (level.cellAt(nextX, nextY) < 0 || seen.has(pack(nextX, nextY))) continue;
      if (walled(nextX, nextY) && !walled(xOf(cell), yOf(cell))) continue;
      seen.add(pack(nextX, nextY));
      open.push(span(nextX * SCALE + HALF - x, nextY * SCALE + HALF - y), pack(nextX, nextY));
    }
  }
  return best < 0 ? undefined : { x: (xOf(best) * HALF) as Fixed, y: (yOf(best) * HALF) as Fixed };
}
