// How cells are named and measured throughout navigation.

/** A rectangle of cells. `right` and `bottom` lie just outside it. */
export interface CellBox {
  readonly left: number;
  readonly top: number;
  readonly right: number;
  readonly bottom: number;
}

/** Lengths and costs are whole numbers: 70 to a cell and 99 to its diagonal, which is within 0.01% of the root of 2. */
export const STEP = 70;
export const DIAGONAL_STEP = 99;

/** Dearer than any route, and small enough that the sum of two stays a 32-bit integer. */
export const FAR = 0x3fffffff;

/** The eight neighbours, clockwise from +x. Odd ones are diagonal, and `way ^ 4` is the opposite of `way`. */
export const WAY_X: Readonly<Int8Array> = Int8Array.of(1, 1, 0, -1, -1, -1, 0, 1);
export const WAY_Y: Readonly<Int8Array> = Int8Array.of(0, 1, 1, 1, 0, -1, -1, -1);

/** One integer for a cell, or for a point of the half-cell lattice. Adding two adds their coordinates. */
export function pack(x: number, y: number): number {
  return (y << 14) + x;
}

export function xOf(packed: number): number {
  return packed & 0x3fff;
}

export function yOf(packed: number): number {
  return packed >> 14;
}

/** The length of the shortest 8-connected route between two cells on open ground. */
export function octile(from: number, to: number): number {
  const across = Math.abs(xOf(from) - xOf(to));
  const down = Math.abs(yOf(from) - yOf(to));
  return STEP * Math.max(across, down) + (DIAGONAL_STEP - STEP) * Math.min(across, down);
}

/** The length of (x, y), rounded down. */
export function span(x: number, y: number): number {
  return Math.floor(Math.sqrt(x * x + y * y));
}

export function grown({ left, top, right, bottom }: CellBox, by: number): CellBox {
  return { left: left - by, top: top - by, right: right + by, bottom: bottom + by };
}

export function clipped({ left, top, right, bottom }: CellBox, width: number, height: number): CellBox {
  return {
    left: Math.max(left, 0),
    top: Math.max(top, 0),
    right: Math.min(right, width),
    bottom: Math.min(bottom, height),
  };
}

export function overlap(a: CellBox, b: CellBox): boolean {
  return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

export function holds({ left, top, right, bottom }: CellBox, x: number, y: number): boolean {
  return x >= left && y >= top && x < right && y < bottom;
}

/** The least box around the cells that it has been shown. */
export class Bounds implements CellBox {
  left = FAR;
  top = FAR;
  right = -FAR;
  bottom = -FAR;

  include(x: number, y: number): void {
    this.left = Math.min(this.left, x);
    this.top = Math.min(this.top, y);
    this.right = Math.max(this.right, x + 1);
    this.bottom = Math.max(this.bottom, y + 1);
  }

  clear(): void {
    this.left = this.top = FAR;
    this.right = this.bottom = -FAR;
  }
}
