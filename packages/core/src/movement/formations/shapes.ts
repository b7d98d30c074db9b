// @kernel
import { defineSeam, type Seam, type SeamChoice } from '../../kernel/content/seam.js';
import { Angle } from '../../math/angle.js';
import { Fixed } from '../../math/fixed.js';
import { Vec2 } from '../../math/vec2.js';
import type { Formation } from './formation.js';

const PI = 3.141592653589793;

function point(x: number, y: number): Vec2 {
  return { x: Fixed.fromRaw(x), y: Fixed.fromRaw(y) };
}

function widthOf(radii: readonly number[]): number {
  return radii.reduce((sum, radius) => sum + 2 * radius, 0);
}

function areaOf(radii: readonly number[]): number {
  return radii.reduce((sum, radius) => sum + 4 * radius * radius, 0);
}

/** Fills ranks from the front, each to the width that its depth allows, so the largest stand at the rear. */
function ranksOf(radii: readonly number[], widthAt: (depth: number) => number): number[][] {
  const ranks: number[][] = [];
  for (let next = 0, depth = 0; next < radii.length;) {
    const rank = [radii[next++]];
    let room = widthAt(depth + rank[0]) - 2 * rank[0];
    for (; next < radii.length && room >= radii[next]; room -= 2 * radii[next++]) rank.push(radii[next]);
    ranks.push(rank);
    depth += 2 * rank[rank.length - 1];
  }
  return ranks;
}

/** Each rank behind the one before and centred on it; the last is spread over `lastWidth` if that is wider. */
function standInRanks(ranks: readonly (readonly number[])[], lastWidth: number = 0): Vec2[] {
  const places: Vec2[] = [];
  let front = 0;
  ranks.forEach((rank, index) => {
    const spare = index === ranks.length - 1 && rank.length > 1 ? Math.max(0, lastWidth - widthOf(rank)) : 0;
    const deepest = rank[rank.length - 1];
    let left = -(widthOf(rank) + spare) / 2;
    for (const radius of rank) {
      places.push(point(front - deepest, left + radius));
      left += 2 * radius + spare / Math.max(1, rank.length - 1);
    }
    front -= 2 * deepest;
  });
  return places;
}

function block(radii: readonly number[], width: number): Vec2[] {
  return standInRanks(ranksOf(radii, () => width));
}

/** A drag runs between the centres of the two ends of the front rank. */
function frontOf(radii: readonly number[], frontage: number): number {
  return frontage + 2 * radii[0];
}

/** How far round an outline each disc's centre lies, as a share of the whole way. */
function sharesOf(radii: readonly number[]): number[] {
  const whole = widthOf(radii);
  let walked = -radii[0];
  return radii.map((radius) => ((walked += 2 * radius) - radius) / whole);
}

const grid: Formation = {
  arrange: (radii, frontage) =>
    block(radii, frontage === undefined ? Math.sqrt(2 * areaOf(radii)) : frontOf(radii, frontage)),
};

const square: Formation = {
  arrange: (radii) => block(radii, Math.sqrt(areaOf(radii)) + 0.999 * radii[0]),
};

const blob: Formation = {
  gathers: true,
  arrange(radii, frontage) {
    if (frontage !== undefined) return grid.arrange(radii, frontage);
    const reach = Math.sqrt(areaOf(radii) / PI) + radii[0] / 2;
    const chordAt = (depth: number): number => 2 * Math.sqrt(Math.max(0, depth * (2 * reach - depth)));
    return standInRanks(ranksOf(radii, (depth) => Math.max(chordAt(depth), depth > reach ? reach : 0)));
  },
};

const wedge: Formation = {
  arrange(radii, frontage) {
    // A triangle of the discs' area, as wide as it is deep unless the drag says otherwise.
    const flare = frontage === undefined ? 1 : Math.max(0.5, (frontage * frontage) / (2 * areaOf(radii)));
    const ranks = ranksOf(radii, (depth) => (depth > radii[0] ? flare * depth + radii[0] : 0));
    // A lone straggler would blunt the base, so it joins the rank before.
    if (ranks.length > 2 && ranks[ranks.length - 1].length === 1) ranks[ranks.length - 2].push(...(ranks.pop() ?? []));
    return standInRanks(ranks, ranks.length > 1 ? widthOf(ranks[ranks.length - 2]) + 2 * radii[0] : 0);
  },
};

const ring: Formation = {
  arrange(radii, frontage) {
    // A chord is shorter than its arc, which tells in a small ring.
    const least = widthOf(radii) / (2 * PI) + radii[radii.length - 1] / radii.length;
    const radius = Fixed.fromRaw(Math.max(least, (frontage ?? 0) / 2));
    return sharesOf(radii).map((share) => Vec2.scale(Vec2.fromAngle(Angle.fromRaw(share * 0x10000)), radius));
  },
};

const box: Formation = {
  arrange(radii, frontage) {
    const widest = 2 * radii[radii.length - 1];
    // Discs on either side of a corner are nearer than their distance along the outline.
    const half = (radii.length % 4 === 0 && widest === 2 * radii[0] ? 0.5 : 0.6) * widthOf(radii);
    const width = Math.max(widest, frontage ?? half / 2);
    const depth = Math.max(widest, half - width);
    return sharesOf(radii).map((share) => {
      const along = share * 2 * (width + depth);
      const leg = (from: number, length: number): number => Math.min(length, Math.max(0, along - from));
      return point(leg(2 * width + depth, depth) - leg(width, depth), leg(0, width) - leg(width + depth, width));
    });
  },
};

/** The shapes that an order can name. The game's choice is the shape of an order that names none. */
export const formationSeam: Seam<Formation> = defineSeam({ id: 'core.formation', standard: 'blob', fallback: blob });

export const standardFormations: readonly SeamChoice<Formation>[] = Object.entries({
  blob,
  box,
  grid,
  ring,
  square,
  wedge,
}).map(([id, formation]) => formationSeam.choice(id, formation));
