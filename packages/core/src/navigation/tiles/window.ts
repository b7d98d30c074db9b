// A tile owns 16 x 16 cells and also covers the first row and column of its neighbours, so tiles meet on shared lines.
// Its arrays are a window with a margin, in which a neighbour of any cell from -1 to 16 has an index.
import { WAY_X, WAY_Y } from '../ground/cells.js';

export const TILE = 16;
export const TILE_SHIFT = 4;

const STRIDE = TILE + 3;
export const WINDOW = STRIDE * (TILE + 5) + 1;

/** How far each of the eight neighbours is in a window. */
export const WAY_OFFSET: Readonly<Int8Array> = WAY_X.map((x, way) => x + WAY_Y[way] * STRIDE);

export function local(x: number, y: number): number {
  return (y + 2) * STRIDE + x + 1;
}

export function localX(index: number): number {
  return (index % STRIDE) - 1;
}

export function localY(index: number): number {
  return ((index / STRIDE) | 0) - 2;
}

/** The first tile along an axis that covers a coordinate. The last is the one that owns it. */
export function firstTile(coordinate: number): number {
  return Math.max(coordinate - 1, 0) >> TILE_SHIFT;
}
