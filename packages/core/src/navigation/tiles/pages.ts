import { Bounds, xOf, yOf } from '../ground/cells.js';
import { IntMap } from '../int-map.js';
import { doubled } from '../min-heap.js';
import { TILE, TILE_SHIFT } from './window.js';

/** The words that a cell has. */
export const RECORD = 4;

const PAGE = RECORD * TILE * TILE;

/** A record for each cell of some tiles. A tile gets a zeroed page of them when it is first asked about. */
export class Pages {
  records: Int32Array = new Int32Array(PAGE);
  /** Holds a cell of each tile that has a page. */
  readonly bounds = new Bounds();
  readonly #pageOf = new IntMap();

  get count(): number {
    return this.#pageOf.size;
  }

  /** Where a cell's record starts, or a negative number if its tile has no page. */
  find(x: number, y: number): number {
    const page = this.#pageOf.get(keyOf(x, y));
    return page < 0 ? -1 : page + RECORD * (((y & (TILE - 1)) << TILE_SHIFT) + (x & (TILE - 1)));
  }

  /** Where a packed cell's record starts. It may replace `records`. */
  open(cell: number): number {
    const x = xOf(cell);
    const y = yOf(cell);
    if (this.find(x, y) < 0) {
      const page = PAGE * this.count;
      if (page === this.records.length) this.records = doubled(this.records);
      this.records.fill(0, page, page + PAGE);
      this.#pageOf.set(keyOf(x, y), page);
      this.bounds.include(x, y);
    }
    return this.find(x, y);
  }

  clear(): void {
    this.#pageOf.clear();
    this.bounds.clear();
  }

  /** Clears, and gives the memory back too. */
  trim(): void {
    this.clear();
    this.records = new Int32Array(PAGE);
  }
}

// Cells left of or above the map get keys that no tile has.
function keyOf(x: number, y: number): number {
  return (((y >> TILE_SHIFT) & 0xfff) << 12) | ((x >> TILE_SHIFT) & 0xfff);
}
