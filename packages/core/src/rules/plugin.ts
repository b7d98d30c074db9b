import { definePlugin, type Plugin } from '../kernel/content/plugin.js';
import { abilities } from './abilities/plugin.js';
import { bots } from './bots/plugin.js';
import { economy } from './economy/plugin.js';
import { effects } from './effects/plugin.js';
import { lifespans } from './lifespans/lifespan.js';
import { match } from './match/plugin.js';

/** All the rules that know nothing of space. */
export const rules: Plugin = definePlugin({
  id: 'core.rules',
  requires: [abilities, bots, economy, effects, lifespans, match],
});
