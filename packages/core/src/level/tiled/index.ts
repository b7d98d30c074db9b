// An entry of its own, so that a bundle that imports no Tiled map holds no XML or compression library.
export type { ReadFile } from './files.js';
export {
  tileOfGid,
  type TiledChunk,
  type TiledLayer,
  type TiledMap,
  type TiledObject,
  type TiledProperties,
  type TiledTile,
  type TiledTileInfo,
  type TiledTileset,
} from './model.js';
export { readAnyMap, type ImportedMap } from './read-any-map.js';
export { readTiledMap } from './read-map.js';
export { summarizeTiledMap, type TiledSummary } from './summary.js';
export { boundsOfTiledMap, levelFromTiledMap, type TiledBounds } from './to-level.js';
