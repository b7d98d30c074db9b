export { Remembered, Sight, SightBlocker, Stealth, VisionSettings } from './components.js';
export { type Fog, type FogGrid, type FogModel, fogOf, fogSeam, FogState, type Ghost, refreshFog } from './fog.js';
export { vision } from './plugin.js';
