// @kernel
import { SCALE } from '../../math/exact.js';
import type { Fixed } from '../../math/fixed.js';
import type { Vec2 } from '../../math/vec2.js';
import { span } from '../ground/cells.js';
import { costsAlike, type NavGrid } from '../ground/grid.js';
import { clearLine, lineCost } from '../ground/probes.js';
import type { AgentProfile } from '../profile.js';

/** How many points in a row may be out of sight before no further one is tried. */
const PATIENCE = 2;
const LONGEST_BEVEL = 8 * SCALE;
const BEVEL_TRIALS = 5;

/** Pulls a line of points taut between its ends. No new stretch touches a wall or costs more than those it replaces. */
export function smooth(grid: NavGrid, profile: AgentProfile, points: readonly Vec2[]): Vec2[] {
  return skipPoints(grid, profile, bevelCorners(grid, profile, skipPoints(grid, profile, points)));
}

function skipPoints(grid: NavGrid, profile: AgentProfile, points: readonly Vec2[]): Vec2[] {
  const kept = [points[0]];
  for (let from = 0; from < points.length - 1;) {
    let reached = from + 1;
    let cost = costOf(grid, profile, points[from], points[reached]);
    for (let to = reached + 1; to < points.length && to <= reached + PATIENCE; to++) {
      cost += costOf(grid, profile, points[to - 1], points[to]);
      if (isShortcut(grid, profile, points[from], points[to], cost)) reached = to;
    }
    kept.push(points[reached]);
    from = reached;
  }
  return kept;
}

// Points at the middles of cells stand further from a corner than the disc needs, which adds up in a winding passage.
function bevelCorners(grid: NavGrid, profile: AgentProfile, points: readonly Vec2[]): Vec2[] {
  const kept = [points[0]];
  for (let at = 1; at < points.length - 1; at++) {
    const [before, corner, after] = [kept[kept.length - 1], points[at], points[at + 1]];
    let bevel = [corner];
    let clear = 0;
    let blocked = Math.min(distance(corner, before), distance(corner, after), LONGEST_BEVEL);
    for (let trial = 0; trial < BEVEL_TRIALS && blocked > 0; trial++) {
      const length = (clear + blocked) / 2;
      const [entry, exit] = [toward(corner, before, length), toward(corner, after, length)];
      const cost = costOf(grid, profile, entry, corner) + costOf(grid, profile, corner, exit);
      if (isShortcut(grid, profile, entry, exit, cost)) [bevel, clear] = [[entry, exit], length];
      else blocked = length;
    }
    kept.push(...bevel);
  }
  return [...kept, points[points.length - 1]];
}

function isShortcut(grid: NavGrid, profile: AgentProfile, from: Vec2, to: Vec2, costAround: number): boolean {
  return clearLine(grid, profile, from.x, from.y, to.x, to.y) && costOf(grid, profile, from, to) <= costAround + 1;
}

/** 0 where all ground costs the same, since a straight line is then never the dearer way. */
function costOf(grid: NavGrid, profile: AgentProfile, from: Vec2, to: Vec2): number {
  return costsAlike(grid, profile) ? 0 : lineCost(grid, profile, from.x, from.y, to.x, to.y);
}

function distance(a: Vec2, b: Vec2): number {
  return span(a.x - b.x, a.y - b.y);
}

function toward(from: Vec2, to: Vec2, length: number): Vec2 {
  const share = length / distance(from, to);
  return {
    x: (from.x + Math.round((to.x - from.x) * share)) as Fixed,
    y: (from.y + Math.round((to.y - from.y) * share)) as Fixed,
  };
}
