import { definePlugin, type Plugin } from '../kernel/content/plugin.js';
import { movement } from '../movement/index.js';
import { orderDefinitions } from './orders.js';
import { Roster } from './roster.js';

/** What a game needs in order to play scenarios. `startScenario` adds it. */
export const scenarios: Plugin = definePlugin({
  id: 'core.scenario',
  requires: [movement],
  provides: [Roster, ...orderDefinitions],
});
