// @kernel
import type { Vec2 } from '../../math/vec2.js';

const LARGEST_POLISHED = 256;
const MOST_PASSES = 8;

function spreadOf(points: readonly Vec2[], indexes: readonly number[], axis: 'x' | 'y'): number {
  let [least, most] = [Infinity, -Infinity];
  for (const index of indexes) {
    least = Math.min(least, points[index][axis]);
    most = Math.max(most, points[index][axis]);
  }
  return most - least;
}

/** Halves both sets along their longer axis, again and again, so that left goes to left and front to front. */
function pairByHalves(
  from: readonly Vec2[],
  to: readonly Vec2[],
  ours: number[],
  theirs: number[],
  goals: number[],
): void {
  if (ours.length === 1) goals[ours[0]] = theirs[0];
  if (ours.length <= 1) return;
  const spread = (axis: 'x' | 'y'): number => spreadOf(from, ours, axis) * spreadOf(to, theirs, axis);
  const [axis, other] = spread('x') >= spread('y') ? (['x', 'y'] as const) : (['y', 'x'] as const);
  const along =
    (points: readonly Vec2[]) =>
    (a: number, b: number): number =>
      points[a][axis] - points[b][axis] || points[a][other] - points[b][other] || a - b;
  const half = ours.sort(along(from)).length >> 1;
  theirs.sort(along(to));
  pairByHalves(from, to, ours.slice(0, half), theirs.slice(0, half), goals);
  pairByHalves(from, to, ours.slice(half), theirs.slice(half), goals);
}

// Two who set out together can meet only if swapping their goals would lessen the sum of their squared distances.
function uncross(from: readonly Vec2[], to: readonly Vec2[], goals: number[]): boolean {
  let swapped = false;
  for (let a = 0; a < goals.length; a++) {
    for (let b = a + 1; b < goals.length; b++) {
      const [ours, theirs] = [to[goals[a]], to[goals[b]]];
      if ((from[a].x - from[b].x) * (ours.x - theirs.x) + (from[a].y - from[b].y) * (ours.y - theirs.y) >= 0) continue;
      [goals[a], goals[b]] = [goals[b], goals[a]];
      swapped = true;
    }
  }
  return swapped;
}

/** The goals in an order in which the paths to them seldom cross: one for each start. */
export function matchGoals(from: readonly Vec2[], to: readonly Vec2[]): Vec2[] {
  const goals = from.map((_, index) => index);
  pairByHalves(from, to, [...goals], [...goals], goals);
  let passes = from.length <= LARGEST_POLISHED ? MOST_PASSES : 0;
  while (passes > 0 && uncross(from, to, goals)) passes--;
  return goals.map((goal) => to[goal]);
}
