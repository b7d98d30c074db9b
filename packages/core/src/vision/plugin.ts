import { definePlugin, type Plugin } from '../kernel/content/plugin.js';
import { defineSetup, defineSystem } from '../kernel/content/system.js';
import { defineLayer } from '../level/layer-registry.js';
import { levels } from '../level/plugin.js';
import { relations } from '../relations/plugin.js';
import { Remembered, Sight, SightBlocker, Stealth, VisionSettings } from './components.js';
import { fogSeam, refreshFog } from './fog.js';
import { sightOptionsOf } from './scene.js';
import { shadowcastFog } from './shadowcast-fog.js';
import { sightLayer } from './sight-layer.js';

/** Fog of war. */
export const vision: Plugin = definePlugin({
  id: 'core.vision',
  requires: [levels, relations],
  provides: [
    Sight,
    SightBlocker,
    Stealth,
    Remembered,
    VisionSettings,
    defineLayer(sightLayer, sightOptionsOf),
    fogSeam,
    shadowcastFog,
    defineSetup({ id: 'core.vision', priority: 1000, run: refreshFog }),
    defineSystem({
      id: 'core.vision',
      phase: 'PostTick',
      priority: -50,
      // What `populate` spawned came after the setup, and should not wait for its turn.
      run: (context) => context.seam(fogSeam).update(context, context.tick === 0),
    }),
  ],
});
