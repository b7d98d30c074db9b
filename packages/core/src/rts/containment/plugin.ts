import { defineObserver } from '../../kernel/content/observer.js';
import { definePlugin, type Plugin } from '../../kernel/content/plugin.js';
import { economy } from '../../rules/economy/plugin.js';
import { orders } from '../orders.js';
import { garrison, isWelcome, leaveContainer, unload } from './abilities.js';
import { abandon, disembark, unlink } from './boarding.js';
import { Contained, Container, Disembarked, Embarked, Passenger } from './containers.js';

const containers = defineObserver({
  id: 'core.containment.containers',
  component: Container,
  removed(context, entity) {
    abandon(context, entity, context.isAlive(entity) || context.get(entity, Container).whenLost === 'eject');
  },
  ownerChanged(context, entity) {
    const strangers = context
      .get(entity, Container)
      .passengers.toArray()
      .filter((each) => !isWelcome(context, each, entity));
    for (const passenger of strangers) disembark(context, passenger);
  },
});

/** Garrisons and transports. */
export const containment: Plugin = definePlugin({
  id: 'core.containment',
  requires: [economy, orders],
  provides: [
    ...[Container, Passenger, Contained, Embarked, Disembarked],
    ...[garrison, unload, leaveContainer, containers],
    defineObserver({ id: 'core.containment.passengers', component: Contained, removed: unlink }),
  ],
});
