// Where a disc can stand is decided on a lattice of half cells. A cell owns four spots of it: bit 0 its top left
// corner, 1 the middle of its top, 2 the middle of its left, 3 its centre. The four are all neighbours, so a graph of
// cells, linked wherever their spots are neighbours, connects exactly what the lattice does, with a quarter of the nodes.
import { isqrt, SCALE } from '../../math/exact.js';

import { solidRadius } from '../ground/probes.js';
import { local, TILE, WAY_OFFSET } from './window.js';

export const ALL_SPOTS = 15;
export const ALL_WAYS = 255;

const HALF = SCALE / 2;
const LATTICE = 2 * (TILE + 3);

/** The spots of a cell that neighbour a spot of the cell in each direction. */
export const FACING: Readonly<Uint8Array> = Uint8Array.of(
  0b1010,
  0b1000,
  0b1100,
  0b0100,
  0b0101,
  0b0001,
  0b0011,
  0b0010,
);

/** The least squared clearance, in half cells, that a spot can have and hold a disc. Discs alike in it go alike. */
export function sizeClass(radius: number): number {
  const halves = solidRadius(radius) / HALF;
  for (let size = Math.ceil(halves * halves); ; size++) {
    for (let side = 0; 2 * side * side <= size; side++) {
      const other = isqrt(size - side * side);
      if (side * side + other * other === size) return size;
    }
  }
}

/** How many cells beyond a tile's window a wall can matter to it. */
export function marginOf(size: number): number {
  return Math.ceil(Math.sqrt(size) / 2);
}

/** The spot that stands for a cell: its centre if the disc fits there. */
export function mainSpot(spots: number): number {
  return 31 - Math.clz32(spots);
}

/** The spots that hold a disc, from a square of weights that reaches `margin` beyond cells -1 to 17. */
export function findSpots(content: Uint16Array, size: number, spots: Uint8Array, lattice: Uint8Array): void {
  const margin = marginOf(size);
  const side = TILE + 3 + 2 * margin;
  lattice.fill(1);
  for (let row = 0; row < side; row++) {
    for (let column = 0; column < side; column++) {
      if (content[row * side + column] !== 0) continue;
      const first = column;
      while (column + 1 < side && content[row * side + column + 1] === 0) column++;
      closeAround(lattice, size, 2 * (first - margin), 2 * (column + 1 - margin), 2 * (row - margin));
    }
  }
  for (let y = -1; y <= TILE + 1; y++) {
    for (let x = -1, at = 2 * (y + 1) * LATTICE; x <= TILE + 1; x++, at += 2) {
      const below = at + LATTICE;
      spots[local(x, y)] = lattice[at] | (lattice[at + 1] << 1) | (lattice[below] << 2) | (lattice[below + 1] << 3);
    }
  }
}

export function createLattice(): Uint8Array {
  return new Uint8Array(LATTICE * LATTICE);
}

/** Closes the spots that are too near a run of wall cells, given in half cells. */
function closeAround(lattice: Uint8Array, size: number, left: number, right: number, top: number): void {
  const reach = isqrt(size - 1);
  for (let y = Math.max(top - reach, 0); y <= Math.min(top + 2 + reach, LATTICE - 1); y++) {
    const down = Math.max(top - y, 0, y - top - 2);
    const across = isqrt(size - 1 - down * down);
    const last = Math.min(right + across, LATTICE - 1);
    for (let x = Math.max(left - across, 0); x <= last; x++) lattice[y * LATTICE + x] = 0;
  }
}

/** Sets a bit for each neighbour that a cell of the tile leads to. Links go both ways. */
export function findLinks(spots: Uint8Array, links: Uint8Array): void {
  for (let y = 0; y <= TILE; y++) {
    for (let cell = local(0, y); cell <= local(TILE, y); cell++) {
      if (spots[cell] === 0) continue;
      let ways = 0;
      for (let way = 0; way < 8; way += 2) if (meets(spots, cell, way)) ways |= 1 << way;
      for (let way = 1; way < 8; way += 2) if (meetsDiagonally(spots, cell, way)) ways |= 1 << way;
      links[cell] = ways;
    }
  }
}

function meets(spots: Uint8Array, cell: number, way: number): boolean {
  return (spots[cell] & FACING[way]) !== 0 && (spots[cell + WAY_OFFSET[way]] & FACING[way ^ 4]) !== 0;
}

// With one way round, the diagonal would cut a corner. With none, it is a slanted gap that only the diagonal passes.
function meetsDiagonally(spots: Uint8Array, cell: number, way: number): boolean {
  if (!meets(spots, cell, way)) return false;
  const before = way - 1;
  const after = (way + 1) & 7;
  const roundBefore = meets(spots, cell, before) && meets(spots, cell + WAY_OFFSET[before], after);
  return roundBefore === (meets(spots, cell, after) && meets(spots, cell + WAY_OFFSET[after], before));
}
