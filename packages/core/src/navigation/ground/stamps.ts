// @kernel
import type { Level } from '../../level/level.js';
import { SCALE } from '../../math/exact.js';
import { QUARTER_TURN, sine, TURN } from '../../math/trigonometry.js';
import { t } from '../../state/field-types.js';
import { Bounds, clipped, overlap, type CellBox } from './cells.js';
import type { NavGrid } from './grid.js';

/** A blocker as the grid has it: a disc if it has a radius, and otherwise a box. */
export const STAMP_FIELDS = t.struct({
  halfX: t.fixed(),
  halfY: t.fixed(),
  heading: t.angle(),
  layers: t.int(),
  owner: t.entity(),
  radius: t.fixed(),
  x: t.fixed(),
  y: t.fixed(),
});

/** Where each field is among a stamp's words. */
export const Stamp = { halfX: 0, halfY: 1, heading: 2, layers: 3, owner: 4, radius: 5, x: 6, y: 7, words: 8 } as const;

/** A shape must reach this far into a cell to block it, so that rounding never takes a row that it only touches. */
const GRAZE = SCALE / 256;
/** With more changes than this at once, one pass over them all is quicker. */
const MOST_BOXES = 64;

/** Cells that have changed, and whether any of them has opened. */
export interface GridChange extends CellBox {
  readonly opened: boolean;
}

/** Keeps a grid's `passable` equal to the level's, less a list of stamps. */
export class Stamper {
  #stamps = new Int32Array(0);

  constructor(
    readonly level: Level,
    readonly grid: NavGrid,
  ) {}

  /** Whether the first `length` of these words are the stamps that the grid has. */
  shows(words: Int32Array, length: number): boolean {
    if (length !== this.#stamps.length) return false;
    for (let at = 0; at < length; at++) if (words[at] !== this.#stamps[at]) return false;
    return true;
  }

  /** Redraws where the stamps differ from the last ones, and reports each change before it makes the next. */
  show(words: ArrayLike<number>, changed: (change: GridChange) => void): void {
    const old = this.#stamps;
    this.#stamps = Int32Array.from(words);
    const boxes = [...boxesOnlyIn(old, this.#stamps), ...boxesOnlyIn(this.#stamps, old)];
    for (const box of boxes.length > MOST_BOXES ? [around(boxes)] : boxes) {
      const change = this.#redraw(clipped(box, this.grid.width, this.grid.height));
      if (change) changed(change);
    }
  }

  #redraw(box: CellBox): GridChange | undefined {
    const { width, passable } = this.grid;
    const across = box.right - box.left;
    if (across <= 0 || box.bottom <= box.top) return undefined;
    const closed = new Uint8Array(across * (box.bottom - box.top));
    for (let at = 0; at < this.#stamps.length; at += Stamp.words) draw(this.#stamps, at, box, closed);
    const bounds = new Bounds();
    let opened = false;
    for (let y = box.top, at = 0; y < box.bottom; y++) {
      for (let x = box.left, cell = y * width + x; x < box.right; x++, cell++) {
        const layers = this.level.passable[cell] & ~closed[at++];
        if (layers === passable[cell]) continue;
        opened ||= (layers & ~passable[cell]) !== 0;
        passable[cell] = layers;
        bounds.include(x, y);
      }
    }
    return bounds.left < bounds.right ? { ...bounds, opened } : undefined;
  }
}

function boxesOnlyIn(stamps: Int32Array, others: Int32Array): CellBox[] {
  const otherOf = new Map<number, number>();
  for (let at = 0; at < others.length; at += Stamp.words) otherOf.set(others[at + Stamp.owner], at);
  const boxes: CellBox[] = [];
  for (let at = 0; at < stamps.length; at += Stamp.words) {
    const other = otherOf.get(stamps[at + Stamp.owner]) ?? -1;
    let same = other >= 0;
    for (let word = 0; same && word < Stamp.words; word++) same = stamps[at + word] === others[other + word];
    if (!same) boxes.push(boxOf(stamps, at));
  }
  return boxes;
}

function around(boxes: readonly CellBox[]): CellBox {
  const bounds = new Bounds();
  for (const { left, top, right, bottom } of boxes) {
    bounds.include(left, top);
    bounds.include(right - 1, bottom - 1);
  }
  return bounds;
}

function boxOf(stamps: Int32Array, at: number): CellBox {
  const cos = Math.abs(cosine(stamps[at + Stamp.heading]));
  const sin = Math.abs(sine(stamps[at + Stamp.heading]));
  const across = stamps[at + Stamp.radius] + (stamps[at + Stamp.halfX] * cos + stamps[at + Stamp.halfY] * sin) / SCALE;
  const down = stamps[at + Stamp.radius] + (stamps[at + Stamp.halfX] * sin + stamps[at + Stamp.halfY] * cos) / SCALE;
  return {
    left: Math.floor((stamps[at + Stamp.x] - across + GRAZE) / SCALE),
    top: Math.floor((stamps[at + Stamp.y] - down + GRAZE) / SCALE),
    right: Math.ceil((stamps[at + Stamp.x] + across - GRAZE) / SCALE),
    bottom: Math.ceil((stamps[at + Stamp.y] + down - GRAZE) / SCALE),
  };
}

/** Adds a stamp's layers to the cells of `box` that it overlaps. */
function draw(stamps: Int32Array, at: number, box: CellBox, closed: Uint8Array): void {
  const own = boxOf(stamps, at);
  if (!overlap(own, box)) return;
  for (let y = Math.max(own.top, box.top); y < Math.min(own.bottom, box.bottom); y++) {
    for (let x = Math.max(own.left, box.left); x < Math.min(own.right, box.right); x++) {
      if (!covers(stamps, at, (x + 0.5) * SCALE - stamps[at + Stamp.x], (y + 0.5) * SCALE - stamps[at + Stamp.y]))
        continue;
      closed[(y - box.top) * (box.right - box.left) + x - box.left] |= stamps[at + Stamp.layers];
    }
  }
}

/** Whether a stamp overlaps a cell within its box, whose centre is at (x, y) from its own. */
function covers(stamps: Int32Array, at: number, x: number, y: number): boolean {
  const radius = stamps[at + Stamp.radius];
  if (radius > 0) {
    const across = Math.max(Math.abs(x) - SCALE / 2, 0);
    const down = Math.max(Math.abs(y) - SCALE / 2, 0);
    return Math.sqrt(across * across + down * down) < radius - GRAZE;
  }
  const cos = cosine(stamps[at + Stamp.heading]);
  const sin = sine(stamps[at + Stamp.heading]);
  const cell = (Math.abs(cos) + Math.abs(sin)) / 2 - GRAZE;
  const withinLength = Math.abs(x * cos + y * sin) / SCALE < stamps[at + Stamp.halfX] + cell;
  return withinLength && Math.abs(y * cos - x * sin) / SCALE < stamps[at + Stamp.halfY] + cell;
}

function cosine(angle: number): number {
  return sine((angle + QUARTER_TURN) & (TURN - 1));
}
