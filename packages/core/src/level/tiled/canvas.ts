import { DrumlineError } from '../../errors/drumline-error.js';
import type { LevelPoint, Region } from '../places.js';
import { regionHolds } from '../regions.js';

/** What a tile or an object does to the cells under it. Parts left out stay as they are. */
export interface Paint {
  wall?: number;
  terrain?: number;
  height?: number;
}

/** The most cell tests that the objects of one map may need. */
const MOST_WORK = 1 << 29;

/** The grids of a level, while the layers of a map are painted on them in order. */
export class Canvas {
  readonly walls: Uint8Array;
  readonly terrain: Uint8Array;
  readonly heights: Int16Array;
  /** 1 where any tile or painting object lies. */
  readonly covered: Uint8Array;
  private work = 0;

  constructor(
    readonly width: number,
    readonly height: number,
  ) {
    this.walls = new Uint8Array(width * height);
    this.terrain = new Uint8Array(width * height);
    this.heights = new Int16Array(width * height);
    this.covered = new Uint8Array(width * height);
  }

  paintCell(x: number, y: number, paint: Paint): void {
    if (x < 0 || y < 0 || x >= this.width || y >= this.height) return;
    const cell = y * this.width + x;
    this.covered[cell] = 1;
    if (paint.wall !== undefined) this.walls[cell] = paint.wall;
    if (paint.terrain !== undefined) this.terrain[cell] = paint.terrain;
    if (paint.height !== undefined) this.heights[cell] = paint.height;
  }

  /** Paints the cells whose centres an area holds; `corners` bound it. Returns whether there was any. */
  paintArea(area: Region, corners: readonly LevelPoint[], paint: Paint): boolean {
    const [left, right] = span(corners, 0, this.width);
    const [top, bottom] = span(corners, 1, this.height);
    this.spend(Math.max(0, right - left) * Math.max(0, bottom - top) * (area.shape === 'polygon' ? corners.length : 1));
    let painted = false;
    for (let y = top; y < bottom; y++) {
      for (let x = left; x < right; x++) {
        if (!regionHolds(area, x + 0.5, y + 0.5)) continue;
        this.paintCell(x, y, paint);
        painted = true;
      }
    }
    return painted;
  }

  /** Paints every cell that a line passes through, each sharing a side with the last, so that a wall has no gap. */
  paintLine(points: readonly LevelPoint[], paint: Paint): void {
    let [x, y] = points[0].map(Math.floor);
    this.paintCell(x, y, paint);
    for (let index = 1; index < points.length; index++) {
      const [[fromX, fromY], [toX, toY]] = [points[index - 1], points[index]];
      const [endX, endY] = [Math.floor(toX), Math.floor(toY)];
      this.spend(Math.abs(endX - x) + Math.abs(endY - y));
      while (x !== endX || y !== endY) {
        const acrossAt = x === endX ? Infinity : ((endX > x ? x + 1 : x) - fromX) / (toX - fromX);
        const downAt = y === endY ? Infinity : ((endY > y ? y + 1 : y) - fromY) / (toY - fromY);
        if (acrossAt <= downAt) x += endX > x ? 1 : -1;
        else y += endY > y ? 1 : -1;
        this.paintCell(x, y, paint);
      }
    }
  }

  private spend(work: number): void {
    this.work += work;
    if (this.work <= MOST_WORK) return;
    const problem = `the objects up to this one need over ${MOST_WORK} cell tests to paint.`;
    throw new DrumlineError('level-too-large', problem, 'Paint large areas with tiles.');
  }
}

function span(points: readonly LevelPoint[], axis: number, size: number): [number, number] {
  const least = points.reduce((found, point) => Math.min(found, point[axis]), Infinity);
  const most = points.reduce((found, point) => Math.max(found, point[axis]), -Infinity);
  return [Math.max(0, Math.floor(least)), Math.min(size, Math.ceil(most))];
}
