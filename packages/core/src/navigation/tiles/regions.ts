import { clipped, grown, xOf, yOf, type CellBox } from '../ground/cells.js';
import { LINE_CELLS, ownIndex, type Tiling } from './tiling.js';
import { firstTile, TILE, TILE_SHIFT } from './window.js';

/** Which cells connect, kept as a label on each portal. Labels depend on history, so only compare them. */
export class Regions {
  readonly #tiling: Tiling;
  readonly #labels: Int32Array;
  readonly #stack: number[] = [];
  #lastLabel = 0;
  #stale = true;

  constructor(tiling: Tiling) {
    this.#tiling = tiling;
    this.#labels = new Int32Array(LINE_CELLS * tiling.shapes.length);
  }

  /** The label of a cell that has room to stand. */
  at(cell: number): number {
    const tile = this.#tiling.tileOf(cell);
    return this.of(tile, this.#tiling.shapes[tile].regions[ownIndex(cell)]);
  }

  /** The label of one of a tile's own regions. */
  of(tile: number, region: number): number {
    const shape = this.#tiling.shapes[tile];
    const portal = shape.firstPortals[region];
    if (portal < 0) return -(256 * tile + region);
    this.prepare();
    return this.#labels[this.#tiling.slotOf(this.#tiling.originOf(tile) + shape.portalOffsets[portal])];
  }

  prepare(): void {
    if (!this.#stale) return;
    this.#labels.fill(0);
    this.#lastLabel = 0;
    this.#label({ left: 0, top: 0, right: this.#tiling.columns, bottom: this.#tiling.rows });
    this.#stale = false;
  }

  /** Reshapes a box of tiles. If what surrounds them joins up as it did before, nothing further off is labelled again. */
  reshape(tiles: CellBox): void {
    const tiling = this.#tiling;
    if (this.#stale) return tiling.reshape(tiles);
    const around = clipped(grown(tiles, 1), tiling.columns, tiling.rows);
    const rim = this.#tiling.portalsIn(around).filter((cell) => onRim(cell, around, tiling));
    const labelsOnRim = (): number[] => rim.map((cell) => this.#labels[this.#tiling.slotOf(cell)]);
    const outer = labelsOnRim();
    this.#label(around);
    const before = labelsOnRim();
    tiling.reshape(tiles);
    this.#label(around);
    const after = labelsOnRim();
    this.#stale = before.some((label, at) => before.indexOf(label) !== after.indexOf(after[at]));
    const outerOf = new Map(after.map((label, at) => [label, outer[at]]));
    for (const slot of this.#tiling.portalsIn(around).map((cell) => this.#tiling.slotOf(cell))) {
      this.#labels[slot] = outerOf.get(this.#labels[slot]) ?? this.#labels[slot];
    }
  }

  /** Gives a new label to each set of portals that connect within a box of tiles. */
  #label(tiles: CellBox): void {
    const lastOld = this.#lastLabel;
    const stack = this.#stack;
    for (const start of this.#tiling.portalsIn(tiles)) {
      if (this.#labels[this.#tiling.slotOf(start)] > lastOld) continue;
      this.#labels[this.#tiling.slotOf(start)] = ++this.#lastLabel;
      for (let cell: number | undefined = start; cell !== undefined; cell = stack.pop()) this.#spread(cell, tiles);
    }
  }

  #spread(cell: number, { left, top, right, bottom }: CellBox): void {
    const tiling = this.#tiling;
    const lastRow = Math.min(yOf(cell) >> TILE_SHIFT, bottom - 1);
    const lastColumn = Math.min(xOf(cell) >> TILE_SHIFT, right - 1);
    for (let row = Math.max(firstTile(yOf(cell)), top); row <= lastRow; row++) {
      for (let column = Math.max(firstTile(xOf(cell)), left); column <= lastColumn; column++) {
        const { regions, portals, portalOffsets } = tiling.shapes[row * tiling.columns + column];
        const origin = tiling.originOf(row * tiling.columns + column);
        const region = regions[portals[portalOffsets.indexOf(cell - origin)]];
        for (let portal = 0; portal < portals.length; portal++) {
          const slot = this.#tiling.slotOf(origin + portalOffsets[portal]);
          if (regions[portals[portal]] !== region || this.#labels[slot] === this.#lastLabel) continue;
          this.#labels[slot] = this.#lastLabel;
          this.#stack.push(origin + portalOffsets[portal]);
        }
      }
    }
  }
}

/** Whether a cell is on a line that a box of tiles shares with a tile outside it. */
function onRim(cell: number, { left, top, right, bottom }: CellBox, { columns, rows }: Tiling): boolean {
  const x = xOf(cell) / TILE;
  const y = yOf(cell) / TILE;
  return (x === left && x > 0) || (y === top && y > 0) || (x === right && x < columns) || (y === bottom && y < rows);
}
