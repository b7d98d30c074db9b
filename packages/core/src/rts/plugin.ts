import { definePlugin, type Plugin } from '../kernel/content/plugin.js';
import { rules } from '../rules/plugin.js';
import { orders } from './orders.js';

/** All that core has for a real-time strategy game. */
export const rts: Plugin = definePlugin({ id: 'core.rts', requires: [rules, orders] });
