import { definePlugin, type Plugin } from '../kernel/content/plugin.js';
import { defineSetup } from '../kernel/content/system.js';
import { Footprint } from './footprint.js';
import { gridLevels, levelSeam, LoadedLevel } from './level-source.js';
import { spatialIndexParts } from './spatial-index.js';
import { spawnPlaced } from './spawn-placed.js';
import { Transform } from './transform.js';

/** Space: the level, where entities are and what ground they cover. It spawns the level's entities at the start. */
export const levels: Plugin = definePlugin({
  id: 'core.level',
  provides: [
    Transform,
    Footprint,
    levelSeam,
    gridLevels,
    LoadedLevel,
    ...spatialIndexParts,
    // After the setups that prepare players, so that observers of a spawn find those ready.
    defineSetup({ id: 'core.level.entities', priority: 100, run: spawnPlaced }),
  ],
});
