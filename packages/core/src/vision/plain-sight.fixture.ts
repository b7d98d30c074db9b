/** The rules of sight, cell by cell and with no cleverness, for tests to compare with. */
export interface PlainGrid {
  width: number;
  height: number;
  isOpaque(x: number, y: number): boolean;
}

/** Whether the line between two cell centres touches no opaque cell between them, corners included. */
export function isLineClear(grid: PlainGrid, fromX: number, fromY: number, toX: number, toY: number) {
  const [dx, dy] = [toX - fromX, toY - fromY];
  for (let y = Math.min(fromY, toY); y <= Math.max(fromY, toY); y++) {
    for (let x = Math.min(fromX, toX); x <= Math.max(fromX, toX); x++) {
      const isEnd = (x === fromX && y === fromY) || (x === toX && y === toY);
      const touches = 2 * Math.abs((x - fromX) * dy - (y - fromY) * dx) <= Math.abs(dx) + Math.abs(dy);
      if (touches && !isEnd && grid.isOpaque(x, y)) return false;
    }
  }
  return true;
}

/** The indices of the cells that a viewer sees, given which offsets its shape holds. */
export function plainSight(grid: PlainGrid, fromX: number, fromY: number, holds: (dx: number, dy: number) => boolean) {
  const inShape = (x: number, y: number) =>
    x >= 0 && y >= 0 && x < grid.width && y < grid.height && holds(x - fromX, y - fromY);
  const seen = new Set([fromY * grid.width + fromX]);
  for (let y = 0; y < grid.height; y++) {
    for (let x = 0; x < grid.width; x++) {
      const isOwn = x === fromX && y === fromY;
      if (!inShape(x, y) || (!isOwn && grid.isOpaque(x, y)) || !isLineClear(grid, fromX, fromY, x, y)) continue;
      seen.add(y * grid.width + x);
      for (let near = 0; near < 9; near++) {
        const [nearX, nearY] = [x + (near % 3) - 1, y + Math.floor(near / 3) - 1];
        if (inShape(nearX, nearY) && grid.isOpaque(nearX, nearY)) seen.add(nearY * grid.width + nearX);
      }
    }
  }
  return seen;
}
