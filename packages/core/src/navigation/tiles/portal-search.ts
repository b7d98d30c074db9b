import { Bounds, FAR, grown, holds, overlap, pack, xOf, yOf, type CellBox } from '../ground/cells.js';
import { IntMap } from '../int-map.js';
import { doubled, MinHeap } from '../min-heap.js';
import type { Chart } from './atlas.js';
import { Estimate } from './beacons.js';
import { ownIndex, type Tiling } from './tiling.js';
import { firstTile, TILE, TILE_SHIFT } from './window.js';

// A node is a portal that the search has reached: six words, named by the index of the first.
const CELL = 0;
const COST = 1;
const LENGTH = 2;
const NEXT = 3;
/** The tile that its way to the goal crosses first, or SETTLED. */
const VIA = 4;
/** The estimate of the cost from it to the start. */
const LEFT = 5;
const NODE = 6;
const SETTLED = -1;

/** Stands for the goal where a node is expected. */
export const GOAL = -1;

/**
 * A* over portals, from the goal back to a start. It settles nodes in one fixed sequence, which a caller can take
 * further at any time, so what it says of a settled node never depends on when or why it got that far.
 */
export class PortalSearch {
  /** How many nodes are settled. */
  work = 0;
  /** What `work` was when the best way from the start became known, or -1 before that. */
  foundAt = -1;
  /** The first node on the best way from the start. */
  first = GOAL;
  #best = FAR;
  #tiling!: Tiling;
  readonly #estimate = new Estimate();
  #greed = 0;
  #overshoot = 0;
  #nodes: Int32Array = new Int32Array(32 * NODE);
  readonly #nodeOf = new IntMap();
  readonly #fromStart = new IntMap();
  readonly #bounds = new Bounds();
  readonly #open = new MinHeap();

  get bytes(): number {
    return this.#nodes.byteLength + this.#nodeOf.bytes + this.#open.bytes;
  }

