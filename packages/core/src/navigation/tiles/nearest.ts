// @kernel
import { SCALE } from '../../math/exact.js';
import { pack, xOf, yOf } from '../ground/cells.js';
import type { Chart } from './atlas.js';
import { HALF_CELL, spotPoint } from './tiling.js';
import { local, TILE } from './window.js';

const TILE_SPAN = TILE * SCALE;

interface Nearest {
  readonly x: number;
  readonly y: number;
  spot: number;
  squared: number;
}

/** The lattice point of a region that is nearest to a point as the crow flies. Only tiles that hold the region are read. */
export function nearestSpotIn(chart: Chart, label: number, x: number, y: number): number {
  const { columns, rows } = chart;
  const homeColumn = Math.max(0, Math.min(columns - 1, Math.floor(x / TILE_SPAN)));
  const homeRow = Math.max(0, Math.min(rows - 1, Math.floor(y / TILE_SPAN)));
  const nearest: Nearest = { x, y, spot: -1, squared: Infinity };
  for (let ring = 0; ring < Math.max(columns, rows) && (ring - 1) * TILE_SPAN <= Math.sqrt(nearest.squared); ring++) {
    for (let row = Math.max(homeRow - ring, 0); row <= Math.min(homeRow + ring, rows - 1); row++) {
      const stride = Math.abs(row - homeRow) === ring ? 1 : 2 * ring;
      for (let column = homeColumn - ring; column <= homeColumn + ring; column += stride) {
        const across = Math.max(column * TILE_SPAN - x, 0, x - (column + 1) * TILE_SPAN);
        const down = Math.max(row * TILE_SPAN - y, 0, y - (row + 1) * TILE_SPAN);
        if (column < 0 || column >= columns || across * across + down * down >= nearest.squared) continue;
        const tile = row * columns + column;
        for (let region = 1; region < chart.shapes[tile].firstPortals.length; region++) {
          if (chart.regions.of(tile, region) === label) searchRegion(chart, tile, region, nearest);
        }
      }
    }
  }
  return nearest.spot;
}

function searchRegion(chart: Chart, tile: number, region: number, nearest: Nearest): void {
  const { regions, spots } = chart.shapes[tile];
  const origin = chart.originOf(tile);
  for (let y = 0; y < TILE; y++) {
    for (let x = 0; x < TILE; x++) {
      if (regions[local(x, y)] !== region) continue;
      for (let spot = 0; spot < 4; spot++) {
        const point = spotPoint(origin + pack(x, y), spot);
        const across = xOf(point) * HALF_CELL - nearest.x;
        const down = yOf(point) * HALF_CELL - nearest.y;
        if ((spots[local(x, y)] & (1 << spot)) === 0 || across * across + down * down >= nearest.squared) continue;
        nearest.spot = point;
        nearest.squared = across * across + down * down;
      }
    }
  }
}
