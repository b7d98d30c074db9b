import { definePlugin, type Plugin } from '../kernel/content/plugin.js';
import { orders } from '../rts/orders.js';
import { Roster } from './roster.js';

/** What a game needs in order to play scenarios. `startScenario` adds it. */
export const scenarios: Plugin = definePlugin({
  id: 'core.scenario',
  requires: [orders],
  provides: [Roster],
});
