import { Level } from '@drumline/core/level';

/** A cell, as x and y. */
export type Cell = readonly [x: number, y: number];

/** Whole numbers below a bound, the same on every run. */
export function seededRandom(seed: number): (below: number) => number {
  let state = seed;
  return (below: number): number => {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0;
    return Math.floor((state / 2 ** 32) * below);
  };
}

function painted(side: number, draw: (paint: (wall: number, ...box: number[]) => void) => void): Level {
  const walls = new Uint8Array(side * side);
  draw((wall, left, top, across, down) => {
    for (let y = top; y < Math.min(top + down, side); y++) {
      walls.fill(wall, y * side + Math.min(left, side), y * side + Math.min(left + across, side));
    }
  });
  return new Level({ width: side, height: side, walls });
}

/** Country with buildings, lakes and walls up to 160 cells long, which block about a sixth of it. */
export function countryside(side: number): Level {
  const random = seededRandom(1);
  return painted(side, (paint) => {
    const scatter = (cellsEach: number, size: () => number[]): void => {
      for (let left = (side * side) / cellsEach; left > 0; left--) paint(1, random(side), random(side), ...size());
    };
    scatter(800, () => [3 + random(10), 3 + random(10)]);
    scatter(25_000, () => [20 + random(50), 20 + random(50)]);
    scatter(8000, () => (random(2) ? [40 + random(120), 2] : [2, 40 + random(120)]));
  });
}

/** Rooms of 32 cells. Four walls in five have a door, from 1 to 4 cells wide. */
export function rooms(side: number): Level {
  const random = seededRandom(2);
  const room = 32;
  return painted(side, (paint) => {
    for (let x = 0; x < side; x += room) {
      for (let y = 0; y < side; y += room) {
        paint(1, x, y, 1, room);
        paint(1, x, y, room, 1);
        if (random(5) > 0) paint(0, x, y + 1 + random(room - 5), 1, 1 + random(4));
        if (random(5) > 0) paint(0, x + 1 + random(room - 5), y, 1 + random(4), 1);
      }
    }
  });
}

/** Pairs of cells from all over a map, of those that `connects` accepts. */
export function randomTrips(level: Level, count: number, connects: (from: Cell, to: Cell) => boolean): [Cell, Cell][] {
  const random = seededRandom(3);
  const trips: [Cell, Cell][] = [];
  while (trips.length < count) {
    const [from, to] = [0, 1].map((): Cell => [random(level.width), random(level.height)]);
    if (connects(from, to)) trips.push([from, to]);
  }
  return trips;
}
