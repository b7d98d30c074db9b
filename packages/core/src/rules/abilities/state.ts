import { defineEvent } from '../../kernel/content/event.js';
import { defineComponent, definePlayerRecord, defineSingleton } from '../../kernel/content/schema.js';
import { defineSettings } from '../../kernel/content/settings.js';
import { t } from '../../state/field-types.js';
import { receiptField } from '../economy/spending.js';
import { definePocket } from '../steps/pocket.js';
import { AbilityTypes } from './ability.js';
import { targetField } from './target.js';

/** What an entity can do. A template lists `innate`; `granted` belongs to `grantAbility`. */
export const Abilities = defineComponent('core.Abilities', {
  innate: t.list(t.ref(AbilityTypes)),
  granted: t.list(t.struct({ ability: t.ref(AbilityTypes), source: t.int(), count: t.int() })),
});

export const Cooldowns = defineComponent('core.Cooldowns', {
  until: t.list(t.struct({ ability: t.ref(AbilityTypes), tick: t.long() })),
});

/** What an entity has yet to start. It has this component only while there is something. */
export const Agenda = defineComponent('core.Agenda', {
  /** `input` is the serial under which the ability's pocket holds it, or 0 for the initial values. */
  orders: t.list(t.struct({ ability: t.ref(AbilityTypes), target: targetField, input: t.int() })),
  /** The player in whose `QueueLoad` they count. */
  player: t.int(),
  /** Passives that a gate or another ability holds back. */
  dormant: t.list(t.ref(AbilityTypes)),
  /** Whether `Reviews` lists it. */
  due: t.flag(),
});

/** The entities whose agenda is looked at in the next review. */
export const Reviews = defineSingleton('core.Reviews', { entities: t.list(t.entity()) });

/** What running abilities would refund, under the serials of their runs. */
export const Receipts = definePocket('core.Receipts', receiptField.fields)!;

/** The tags that running abilities own, under the serials of their runs. */
export const OwnedTags = definePocket('core.OwnedTags', { tags: t.list(t.tag()) })!;

/** How many orders wait in all of a player's queues. */
export const QueueLoad = definePlayerRecord('core.QueueLoad', { orders: t.int() });

/** Limits of abilities and orders. */
export const AbilitySettings = defineSettings('core.abilities', {
  /** For each entity. */
  maxQueuedOrders: t.int(64, { min: 0, max: 4096 }),
  /** For all of one player's entities, so that no player can use up `core.limits.maxListWords`. */
  maxQueuedOrdersPerPlayer: t.int(65_536, { min: 0 }),
});

/** An order that was accepted came to nothing: a gate refused it when its turn came, or after its approach. */
export const OrderDropped = defineEvent('core.OrderDropped', { ability: t.ref(AbilityTypes) });
