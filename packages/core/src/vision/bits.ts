// Every bit grid of the fog is cut into strips 32 cells wide, and stored strip after strip: in a grid of `rows` rows,
// cell (x, y) is bit x & 31 of word (x >> 5) * rows + y. The rows that one viewer sees then lie side by side in memory.
// A window is such a grid about a viewer: a square with `reach` cells on each side of the viewer's own.

export function stripsOf(width: number): number {
  return (width + 31) >> 5;
}

export function windowWords(reach: number): number {
  return stripsOf(2 * reach + 1) * (2 * reach + 1);
}

export function hasBit(grid: Int32Array, rows: number, x: number, y: number): boolean {
  return ((grid[(x >> 5) * rows + y] >>> x) & 1) === 1;
}

/** The bits of a strip that lie from column `from` to column `to`, both included. The span must touch the strip. */
export function spanBits(strip: number, from: number, to: number): number {
  return (from >> 5 < strip ? -1 : -1 << from) & (to >> 5 > strip ? -1 : -1 >>> (31 - (to & 31)));
}

export function lowestBit(word: number): number {
  return 31 - Math.clz32(word & (0 - word));
}
