import { FAR, pack, span, STEP, xOf, yOf } from '../ground/cells.js';
import { Patches, type Patch } from './patches.js';
import type { PortalSearch } from './portal-search.js';
import type { TileShape } from './shape.js';
import { ownIndex, type Tiling } from './tiling.js';
import { local, localX, localY, TILE, WAY_OFFSET, WINDOW } from './window.js';

/**
 * Works out one region of one tile of a field, with no need of the other tiles of that field. The ring of cells around
 * the tile is pinned to what each costs through the portals of the tiles that cover it. A tile's own solution is never
 * dearer than what its neighbours assumed of it, so cost falls with every step, across tiles too, and no way loops.
 */
export class TileSolver {
  readonly patches = new Patches();
  readonly #ring = new Int32Array(4 * (TILE + 1));
  #ringSize = 0;
  readonly #covered = new Int32Array(4 * (TILE + 1));
  readonly #costs = new Int32Array(WINDOW);
  readonly #lengths = new Int32Array(WINDOW);

  solve(tiling: Tiling, search: PortalSearch, goal: number, tile: number, region: number): Patch {
    const shape = tiling.shapes[tile];
    const origin = tiling.originOf(tile);
    this.#findRing(shape, region);
    for (let down = -TILE; down <= TILE; down += TILE) {
      for (let across = -TILE; across <= TILE; across += TILE) {
        const x = xOf(origin) + across;
        const y = yOf(origin) + down;
        if (x < 0 || y < 0 || x >= tiling.grid.width || y >= tiling.grid.height) continue;
        this.#priceRing(tiling, search, goal, tiling.tileOf(pack(x, y)), across, down);
      }
    }
    for (let at = 0; at < this.#ringSize; at++) {
      const cell = this.#ring[at];
      this.patches.seed(cell, this.#costs[cell], this.#lengths[cell]);
    }
    this.#seedGoal(tiling, goal, tile, region);
    return this.patches.solve(shape, true);
  }

  #findRing(shape: TileShape, region: number): void {
    this.#ringSize = 0;
    for (let y = -1; y <= TILE; y++) {
      for (let x = -1; x <= TILE; x += y === -1 || y === TILE ? 1 : TILE + 1) {
        const cell = local(x, y);
        if (shape.regions[cell] !== region && !leadsTo(shape, region, cell)) continue;
        this.#ring[this.#ringSize++] = cell;
        this.#costs[cell] = FAR;
      }
    }
  }

  /** Lowers each ring cell that a tile covers to what it costs through that tile's portals. */
  #priceRing(tiling: Tiling, search: PortalSearch, goal: number, tile: number, across: number, down: number): void {
    const shape = tiling.shapes[tile];
    if (shape.plain && tile !== tiling.tileOf(goal)) return this.#priceAcrossPlain(tiling, search, tile, across, down);
    const { patches } = this;
    let patch: Patch | undefined;
    let solved = 0;
    for (let at = 0; at < this.#ringSize; at++) {
      const cell = this.#ring[at];
      if (!covers(across, down, cell)) continue;
      const there = local(localX(cell) - across, localY(cell) - down);
      if (patch === undefined || shape.regions[there] !== solved) {
        solved = shape.regions[there];
        patch = this.#throughPortals(tiling, search, goal, tile, solved);
      }
      if (patches.baseCost + patch.costs[there] >= this.#costs[cell]) continue;
      this.#costs[cell] = patches.baseCost + patch.costs[there];
      this.#lengths[cell] = patches.baseLength + patch.lengths[there];
    }
  }

  // Marching overstates these straight lines by a third of a step at most, which is less than cost falls with each step.
  #priceAcrossPlain(tiling: Tiling, search: PortalSearch, tile: number, across: number, down: number): void {
    const { portals, portalOffsets, weights } = tiling.shapes[tile];
    const covered = this.#covered;
    let count = 0;
    for (let at = 0; at < this.#ringSize; at++)
      if (covers(across, down, this.#ring[at])) covered[count++] = this.#ring[at];
    for (let portal = 0; portal < portals.length && count > 0; portal++) {
      const node = search.settle(tiling.originOf(tile) + portalOffsets[portal]);
      for (let at = 0; at < count; at++) {
        const cell = covered[at];
        const x = localX(cell) - across - xOf(portalOffsets[portal]);
        const y = localY(cell) - down - yOf(portalOffsets[portal]);
        const length = span(x * STEP, y * STEP);
        const cost = search.costOf(node) + ((length * weights[portals[portal]]) >> 3);
        if (cost >= this.#costs[cell]) continue;
        this.#costs[cell] = cost;
        this.#lengths[cell] = search.lengthOf(node) + length;
      }
    }
  }

  #throughPortals(tiling: Tiling, search: PortalSearch, goal: number, tile: number, region: number): Patch {
    const shape = tiling.shapes[tile];
    const origin = tiling.originOf(tile);
    for (let portal = 0; portal < shape.portals.length; portal++) {
      if (shape.regions[shape.portals[portal]] !== region) continue;
      const node = search.settle(origin + shape.portalOffsets[portal]);
      this.patches.seed(shape.portals[portal], search.costOf(node), search.lengthOf(node));
    }
    this.#seedGoal(tiling, goal, tile, region);
    return this.patches.solve(shape, false);
  }

  #seedGoal(tiling: Tiling, goal: number, tile: number, region: number): void {
    const cell = ownIndex(goal);
    if (tiling.tileOf(goal) === tile && tiling.shapes[tile].regions[cell] === region) this.patches.seed(cell, 0, 0);
  }
}

/** Whether the tile at an offset from this one covers a cell of this one's window. */
function covers(across: number, down: number, cell: number): boolean {
  const x = localX(cell) - across;
  const y = localY(cell) - down;
  return x >= 0 && y >= 0 && x <= TILE && y <= TILE;
}

/** Whether a cell of a region links to a cell outside the tile. */
function leadsTo({ regions, links }: TileShape, region: number, outside: number): boolean {
  for (let way = 0; way < 8; way++) {
    const cell = outside - WAY_OFFSET[way];
    if (regions[cell] === region && (links[cell] & (1 << way)) !== 0) return true;
  }
  return false;
}
