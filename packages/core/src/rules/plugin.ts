import { definePlugin, type Plugin } from '../kernel/content/plugin.js';
import { economy } from './economy/plugin.js';
import { lifespans } from './lifespans/lifespan.js';
import { match } from './match/plugin.js';

/** All the rules that know nothing of space. */
export const rules: Plugin = definePlugin({ id: 'core.rules', requires: [economy, lifespans, match] });
