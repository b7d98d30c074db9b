import type { Level } from '../level/level.js';
import { AgentLayer } from '../level/terrain.js';
import { FAR, WAY_X, WAY_Y } from './ground/cells.js';
import { MinHeap } from './min-heap.js';

const ROOT_TWO = Math.sqrt(2);
/** Heap keys are estimates in 256ths of a cell. The search drains the goal's key, so their rounding never shows. */
const KEY_SCALE = 256;
const EVERY_WAY = 255;

/**
 * Exact shortest 8-connected routes that cut no corner, on a level's bare cells, by jump point search with the jumps
 * worked out beforehand. It is for tools and analysis: it knows nothing of radius, terrain cost or blockers.
 */
export class JumpSearch {
  readonly #level: Level;
  readonly #stride: number;
  readonly #offsets: Int32Array;
  /** With a border of walls: 0 for a wall, else a number that connected cells share. */
  readonly #islands: Int32Array;
  /** For each cell and direction, the steps to the next jump point, or else minus the steps before a wall. */
  readonly #jumps: Int16Array;
  readonly #lengths: Float64Array;
  /** The search in which a cell's length was set. */
  readonly #stamps: Int32Array;
  /** The directions still to be tried from a cell, as bits. */
  readonly #untried: Uint8Array;
  readonly #open = new MinHeap();
  #stamp = 0;
  #goalX = 0;
  #goalY = 0;

  constructor(level: Level, layers: number = AgentLayer.ground) {
    const stride = level.width + 2;
    const cells = stride * (level.height + 2);
    this.#level = level;
    this.#stride = stride;
    this.#offsets = Int32Array.from(WAY_X, (x, way) => x + WAY_Y[way] * stride);
    this.#islands = new Int32Array(cells);
    this.#jumps = new Int16Array(8 * cells);
    this.#lengths = new Float64Array(cells);
    this.#stamps = new Int32Array(cells);
    this.#untried = new Uint8Array(cells);
    this.#findIslands(layers);
    for (const way of [0, 2, 4, 6, 1, 3, 5, 7]) this.#findJumps(way);
  }

