import { defineObserver } from '../../kernel/content/observer.js';
import { definePlugin, type Plugin } from '../../kernel/content/plugin.js';
import { defineSystem } from '../../kernel/content/system.js';
import { effects } from '../../rules/effects/plugin.js';
import { orders } from '../orders.js';
import { cancelProduction, produce, setRally } from './abilities.js';
import { EntryCount, Produced, Producer, ProductionBlocked, ProductionFinished } from './producer.js';
import { emptyQueue } from './queue.js';
import { runProducers } from './work.js';

const losses = defineObserver({
  id: 'core.production',
  component: Producer,
  removed(context, entity) {
    emptyQueue(context, entity, context.isAlive(entity) || context.get(entity, Producer).whenLost === 'refund');
  },
  ownerChanged(context, entity) {
    emptyQueue(context, entity, true);
    context.get(entity, Producer).rally.set = false;
  },
});

/** Queues of units and research, and rally points. */
export const production: Plugin = definePlugin({
  id: 'core.production',
  requires: [effects, orders],
  provides: [
    ...[Producer, EntryCount, Produced, ProductionFinished, ProductionBlocked],
    ...[produce, cancelProduction, setRally, losses],
    defineSystem({ id: 'core.production', phase: 'AbilityExecution', priority: 5, run: runProducers }),
  ],
});
