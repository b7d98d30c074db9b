// The cost from every cell on a tile's lines to a few far-flung beacons, on the bare level, for the smallest agent on
// the ground. Two cells are at least as far apart as their costs to a beacon differ, and blockers, a wider disc or
// forbidden terrain only make ways dearer. So this bounds every search on the ground, and never needs an update.
import { FAR, octile, pack, xOf, yOf } from '../ground/cells.js';
import { MinHeap } from '../min-heap.js';
import type { Chart } from './atlas.js';
import { LINE_CELLS, type Tiling } from './tiling.js';
import { firstTile, local, TILE, TILE_SHIFT, WAY_OFFSET } from './window.js';

const BEACONS = 8;
const LARGEST_READING = 0xffff;

export interface Beacons {
  /** By line cell, then by beacon. Each connected region has beacons of its own. */
  readonly readings: Uint16Array;
  /** The cost that 1 in a reading stands for. */
  readonly readingUnit: number;
}

/** A lower bound on the cost from any line cell to one start. */
export class Estimate {
  readonly #highs = new Int32Array(BEACONS);
  readonly #lows = new Int32Array(BEACONS);
  #tiling!: Tiling;
  #beacons: Beacons | undefined;
  #start = 0;

  begin(chart: Chart, start: number): void {
    this.#tiling = chart;
    this.#beacons = chart.beacons;
    this.#start = start;
    this.#highs.fill(-FAR);
    this.#lows.fill(FAR);
  }

  /** The start can be left by this portal, at this cost. Tell of all such portals before asking for a bound. */
  addExit(portal: number, cost: number): void {
    if (!this.#beacons) return;
    const { readings, readingUnit } = this.#beacons;
    const at = BEACONS * this.#tiling.slotOf(portal);
    for (let beacon = 0; beacon < BEACONS; beacon++) {
      this.#highs[beacon] = Math.max(this.#highs[beacon], readings[at + beacon] - Math.floor(cost / readingUnit));
      this.#lows[beacon] = Math.min(this.#lows[beacon], readings[at + beacon] + Math.floor(cost / readingUnit));
    }
  }

  from(cell: number): number {
    const direct = octile(cell, this.#start);
    if (!this.#beacons || this.#lows[0] === FAR) return direct;
    const { readings, readingUnit } = this.#beacons;
    const highs = this.#highs;
    const lows = this.#lows;
    const at = BEACONS * this.#tiling.slotOf(cell);
    let most = 0;
    for (let beacon = 0; beacon < BEACONS; beacon++) {
      most = larger(most, larger(readings[at + beacon] - highs[beacon], lows[beacon] - readings[at + beacon]));
    }
    return Math.max(direct, most * readingUnit);
  }
}

// No branch, since which is larger cannot be predicted.
function larger(a: number, b: number): number {
  return (a - ((a - b) & ((a - b) >> 31))) | 0;
}

/** Sets each beacon as far as can be from those before it. */
export function placeBeacons(chart: Chart): Beacons {
  const portals = [...new Set(chart.portalsIn({ left: 0, top: 0, right: chart.columns, bottom: chart.rows }))];
  const labels = portals.map((cell) => chart.regions.at(cell));
  const costs = new Int32Array(LINE_CELLS * chart.shapes.length);
  const nearest = new Int32Array(costs.length);
  const readings = new Uint16Array(BEACONS * costs.length);
  priceAll(chart, farthestOfEachRegion(chart, portals, labels, nearest), nearest);
  // No two portals are further apart than twice the farthest from any one.
  const longest = 2 * portals.reduce((most, cell) => Math.max(most, nearest[chart.slotOf(cell)]), 1);
  const readingUnit = Math.ceil(longest / LARGEST_READING);
  for (let beacon = 0; beacon < BEACONS; beacon++) {
    priceAll(chart, farthestOfEachRegion(chart, portals, labels, nearest), costs);
    for (const cell of portals) {
      const slot = chart.slotOf(cell);
      nearest[slot] = beacon === 0 ? costs[slot] : Math.min(nearest[slot], costs[slot]);
      readings[BEACONS * slot + beacon] = Math.min(costs[slot] / readingUnit, LARGEST_READING);
    }
  }
  for (let tile = 0; tile < chart.shapes.length; tile++) {
    fillLine(chart, readings, tile, 0);
    fillLine(chart, readings, tile, 2);
  }
  return { readings, readingUnit };
}

function farthestOfEachRegion(
  chart: Chart,
  portals: readonly number[],
  labels: readonly number[],
  costs: Int32Array,
): number[] {
  const farthest = new Map<number, number>();
  for (let at = 0; at < portals.length; at++) {
    const cell = portals[at];
    const label = labels[at];
    const rival = farthest.get(label);
    if (rival === undefined || costs[chart.slotOf(cell)] > costs[chart.slotOf(rival)]) farthest.set(label, cell);
  }
  return [...farthest.values()];
}

/** Dijkstra's search over all portals. */
function priceAll(tiling: Tiling, sources: readonly number[], costs: Int32Array): void {
  const { crossings } = tiling;
  const { words } = crossings;
  const open = new MinHeap();
  costs.fill(FAR >> 1);
  for (const cell of sources) open.push((costs[tiling.slotOf(cell)] = 0), cell);
  while (open.size > 0) {
    const cost = open.least;
    const cell = open.pop();
    if (cost > costs[tiling.slotOf(cell)]) continue;
    for (let row = firstTile(yOf(cell)); row <= yOf(cell) >> TILE_SHIFT; row++) {
      for (let column = firstTile(xOf(cell)); column <= xOf(cell) >> TILE_SHIFT; column++) {
        const origin = pack(column * TILE, row * TILE);
        const first = crossings.rowOf(row * tiling.columns + column, cell - origin);
        const block = crossings.blocks[row * tiling.columns + column];
        for (let portal = 0; portal < words[block]; portal++) {
          const through = cost + words[first + 2 * portal];
          const next = origin + words[block + 1 + portal];
          const slot = tiling.slotOf(next);
          if (through < costs[slot]) open.push((costs[slot] = through), next);
        }
      }
    }
  }
}

/** Blends the readings of the cells between portals, where a wider agent or a blocker may put portals of its own. */
function fillLine(tiling: Tiling, readings: Uint16Array, tile: number, way: number): void {
  const shape = tiling.shapes[tile];
  const step = way === 0 ? pack(1, 0) : pack(0, 1);
  const readingOf = (along: number): number => BEACONS * tiling.slotOf(tiling.originOf(tile) + along * step);
  const portalFrom = (along: number, by: number): number => {
    while (!shape.portalOffsets.includes(along * step)) {
      if ((shape.links[local(0, 0) + along * WAY_OFFSET[way]] & (1 << (by > 0 ? way : way ^ 4))) === 0) return -1;
      along += by;
    }
    return along;
  };
  for (let along = 1; along < TILE; along++) {
    const before = portalFrom(along, -1);
    const after = portalFrom(along, 1);
    if (before === after) continue;
    const share = before < 0 ? 1 : after < 0 ? 0 : (along - before) / (after - before);
    const first = readingOf(before < 0 ? after : before);
    const last = readingOf(after < 0 ? before : after);
    for (let beacon = 0, at = readingOf(along); beacon < BEACONS; beacon++) {
      readings[at + beacon] = readings[first + beacon] + share * (readings[last + beacon] - readings[first + beacon]);
    }
  }
}