  /** The length in cells of the shortest route between two cells, or undefined if there is none. */
  length(startX: number, startY: number, goalX: number, goalY: number): number | undefined {
    if (this.#level.cellAt(startX, startY) < 0 || this.#level.cellAt(goalX, goalY) < 0) return undefined;
    const start = this.#cellAt(startX, startY);
    const goal = this.#cellAt(goalX, goalY);
    if (this.#islands[start] === 0 || this.#islands[start] !== this.#islands[goal]) return undefined;
    const open = this.#open;
    this.#goalX = goal % this.#stride;
    this.#goalY = (goal / this.#stride) | 0;
    this.#stamp++;
    open.size = 0;
    this.#reach(start, 0, EVERY_WAY);
    while (open.size > 0 && (this.#stamps[goal] !== this.#stamp || open.least <= this.#lengths[goal] * KEY_SCALE)) {
      this.#expand(open.pop());
    }
    return this.#lengths[goal];
  }

  #cellAt(x: number, y: number): number {
    return (Math.floor(y) + 1) * this.#stride + Math.floor(x) + 1;
  }

  #expand(cell: number): void {
    const toGoalX = this.#goalX - (cell % this.#stride);
    const toGoalY = this.#goalY - ((cell / this.#stride) | 0);
    const untried = this.#untried[cell];
    this.#untried[cell] = 0;
    for (let way = 0; untried >> way !== 0; way++) {
      if ((untried & (1 << way)) === 0) continue;
      const jump = this.#jumps[8 * cell + way];
      const toGoal = stepsToMeet(way, toGoalX, toGoalY);
      const steps = toGoal > 0 && toGoal <= Math.abs(jump) ? toGoal : jump;
      if (steps <= 0) continue;
      const next = cell + steps * this.#offsets[way];
      this.#reach(next, this.#lengths[cell] + (way & 1 ? steps * ROOT_TWO : steps), this.#waysOnFrom(next, way));
    }
  }

  #reach(cell: number, length: number, ways: number): void {
    if (this.#stamps[cell] === this.#stamp && length > this.#lengths[cell] - 1e-7) return;
    this.#stamps[cell] = this.#stamp;
    this.#lengths[cell] = length;
    this.#untried[cell] = ways;
    const across = Math.abs(this.#goalX - (cell % this.#stride));
    const down = Math.abs(this.#goalY - ((cell / this.#stride) | 0));
    const estimate = length + Math.max(across, down) + (ROOT_TWO - 1) * Math.min(across, down);
    this.#open.push(Math.min(estimate * KEY_SCALE, FAR) | 0, cell);
  }

  /** The directions in which a shortest route can go on from a cell that it entered in one. */
  #waysOnFrom(cell: number, way: number): number {
    const left = 1 << ((way + 7) & 7);
    const right = 1 << ((way + 1) & 7);
    if (way & 1) return left | (1 << way) | right;
    const leftward = this.#opensAt(cell, way, (way + 6) & 7) ? left | (1 << ((way + 6) & 7)) : 0;
    const rightward = this.#opensAt(cell, way, (way + 2) & 7) ? right | (1 << ((way + 2) & 7)) : 0;
    return leftward | (1 << way) | rightward;
  }

  /** Whether a wall on one side of a straight way ends at a cell. */
  #opensAt(cell: number, way: number, side: number): boolean {
    const beside = cell + this.#offsets[side];
    return this.#islands[beside] !== 0 && this.#islands[beside - this.#offsets[way]] === 0;
  }

  #findIslands(layers: number): void {
    const { width, height, passable } = this.#level;
    const islands = this.#islands;
    for (let y = 0; y < height; y++) {
      for (let x = 0; x < width; x++) if (passable[y * width + x] & layers) islands[this.#cellAt(x, y)] = -1;
    }
    const stack: number[] = [];
    for (let start = 0; start < islands.length; start++) {
      if (islands[start] >= 0) continue;
      islands[start] = start;
      for (let cell: number | undefined = start; cell !== undefined; cell = stack.pop()) {
        for (let way = 0; way < 8; way += 2) {
          if (islands[cell + this.#offsets[way]] >= 0) continue;
          islands[cell + this.#offsets[way]] = start;
          stack.push(cell + this.#offsets[way]);
        }
      }
    }
  }

  // Cells are taken against the direction, so that the one ahead is always done. Diagonals need the straights first.
  #findJumps(way: number): void {
    const islands = this.#islands;
    const jumps = this.#jumps;
    const ahead = this.#offsets[way];
    const [left, right] = [(way + 7) & 7, (way + 1) & 7];
    const step = ahead > 0 ? -1 : 1;
    for (let cell = ahead > 0 ? islands.length - 1 : 0; cell >= 0 && cell < islands.length; cell += step) {
      const next = cell + ahead;
      if (islands[cell] === 0 || islands[next] === 0) continue;
      if (way & 1 && (jumps[8 * cell + left] === 0 || jumps[8 * cell + right] === 0)) continue;
      const stops =
        way & 1
          ? jumps[8 * next + left] > 0 || jumps[8 * next + right] > 0
          : this.#opensAt(next, way, (way + 2) & 7) || this.#opensAt(next, way, (way + 6) & 7);
      const beyond = jumps[8 * next + way];
      jumps[8 * cell + way] = stops ? 1 : beyond > 0 ? beyond + 1 : beyond - 1;
    }
  }
}

/** The steps in a direction to the goal, or for a diagonal to its row or column. Not positive if it never gets there. */
function stepsToMeet(way: number, toGoalX: number, toGoalY: number): number {
  const across = toGoalX * WAY_X[way];
  const down = toGoalY * WAY_Y[way];
  if (way & 1) return Math.min(across, down);
  return (WAY_X[way] === 0 ? toGoalX : toGoalY) === 0 ? across + down : 0;
}
