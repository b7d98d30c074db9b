// @kernel
import { FAR, octile, pack, STEP, xOf, yOf } from '../ground/cells.js';
import { clearLine, lineCost } from '../ground/probes.js';
import { GOAL, type PortalSearch } from './portal-search.js';
import { farthest } from './refine.js';
import { HALF_CELL, type Tiling } from './tiling.js';
import { local, TILE } from './window.js';

/** Nearer than this, a portal says too little about where the way really turns. */
const LEAST_DISTANCE = 24 * STEP;

/**
 * The farthest portal in sight along the way from the middle of a tile, or -1 if none is far. Costs between portals
 * favour eight directions, so over a long open stretch a crowd heads for this instead, and does not close into lanes.
 */
export function findLandmark(tiling: Tiling, search: PortalSearch, tile: number, region: number): number {
  const shape = tiling.shapes[tile];
  if (!shape.uniform || shape.regions[local(TILE / 2, TILE / 2)] !== region) return -1;
  const origin = tiling.originOf(tile);
  const middle = origin + pack(TILE / 2, TILE / 2);
  let exit = GOAL;
  let cost = FAR;
  for (let portal = 0; portal < shape.portals.length; portal++) {
    if (shape.regions[shape.portals[portal]] !== region) continue;
    const node = search.settle(origin + shape.portalOffsets[portal]);
    const through =
      search.costOf(node) + ((octile(middle, search.cellOf(node)) * shape.weights[shape.portals[portal]]) >> 3);
    if (through < cost) [exit, cost] = [node, through];
  }
  const way: number[] = [];
  for (let node = exit; node !== GOAL; node = search.nextOf(node)) way.push(node);
  const from = tiling.pointOf(middle);
  const found = farthest(way.length, (at) => {
    const to = tiling.pointOf(search.cellOf(way[at]));
    const line = [xOf(from) * HALF_CELL, yOf(from) * HALF_CELL, xOf(to) * HALF_CELL, yOf(to) * HALF_CELL] as const;
    const allowed = cost - search.costOf(way[at]) + STEP;
    return clearLine(tiling.grid, tiling.profile, ...line) && lineCost(tiling.grid, tiling.profile, ...line) <= allowed;
  });
  return found >= 0 && octile(middle, search.cellOf(way[found])) >= LEAST_DISTANCE ? search.cellOf(way[found]) : -1;
}
