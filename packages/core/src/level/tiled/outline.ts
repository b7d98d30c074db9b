import { Angle, degrees } from '../../math/angle.js';
import { Fixed } from '../../math/fixed.js';
import type { LevelPoint } from '../places.js';
import type { TiledLayer, TiledMap, TiledObject } from './model.js';

/** An object's shape in cells. */
export interface Outline {
  /** A rectangle or an ellipse is upright, and its points are the corners of its box, clockwise from the top left. */
  readonly shape: 'rectangle' | 'ellipse' | 'polygon' | 'line';
  readonly points: readonly LevelPoint[];
  readonly centre: LevelPoint;
}

const ELLIPSE_SIDES = 32;
const PRECISION = 10_000;

/** A layer's offset in cells. On an isometric map it only lifts the art, and moves nothing on the grid. */
export function offsetInCells(map: TiledMap, { offset }: TiledLayer): LevelPoint {
  return map.orientation === 'isometric' ? [0, 0] : [offset[0] / map.tileWidth, offset[1] / map.tileHeight];
}

/** Where an object lies on the grid, moved by `shift` cells. */
export function outlineOf(map: TiledMap, object: TiledObject, shift: LevelPoint): Outline {
  const upright = object.rotation % 360 === 0;
  const [cos, sin] = unitVector(object.rotation);
  const [originX, originY] = toCells(map, [object.x, object.y]);
  // Tiled turns an object about its origin, on the screen.
  const place = (local: LevelPoint): LevelPoint => {
    const [x, y] = toScreen(map, local);
    const [u, v] = fromScreen(map, [x * cos - y * sin, x * sin + y * cos]);
    return [tidy(originX + u + shift[0]), tidy(originY + v + shift[1])];
  };
  if (object.points.length > 0) {
    const points = object.points.map((point) => place(toCells(map, point)));
    const mean = (axis: number): number => tidy(points.reduce((sum, point) => sum + point[axis], 0) / points.length);
    return {
      shape: object.shape === 'polygon' && points.length > 2 ? 'polygon' : 'line',
      points,
      centre: [mean(0), mean(1)],
    };
  }
  const [[left, top], [width, height]] = boxOf(map, object);
  const inBox = ([u, v]: LevelPoint): LevelPoint => place([left + u * width, top + v * height]);
  const centre = inBox([0.5, 0.5]);
  if (object.shape === 'point' || (width <= 0 && height <= 0)) return { shape: 'line', points: [centre], centre };
  if (object.shape === 'ellipse' && !upright) {
    const rim = Array.from({ length: ELLIPSE_SIDES }, (_, side) => unitVector((360 * side) / ELLIPSE_SIDES));
    return { shape: 'polygon', points: rim.map(([u, v]) => inBox([(1 + u) / 2, (1 + v) / 2])), centre };
  }
  const points = [inBox([0, 0]), inBox([1, 0]), inBox([1, 1]), inBox([0, 1])];
  return { shape: !upright ? 'polygon' : object.shape === 'ellipse' ? 'ellipse' : 'rectangle', points, centre };
}

/** The corner and size of an object's box, in cells from its origin, before it is turned. */
function boxOf(map: TiledMap, { shape, tile, width, height }: TiledObject): [LevelPoint, LevelPoint] {
  if (shape !== 'tile') return [[0, 0], toCells(map, [width, height])];
  const isometric = map.orientation === 'isometric';
  let alignment = tile?.tileset.objectAlignment ?? 'unspecified';
  if (alignment === 'unspecified') alignment = isometric ? 'bottom' : 'bottomleft';
  const across = alignment.endsWith('left') ? 0 : alignment.endsWith('right') ? 1 : 0.5;
  const down = alignment.startsWith('top') ? 0 : alignment.startsWith('bottom') ? 1 : 0.5;
  if (!isometric) return [toCells(map, [-across * width, -down * height]), toCells(map, [width, height])];
  // An isometric tile stands on a diamond as wide as its image, whose lowest corner is the middle of the bottom edge.
  const [x, y] = fromScreen(map, [(0.5 - across) * width, (1 - down) * height]);
  const side = width / map.tileWidth;
  return [
    [x - side, y - side],
    [side, side],
  ];
}

// On an isometric map, Tiled measures both of an object's axes in tile heights.
function toCells({ orientation, tileWidth, tileHeight }: TiledMap, [x, y]: LevelPoint): LevelPoint {
  return [x / (orientation === 'isometric' ? tileHeight : tileWidth), y / tileHeight];
}

function toScreen({ orientation, tileWidth, tileHeight }: TiledMap, [x, y]: LevelPoint): LevelPoint {
  if (orientation === 'isometric') return [((x - y) * tileWidth) / 2, ((x + y) * tileHeight) / 2];
  return [x * tileWidth, y * tileHeight];
}

function fromScreen({ orientation, tileWidth, tileHeight }: TiledMap, [x, y]: LevelPoint): LevelPoint {
  if (orientation === 'isometric') return [y / tileHeight + x / tileWidth, y / tileHeight - x / tileWidth];
  return [x / tileWidth, y / tileHeight];
}

// Our own sine, so that every engine imports the same level.
function unitVector(turn: number): LevelPoint {
  return [Fixed.toNumber(Angle.cos(degrees(turn))), Fixed.toNumber(Angle.sin(degrees(turn)))];
}

/** Rounds to four decimals, which reads well in a level file. */
export function tidy(cells: number): number {
  return Math.round(cells * PRECISION) / PRECISION;
}
