import type { Level } from '../level/level.js';
import { AgentLayer } from '../level/terrain.js';
import { FAR, WAY_X, WAY_Y } from './ground/cells.js';
import { MinHeap } from './min-heap.js';

const ROOT_TWO = Math.sqrt(2);
/** Heap keys are estimates in 256ths of a cell. The search drains the goal's key, so their rounding never shows. */
const KEY_SCALE = 256;
const EVERY_WAY = 255;

// A cell is 32 bytes, so that a visit waits for memory once: eight 16-bit jumps, a 64-bit length and two 32-bit marks.
const LENGTH = 2;
/** The search in which the length was set. */
const STAMP = 6;
/** The directions still to be tried, as bits. */
const UNTRIED = 7;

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
  readonly #marks: Int32Array;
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
    this.#jumps = new Int16Array(16 * cells);
    this.#lengths = new Float64Array(this.#jumps.buffer);
    this.#marks = new Int32Array(this.#jumps.buffer);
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
    this.#improves(start, 0);
    this.#marks[8 * start + UNTRIED] = EVERY_WAY;
    open.push(0, start);
    const found = (): boolean => this.#marks[8 * goal + STAMP] === this.#stamp;
    while (open.size > 0 && (!found() || open.least <= this.#lengths[4 * goal + LENGTH] * KEY_SCALE)) {
      this.#expand(open.pop());
    }
    return this.#lengths[4 * goal + LENGTH];
  }

  #cellAt(x: number, y: number): number {
    return (Math.floor(y) + 1) * this.#stride + Math.floor(x) + 1;
  }

  #expand(cell: number): void {
    const x = cell % this.#stride;
    const y = (cell / this.#stride) | 0;
    const untried = this.#marks[8 * cell + UNTRIED];
    this.#marks[8 * cell + UNTRIED] = 0;
    for (let ways = untried; ways !== 0; ways &= ways - 1) {
      const way = 31 - Math.clz32(ways & -ways);
      if (way & 1) this.#goDiagonally(cell, x, y, way);
      else this.#goStraight(cell, x, y, way, this.#lengths[4 * cell + LENGTH]);
    }
  }

  // The stops along a diagonal only branch, so they need no turn in the heap.
  #goDiagonally(cell: number, x: number, y: number, way: number): void {
    let length = this.#lengths[4 * cell + LENGTH];
    for (let steps = this.#stepsFrom(cell, x, y, way); steps > 0; steps = this.#stepsFrom(cell, x, y, way)) {
      cell += steps * this.#offsets[way];
      x += steps * WAY_X[way];
      y += steps * WAY_Y[way];
      length += steps * ROOT_TWO;
      if (!this.#improves(cell, length)) return;
      this.#marks[8 * cell + UNTRIED] = 0;
      this.#goStraight(cell, x, y, way - 1, length);
      this.#goStraight(cell, x, y, (way + 1) & 7, length);
    }
  }

  #goStraight(cell: number, x: number, y: number, way: number, length: number): void {
    const steps = this.#stepsFrom(cell, x, y, way);
    const next = cell + steps * this.#offsets[way];
    if (steps <= 0 || !this.#improves(next, length + steps)) return;
    this.#marks[8 * next + UNTRIED] = (1 << way) | this.#turnsAt(next, way, 1) | this.#turnsAt(next, way, 7);
    const across = Math.abs(this.#goalX - x - steps * WAY_X[way]);
    const down = Math.abs(this.#goalY - y - steps * WAY_Y[way]);
    const estimate = length + steps + Math.max(across, down) + (ROOT_TWO - 1) * Math.min(across, down);
    this.#open.push(Math.min(estimate * KEY_SCALE, FAR) | 0, next);
  }

  /** The steps in a direction to the next cell worth a stop. Not positive if there is none. */
  #stepsFrom(cell: number, x: number, y: number, way: number): number {
    const jump = this.#jumps[16 * cell + way];
    const toGoal = stepsToMeet(way, this.#goalX - x, this.#goalY - y);
    return toGoal > 0 && toGoal <= Math.abs(jump) ? toGoal : jump;
  }

  /** Records a length if it is the cell's least so far. */
  #improves(cell: number, length: number): boolean {
    if (this.#marks[8 * cell + STAMP] === this.#stamp && length > this.#lengths[4 * cell + LENGTH] - 1e-7) return false;
    this.#marks[8 * cell + STAMP] = this.#stamp;
    this.#lengths[4 * cell + LENGTH] = length;
    return true;
  }

  /** The two directions that open on one side of a straight way where a wall ends. `turn` is 1 for right, 7 for left. */
  #turnsAt(cell: number, way: number, turn: number): number {
    const side = (way + 2 * turn) & 7;
    const opens = this.#jumps[16 * cell + side] !== 0 && this.#jumps[16 * cell + ((way + 3 * turn) & 7)] === 0;
    return opens ? (1 << side) | (1 << ((way + turn) & 7)) : 0;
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
      if (way & 1 && (jumps[16 * cell + left] === 0 || jumps[16 * cell + right] === 0)) continue;
      const stops =
        way & 1
          ? jumps[16 * next + left] > 0 || jumps[16 * next + right] > 0
          : this.#opensAt(next, way, (way + 2) & 7) || this.#opensAt(next, way, (way + 6) & 7);
      const beyond = jumps[16 * next + way];
      jumps[16 * cell + way] = stops ? 1 : beyond > 0 ? beyond + 1 : beyond - 1;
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