  /**
   * `greed` overstates the cost left by that many 64ths, which bounds how much dearer than the best a way can be.
   * The best way counts as known once all others are dearer by `overshoot`.
   */
  begin(tiling: Chart, start: number, goal: number, greed: number, overshoot: number = 0): void {
    this.#tiling = tiling;
    this.#estimate.begin(tiling, start);
    this.#greed = greed;
    this.#overshoot = overshoot;
    this.work = this.#open.size = 0;
    this.foundAt = -1;
    this.first = GOAL;
    this.#best = FAR;
    this.#nodeOf.clear();
    this.#fromStart.clear();
    this.#bounds.clear();
    const { costs, lengths } = tiling.flood;
    this.#forPortalsOf(start, (portal, index) => {
      this.#fromStart.set(portal, costs[index]);
      this.#estimate.addExit(portal, costs[index]);
    });
    const tile = tiling.tileOf(goal);
    this.#forPortalsOf(goal, (portal, index) => this.#reach(portal, costs[index], lengths[index], GOAL, tile));
    if (tiling.tileOf(start) === tile) this.#best = costs[ownIndex(start)];
    this.#checkFound();
  }

  /** Goes on until the best way is known or `limit` nodes are settled. Says whether it was known within that many. */
  find(limit: number): boolean {
    while (this.foundAt < 0 && this.work < limit) this.#step();
    return this.foundAt >= 0 && this.foundAt <= limit;
  }

  /** Goes on until a portal, which must connect to the goal, is settled, and gives its node. */
  settle(portal: number): number {
    let node = this.#nodeOf.get(portal);
    while ((node < 0 || this.#nodes[node + VIA] !== SETTLED) && this.#open.size > 0) {
      this.#step();
      if (node < 0) node = this.#nodeOf.get(portal);
    }
    return node;
  }

  cellOf(node: number): number {
    return this.#nodes[node + CELL];
  }

  costOf(node: number): number {
    return this.#nodes[node + COST];
  }

  lengthOf(node: number): number {
    return this.#nodes[node + LENGTH];
  }

  /** The node after this one on its way to the goal. */
  nextOf(node: number): number {
    return this.#nodes[node + NEXT];
  }

  /** A box around all the cells whose tiles it has read. */
  extent(): CellBox {
    return grown(this.#bounds, TILE);
  }

  /** Whether it has read any of a box of tiles, other than those of its start and its goal. */
  hasRead({ left, top, right, bottom }: CellBox): boolean {
    const cells = { left: left * TILE, top: top * TILE, right: right * TILE + 1, bottom: bottom * TILE + 1 };
    if (!overlap(cells, this.#bounds)) return false;
    for (let node = 0; node < NODE * this.#nodeOf.size; node += NODE) {
      if (this.#nodes[node + VIA] === SETTLED && holds(cells, xOf(this.cellOf(node)), yOf(this.cellOf(node))))
        return true;
    }
    return false;
  }

  /** Floods a cell's tile, and visits the portals that the cell connects to. */
  #forPortalsOf(cell: number, visit: (portal: number, index: number) => void): void {
    const tiling = this.#tiling;
    const tile = tiling.tileOf(cell);
    const shape = tiling.shapes[tile];
    this.#bounds.include(xOf(cell), yOf(cell));
    tiling.flood.run(shape, ownIndex(cell));
    shape.portals.forEach((index, portal) => {
      if (tiling.flood.costs[index] < FAR) visit(tiling.originOf(tile) + shape.portalOffsets[portal], index);
    });
  }

  #step(): void {
    const open = this.#open;
    this.#expand(open.pop());
    while (open.size > 0 && this.#nodes[open.first + VIA] === SETTLED) open.pop();
    this.#checkFound();
  }

  #checkFound(): void {
    if (this.foundAt < 0 && (this.#open.size === 0 || this.#open.least >= this.#best + this.#overshoot))
      this.foundAt = this.work;
  }

  #expand(node: number): void {
    const via = this.#nodes[node + VIA];
    const cell = this.#nodes[node + CELL];
    const x = xOf(cell);
    const y = yOf(cell);
    this.#nodes[node + VIA] = SETTLED;
    this.work++;
    this.#bounds.include(x, y);
    const fromStart = this.foundAt < 0 ? this.#fromStart.get(cell) : -1;
    if (fromStart >= 0 && fromStart + this.#nodes[node + COST] < this.#best) {
      this.#best = fromStart + this.#nodes[node + COST];
      this.first = node;
    }
    for (let row = firstTile(y); row <= y >> TILE_SHIFT; row++) {
      for (let column = firstTile(x); column <= x >> TILE_SHIFT; column++) {
        // The node before it has already offered every portal of the tile between them a way at least as good.
        const tile = row * this.#tiling.columns + column;
        if (tile !== via) this.#cross(node, tile, pack(column * TILE, row * TILE));
      }
    }
  }

  #cross(node: number, tile: number, origin: number): void {
    const { crossings } = this.#tiling;
    const row = crossings.rowOf(tile, this.#nodes[node + CELL] - origin);
    const { words } = crossings;
    const block = crossings.blocks[tile];
    const cost = this.#nodes[node + COST];
    const length = this.#nodes[node + LENGTH];
    for (let portal = 0, at = row; portal < words[block]; portal++, at += 2) {
      if (words[at] === FAR) continue;
      this.#reach(origin + words[block + 1 + portal], cost + words[at], length + words[at + 1], node, tile);
    }
  }

  #reach(cell: number, cost: number, length: number, next: number, via: number): void {
    let node = this.#nodeOf.get(cell);
    if (node < 0) {
      node = NODE * this.#nodeOf.size;
      if (node === this.#nodes.length) this.#nodes = doubled(this.#nodes);
      this.#nodeOf.set(cell, node);
      const left = this.#estimate.from(cell);
      this.#nodes[node + LEFT] = Math.min(left + (left >> 6) * this.#greed, FAR >> 1);
    } else if (cost >= this.#nodes[node + COST] || this.#nodes[node + VIA] === SETTLED) return;
    const nodes = this.#nodes;
    nodes[node + CELL] = cell;
    nodes[node + COST] = Math.min(cost, FAR >> 1);
    nodes[node + LENGTH] = Math.min(length, FAR >> 1);
    nodes[node + NEXT] = next;
    nodes[node + VIA] = via;
    this.#open.push(nodes[node + COST] + nodes[node + LEFT], node);
  }
}
