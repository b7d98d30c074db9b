import { definePlugin, type Plugin } from '../kernel/content/plugin.js';
import { rules } from '../rules/plugin.js';
import { vision } from '../vision/plugin.js';
import { construction } from './construction/plugin.js';
import { containment } from './containment/plugin.js';
import { fogPerception } from './map-senses.js';
import { orders } from './orders.js';
import { production } from './production/plugin.js';

/** All that core has for a real-time strategy game. */
export const rts: Plugin = definePlugin({
  id: 'core.rts',
  requires: [rules, orders, production, construction, containment, vision],
  provides: [fogPerception],
});
