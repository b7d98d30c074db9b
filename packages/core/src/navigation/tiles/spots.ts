// Where a disc can stand is decided on a lattice of half cells. A cell owns four spots of it: bit 0 its top left
// corner, 1 the middle of its top, 2 the middle of its left, 3 its centre. The four are all neighbours, so a graph of
// cells, linked wherever their spots are neighbours, connects exactly what the lattice does, with a quarter of the nodes.
import { isqrt, SCALE } from '../../math/exact.js';

import { solidRadius } from '../ground/probes.js';
import { local, TILE } from './window.js';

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

/** Sets a bit for each neighbour that a cell of the tile leads to, a square of four cells at a time. */
export function findLinks(spots: Uint8Array, links: Uint8Array): void {
  for (let y = -1; y <= TILE; y++) {
    for (let upper = local(-1, y), lower = local(-1, y + 1); upper <= local(TILE, y); upper++, lower++) {
      const top = meets(spots[upper], spots[upper + 1], 0);
      const bottom = meets(spots[lower], spots[lower + 1], 0);
      const left = meets(spots[upper], spots[lower], 2);
      const right = meets(spots[upper + 1], spots[lower + 1], 2);
      // With one way round, a diagonal would cut a corner. With none, it is a slanted gap that only the diagonal passes.
      const falling = (top & right) === (left & bottom) ? meets(spots[upper], spots[lower + 1], 1) : 0;
      const rising = (top & left) === (right & bottom) ? meets(spots[upper + 1], spots[lower], 3) : 0;
      links[upper] |= top | (falling << 1) | (left << 2);
      links[upper + 1] |= (rising << 3) | (top << 4);
      links[lower] |= (left << 6) | (rising << 7);
      links[lower + 1] |= falling << 5;
    }
  }
  for (let along = -1; along <= TILE + 1; along++) {
    links[local(along, -1)] =
      links[local(along, TILE + 1)] =
      links[local(-1, along)] =
      links[local(TILE + 1, along)] =
        0;
  }
}

/** 1 if a cell with these spots neighbours the one with those in a direction, and otherwise 0. */
function meets(spots: number, others: number, way: number): number {
  return (spots & FACING[way]) !== 0 && (others & FACING[way ^ 4]) !== 0 ? 1 : 0;
}
