import type { Context } from '../../kernel/context.js';
import type { View } from '../../kernel/view.js';
import type { Entity } from '../../state/entity.js';
import { compareIds } from '../../state/names.js';
import { Steps } from '../steps/engine.js';
import { putIn, takeFrom } from '../steps/pocket.js';
import { type Ability, abilityOf, type Attempt } from './ability.js';
import { initialInput } from './input.js';
import { Agenda, QueueLoad, Reviews } from './state.js';

/** Has the entity's agenda, if it has one, looked at in the next review. */
export function requestReview(context: Context, entity: Entity): void {
  const agenda = context.find(entity, Agenda);
  if (!agenda || agenda.due || !context.isAlive(entity)) return;
  agenda.due = true;
  context.singleton(Reviews).entities.push(entity);
}

function tidy(context: Context, entity: Entity): void {
  const { orders, dormant } = context.get(entity, Agenda);
  if (orders.length + dormant.length === 0) context.remove(entity, Agenda);
}

export function addDormant(context: Context, entity: Entity, { id }: Ability): void {
  if (!context.isAlive(entity)) return;
  if (!context.has(entity, Agenda)) context.add(entity, Agenda);
  const { dormant } = context.get(entity, Agenda);
  if (dormant.indexOf(id) < 0) dormant.push(id);
  requestReview(context, entity);
}

export function dropDormant(context: Context, entity: Entity, { id }: Ability): void {
  const dormant = context.find(entity, Agenda)?.dormant;
  const place = dormant?.indexOf(id) ?? -1;
  if (place < 0) return;
  dormant?.removeAt(place);
  tidy(context, entity);
}

/** In order of id. */
export function dormantOf(context: Context, entity: Entity): Ability[] {
  const ids = context.find(entity, Agenda)?.dormant.toArray() ?? [];
  const known = ids.filter((id) => id !== null).sort(compareIds);
  return known.map((id) => abilityOf(context, id));
}

export function queueLength(view: View, entity: Entity): number {
  return view.find(entity, Agenda)?.orders.length ?? 0;
}

export function pushOrder(context: Context, { entity, ability, target, input }: Attempt): void {
  let serial = 0;
  if (ability.inputs && input !== initialInput(context, ability)) {
    serial = context.service(Steps).nextSerial();
    putIn(context, ability.inputs, entity, serial, input);
  }
  if (!context.has(entity, Agenda)) context.add(entity, Agenda);
  const agenda = context.get(entity, Agenda);
  if (agenda.orders.length === 0) agenda.player = context.ownerOf(entity);
  context.record(agenda.player, QueueLoad).orders++;
  agenda.orders.push({ ability: ability.id, target, input: serial });
}

/** Takes the first order out of a queue that has one. An old save's order for an ability that is no more is undefined. */
export function shiftOrder(context: Context, entity: Entity): Attempt | undefined {
  const { orders, player } = context.get(entity, Agenda);
  const { ability: id, target, input } = orders.at(0);
  orders.removeAt(0);
  context.record(player, QueueLoad).orders--;
  tidy(context, entity);
  if (id === null) return undefined;
  const ability = abilityOf(context, id);
  const stored = takeFrom(context, ability.inputs, entity, input);
  return { entity, ability, target, input: stored ?? initialInput(context, ability) };
}

export function clearQueue(context: Context, entity: Entity): void {
  while (queueLength(context, entity) > 0) shiftOrder(context, entity);
}
