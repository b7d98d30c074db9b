import { quote } from '../../errors/suggest.js';
import { invalid } from '../fields.js';
import { checkLevelSize, Level } from '../level.js';
import {
  readPlacedEntity,
  readRegion,
  readSpawnPoint,
  type LevelPoint,
  type PlacedEntity,
  type Region,
  type SpawnPoint,
} from '../places.js';
import type { TerrainKind } from '../terrain.js';
import { within } from '../text.js';
import { Canvas, type Paint } from './canvas.js';
import { nestedOf, paintOf, terrainKindsOf } from './convention.js';
import { GID_MASK, propertiesOfTile, tileOfGid, type TiledLayer, type TiledMap, type TiledObject } from './model.js';
import { offsetInCells, outlineOf, tidy, type Outline } from './outline.js';
import { asNumber, readFlag } from './values.js';

/** The part of a map's grid that becomes the level: the map's cell (x, y) is the level's (0, 0). */
export interface TiledBounds {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

interface Draft {
  readonly map: TiledMap;
  readonly bounds: TiledBounds;
  readonly canvas: Canvas;
  readonly terrainKinds: readonly TerrainKind[];
  readonly spawnPoints: SpawnPoint[];
  readonly regions: Region[];
  readonly entities: PlacedEntity[];
}

/** A finite map's declared size, or the box round an infinite map's chunks. */
export function boundsOfTiledMap(map: TiledMap): TiledBounds {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const layer of map.infinite ? map.layers.filter(isImported) : []) {
    const [shiftX, shiftY] = offsetInCells(map, layer).map(Math.round);
    for (const { x, y, width, height } of layer.chunks) {
      [left, top] = [Math.min(left, x + shiftX), Math.min(top, y + shiftY)];
      [right, bottom] = [Math.max(right, x + shiftX + width), Math.max(bottom, y + shiftY + height)];
    }
  }
  if (left === Infinity) return { x: 0, y: 0, width: map.width, height: map.height };
  return { x: left, y: top, width: right - left, height: bottom - top };
}

/** Makes a level from a map's layers and objects, by the property convention. */
export function levelFromTiledMap(map: TiledMap): Level {
  return within(map.file, () => {
    const bounds = boundsOfTiledMap(map);
    const { width, height } = bounds;
    checkLevelSize(width, height, 'the map');
    const canvas = new Canvas(width, height);
    const parts = { terrainKinds: terrainKindsOf(map.properties), spawnPoints: [], regions: [], entities: [] };
    const draft: Draft = { map, bounds, canvas, ...parts };
    for (const layer of map.layers.filter(isImported)) {
      within(`layer ${quote(layer.name)}`, () => {
        paintTiles(draft, layer);
        for (const object of layer.objects) within(`object ${object.id}`, () => addObject(draft, layer, object));
      });
    }
    const { walls, terrain, heights, covered } = canvas;
    if (readFlag(map.properties.get('blockEmpty') ?? false, 'property blockEmpty')) {
      for (let cell = 0; cell < walls.length; cell++) walls[cell] |= 1 - covered[cell];
    }
    return new Level({ width, height, walls, terrain, heights, ...parts, pluginData: nestedOf(map.properties) });
  });
}

function isImported({ name, properties }: TiledLayer): boolean {
  return !readFlag(properties.get('ignored') ?? false, `property ignored of layer ${quote(name)}`);
}

function paintTiles({ map, bounds, canvas, terrainKinds }: Draft, layer: TiledLayer): void {
  const [shiftX, shiftY] = offsetInCells(map, layer).map(Math.round);
  const ofLayer = paintOf(layer.properties, terrainKinds);
  const paints = new Map<number, Paint>();
  const learn = (gid: number): Paint => {
    const tile = tileOfGid(map.tilesets, gid);
    if (!tile) return ofLayer;
    const place = `tile ${tile.id} of tileset ${quote(tile.tileset.name)}`;
    const paint = { ...ofLayer, ...within(place, () => paintOf(propertiesOfTile(tile), terrainKinds)) };
    paints.set(gid, paint);
    return paint;
  };
  for (const { x, y, width, gids } of layer.chunks) {
    const [left, top] = [x + shiftX - bounds.x, y + shiftY - bounds.y];
    for (let index = 0; index < gids.length; index++) {
      const gid = gids[index] & GID_MASK;
      if (gid === 0) continue;
      canvas.paintCell(left + (index % width), top + Math.floor(index / width), paints.get(gid) ?? learn(gid));
    }
  }
}

function addObject(draft: Draft, layer: TiledLayer, object: TiledObject): void {
  const properties = new Map([...layer.properties, ...object.properties]);
  const [shiftX, shiftY] = offsetInCells(draft.map, layer);
  const outline = outlineOf(draft.map, object, [shiftX - draft.bounds.x, shiftY - draft.bounds.y]);
  const role = object.class.toLowerCase();
  const pose = { at: outline.centre, heading: asNumber(properties.get('heading')) ?? object.rotation % 360 };
  const player = asNumber(properties.get('player'));
  if (role === 'spawn') {
    draft.spawnPoints.push(readSpawnPoint({ name: object.name || 'spawn', ...pose, player }, 'spawn'));
  } else if (role === 'entity' || (role !== 'region' && properties.has('template'))) {
    const entity = { template: properties.get('template'), name: object.name || undefined, owner: player, ...pose };
    draft.entities.push(readPlacedEntity({ ...entity, overrides: nestedOf(properties) }, 'entity'));
  } else {
    if (role === 'region') draft.regions.push(regionOf(object, outline));
    const paint = paintOf(properties, draft.terrainKinds);
    if (Object.keys(paint).length > 0) paintOutline(draft.canvas, outline, paint);
  }
}

function regionOf({ name, shape }: TiledObject, outline: Outline): Region {
  if (outline.shape === 'line') throw invalid("the region's shape", 'a rectangle, an ellipse or a polygon', shape);
  return readRegion(areaOf(name || undefined, outline), 'region');
}

function areaOf(name: string | undefined, { shape, points }: Outline): Region {
  if (shape === 'polygon') return { name, shape, points } as Region;
  const size: LevelPoint = [tidy(points[2][0] - points[0][0]), tidy(points[2][1] - points[0][1])];
  return { name, shape, at: points[0], size } as Region;
}

function paintOutline(canvas: Canvas, outline: Outline, paint: Paint): void {
  const { shape, points } = outline;
  if (shape !== 'line' && canvas.paintArea(areaOf('', outline), points, paint)) return;
  // A shape too thin to hold any cell's centre would otherwise vanish.
  const inset = points.map(([x, y]): LevelPoint => {
    const [centreX, centreY] = outline.centre;
    return shape === 'line' ? [x, y] : [x + (centreX - x) / 1024, y + (centreY - y) / 1024];
  });
  canvas.paintLine(shape === 'line' ? inset : [...inset, inset[0]], paint);
}
