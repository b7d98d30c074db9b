import { expect, it } from 'vitest';
import type { Level } from '../level/index.js';
import { JumpSearch } from './index.js';
import { generatedLevel, seeded } from './maps.fixture.js';

function lengthsTo(level: Level, goalX: number, goalY: number) {
  const lengths = new Array<number | undefined>(level.width * level.height);
  const queue = level.isBlocked(goalX, goalY) ? [] : [[goalX, goalY]];
  if (queue.length > 0) lengths[level.cellAt(goalX, goalY)] = 0;
  for (const [x, y] of queue) {
    for (let near = 0; near < 9; near++) {
      const [nextX, nextY] = [x + (near % 3) - 1, y + Math.floor(near / 3) - 1];
      if (level.isBlocked(nextX, nextY) || level.isBlocked(x, nextY) || level.isBlocked(nextX, y)) continue;
      const length = lengths[level.cellAt(x, y)]! + Math.hypot(nextX - x, nextY - y);
      if (length > (lengths[level.cellAt(nextX, nextY)] ?? Infinity) - 1e-9) continue;
      lengths[level.cellAt(nextX, nextY)] = length;
      queue.push([nextX, nextY]);
    }
  }
  return lengths;
}

it.each([0, 1, 2, 3, 4, 5, 10, 15])('finds the exact shortest length from every cell of map %i', (seed) => {
  const level = generatedLevel(seed, 45, 38);
  const search = new JumpSearch(level);
  const random = seeded(seed);
  for (let trial = 0; trial < 3; trial++) {
    const goal = [random(45), random(38)] as const;
    const found = Array.from(level.walls, (_, cell) => search.length(cell % 45, Math.floor(cell / 45), ...goal));
    const shown = (lengths: (number | undefined)[]) => Array.from(lengths, (length) => length?.toFixed(5)).join();
    expect(shown(found)).toBe(shown(lengthsTo(level, ...goal)));
  }
  expect(search.length(-1, 0, 1, 1)).toBeUndefined();
});
