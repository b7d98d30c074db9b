export { HEIGHT_STEPS, Level, MAX_LEVEL_SIDE, openGround, type LevelContents, type LevelInput } from './level.js';
export { levelFromRows, readMovingAiMap } from './moving-ai.js';
export type { LevelPoint, PlacedEntity, Region, SpawnPoint } from './places.js';
export { AgentLayer, type AgentLayerName, type TerrainKind, type TerrainKindInput } from './terrain.js';
export type { LayerArray, LayerData, LayerProvider } from './layer.js';
export { bakeLayers, withBake, type BakeRequest, type BakeStatus } from './bake.js';
export { groundHeight, terrainAt } from './ground.js';
export { readLevel, writeLevel } from './level-file.js';
export { isInRegion, regionsAt } from './regions.js';
