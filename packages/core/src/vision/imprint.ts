// @kernel
import { SCALE } from '../math/exact.js';
import { QUARTER_TURN, sine } from '../math/trigonometry.js';
import type { ReadonlyColumn } from '../state/inferred-types.js';
import type { CellBox } from './skyline.js';

// A placed footprint as a list holds it, with its fields in sorted order.
export const HALF_X = 0;
export const HALF_Y = 1;
export const HEADING = 2;
export const POSITION_X = 3;
export const POSITION_Y = 4;
export const RADIUS = 5;
export const SHAPE = 6;
export const FOOTPRINT_WORDS = 7;

/** The fog cells that a placed footprint overlaps, and always the one under its centre. Made once and reused. */
export class Imprint implements CellBox {
  /** The box round them, within the grid. It is empty for a footprint outside. */
  left = 0;
  top = 0;
  right = -1;
  bottom = -1;
  // In fog cells. A circle has a radius and no half sizes; a box, the other way round.
  private x = 0.5;
  private y = 0.5;
  private radius = 0.5;
  private halfX = 0.5;
  private halfY = 0.5;
  private cos = 0.5;
  private sin = 0.5;

  constructor(
    private readonly width: number,
    private readonly height: number,
    private readonly cellSize: number,
  ) {}

  set(words: ReadonlyColumn, at: number): this {
    const unit = SCALE * this.cellSize;
    const isBox = words[at + SHAPE] !== 0;
    this.x = words[at + POSITION_X] / unit;
    this.y = words[at + POSITION_Y] / unit;
    this.radius = isBox ? 0 : words[at + RADIUS] / unit;
    this.halfX = isBox ? Math.abs(words[at + HALF_X]) / unit : 0;
    this.halfY = isBox ? Math.abs(words[at + HALF_Y]) / unit : 0;
    this.cos = isBox ? sine(words[at + HEADING] + QUARTER_TURN) / SCALE : 1;
    this.sin = isBox ? sine(words[at + HEADING]) / SCALE : 0;
    const reachX = this.radius + Math.abs(this.cos) * this.halfX + Math.abs(this.sin) * this.halfY;
    const reachY = this.radius + Math.abs(this.sin) * this.halfX + Math.abs(this.cos) * this.halfY;
    this.left = Math.max(0, Math.floor(this.x - reachX)) | 0;
    this.top = Math.max(0, Math.floor(this.y - reachY)) | 0;
    this.right = Math.min(this.width - 1, Math.max(Math.floor(this.x), Math.ceil(this.x + reachX) - 1)) | 0;
    this.bottom = Math.min(this.height - 1, Math.max(Math.floor(this.y), Math.ceil(this.y + reachY) - 1)) | 0;
    return this;
  }

  holds(x: number, y: number): boolean {
    if (x < this.left || x > this.right || y < this.top || y > this.bottom) return false;
    const dx = x + 0.5 - this.x;
    const dy = y + 0.5 - this.y;
    if (this.radius > 0) {
      const gapX = Math.max(0, Math.abs(dx) - 0.5);
      const gapY = Math.max(0, Math.abs(dy) - 0.5);
      return gapX * gapX + gapY * gapY < this.radius * this.radius;
    }
    if (x === Math.floor(this.x) && y === Math.floor(this.y)) return true;
    const { cos, sin } = this;
    const halfCell = (Math.abs(cos) + Math.abs(sin)) / 2;
    return (
      Math.abs(dx * cos + dy * sin) < this.halfX + halfCell && Math.abs(dy * cos - dx * sin) < this.halfY + halfCell
    );
  }
}
