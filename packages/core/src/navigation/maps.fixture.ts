// Generated maps, and an account of them that shares no code with navigation.
import { Level } from '../level/level.js';

export function seeded(seed: number) {
  let state = Math.imul(seed + 1, 0x9e3779b1) | 1;
  return (below: number) => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return (state >>> 1) % below;
  };
}

/** Scattered cells, blocks, slanted walls, rooms or a maze, by seed. */
export function generatedLevel(seed: number, width = 70, height = 53, costly = false): Level {
  const random = seeded(seed);
  const walls = new Uint8Array(width * height);
  const terrain = new Uint8Array(width * height);
  const paint = (cells: Uint8Array, value: number, left: number, top: number, across: number, down: number) => {
    for (let y = Math.max(top, 0); y < Math.min(top + down, height); y++) {
      for (let x = Math.max(left, 0); x < Math.min(left + across, width); x++) cells[y * width + x] = value;
    }
  };
  const times = (count: number, act: () => void) => Array.from({ length: count }, act);
  const area = width * height;
  const kinds = [
    () => times(area / (4 + random(40)), () => paint(walls, 1, random(width), random(height), 1, 1)),
    () => times(area / 130, () => paint(walls, 1, random(width), random(height), 1 + random(12), 1 + random(12))),
    () =>
      times(area / 250, () => {
        const [x, y, dx, dy] = [random(width), random(height), random(5) - 2, random(5) - 2];
        for (let step = random(40); step > 0; step--)
          paint(walls, 1, x + ((step * dx) >> 1), y + ((step * dy) >> 1), 1, 1);
      }),
    () => {
      const pitch = 6 + random(14);
      for (let x = pitch; x < width; x += pitch) paint(walls, 1, x, 0, 1, height);
      for (let y = pitch; y < height; y += pitch) paint(walls, 1, 0, y, width, 1);
      for (let x = 0; x < width; x += pitch) {
        for (let y = 0; y < height; y += pitch) {
          paint(walls, 0, x, y + 1 + random(pitch - 4), 1, random(5));
          paint(walls, 0, x + 1 + random(pitch - 4), y, random(5), 1);
        }
      }
    },
    () => {
      const lane = 1 + random(3);
      walls.fill(1);
      const carve = (x: number, y: number) => {
        paint(walls, 0, x, y, lane, lane);
        for (let turn = 0, first = random(4); turn < 4; turn++) {
          const [dx, dy] = [
            [1, 0],
            [0, 1],
            [-1, 0],
            [0, -1],
          ][(first + turn) % 4];
          const [nextX, nextY] = [x + dx * (lane + 1), y + dy * (lane + 1)];
          if (nextX < 0 || nextY < 0 || nextX >= width || nextY >= height || !walls[nextY * width + nextX]) continue;
          paint(walls, 0, x + dx, y + dy, lane, lane);
          carve(nextX, nextY);
        }
      };
      carve(0, 0);
    },
  ];
  kinds[seed % kinds.length]();
  if (!costly) return new Level({ width, height, walls });
  times(area / 150, () => paint(terrain, 1 + random(2), random(width), random(height), 1 + random(16), 1 + random(16)));
  const terrainKinds = [{ name: 'grass' }, { name: 'mud', cost: 2.5 }, { name: 'swamp', cost: 9 }];
  return new Level({ width, height, walls, terrain, terrainKinds });
}

/** The vector from the nearest wall within `limit` to a point, or undefined. */
export function fromWall(level: Level, x: number, y: number, limit: number) {
  let nearest: { x: number; y: number; length: number } | undefined;
  for (let row = Math.floor(y - limit); row <= y + limit; row++) {
    for (let column = Math.floor(x - limit); column <= x + limit; column++) {
      if (!level.isBlocked(column, row)) continue;
      const across = x - Math.min(Math.max(x, column), column + 1);
      const down = y - Math.min(Math.max(y, row), row + 1);
      const length = Math.hypot(across, down);
      if (length < (nearest?.length ?? limit)) nearest = { x: across, y: down, length };
    }
  }
  return nearest;
}

/** The cost of the cheapest 8-connected way to a goal, on the half-cell points where a disc fits. */
export function latticeCosts(level: Level, radius: number, goal: readonly number[]) {
  const stride = 2 * level.width + 1;
  const place = (point: number): [number, number] => [(point % stride) / 2, Math.floor(point / stride) / 2];
  const size = stride * (2 * level.height + 1);
  const holds = Uint8Array.from({ length: size }, (_, point) =>
    Number(!fromWall(level, ...place(point), radius - 0.01)),
  );
  const costs = new Float64Array(size).fill(Infinity);
  const queue = [2 * goal[1] * stride + 2 * goal[0]].filter((point) => holds[point]);
  costs[queue[0]] = 0;
  for (const point of queue) {
    const weight = level.terrainKinds[level.terrain[level.cellAt(...place(point))]].cost;
    for (const step of [1, stride - 1, stride, stride + 1]) {
      const cost = costs[point] + weight * (step === 1 || step === stride ? 0.5 : Math.SQRT1_2);
      for (const next of [point - step, point + step]) {
        if (!holds[next] || cost > costs[next] - 1e-9) continue;
        costs[next] = cost;
        queue.push(next);
      }
    }
  }
  return (x: number, y: number) => costs[2 * y * stride + 2 * x];
}

/** A half-cell point where a disc fits, if one turns up. */
export function freePoint(level: Level, radius: number, random: (below: number) => number) {
  for (let trial = 0; trial < 300; trial++) {
    const [x, y] = [random(2 * level.width) / 2, random(2 * level.height) / 2];
    if (!fromWall(level, x, y, radius)) return [x, y] as const;
  }
  return undefined;
}

/** A disc that goes where it is told and slides along walls. */
export class Walker {
  walked = 0;
  cost = 0;
  /** The furthest that a wall has had to push it. */
  deepest = 0;

  constructor(
    public level: Level,
    readonly radius: number,
    public x: number,
    public y: number,
  ) {}

  step(dirX: number, dirY: number, length: number) {
    const { x, y, level } = this;
    this.x += dirX * length;
    this.y += dirY * length;
    for (let push = 0; push < 3; push++) {
      const wall = fromWall(level, this.x, this.y, this.radius);
      if (!wall) break;
      this.deepest = Math.max(this.deepest, this.radius - wall.length);
      this.x += wall.x * (this.radius / wall.length - 1);
      this.y += wall.y * (this.radius / wall.length - 1);
    }
    const moved = Math.hypot(this.x - x, this.y - y);
    this.walked += moved;
    this.cost += moved * level.terrainKinds[level.terrain[level.cellAt(x, y)]].cost;
  }
}
