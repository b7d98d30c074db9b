import { definePlugin, type Plugin } from '../kernel/content/plugin.js';
import { movement } from '../movement/plugin.js';
import { abilities } from '../rules/abilities/plugin.js';
import { move, stop } from './move.js';
import { walking } from './move-to.js';
import { RegionEntry } from './region-entered.js';

/** Abilities in space: Move, Stop, and what steps and gates need of the level. */
export const orders: Plugin = definePlugin({
  id: 'core.rts.orders',
  requires: [abilities, movement],
  provides: [move, stop, walking, RegionEntry],
});
