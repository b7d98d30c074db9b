import type { Refusal } from '../../kernel/content/command.js';
import type { Context } from '../../kernel/context.js';
import type { View } from '../../kernel/view.js';
import type { Entity } from '../../state/entity.js';
import type { Fields } from '../../state/field-types.js';
import { type Engine, Steps } from '../steps/engine.js';
import { openRun } from '../steps/step-run.js';
import { type AbilityLike, abilityOf, type Activation, type Attempt } from './ability.js';
import { abilitiesRunBy, cancels, RunningAbility } from './ability-run.js';
import { clearQueue, dormantOf, dropDormant, pushOrder, queueLength, shiftOrder } from './agenda.js';
import { attemptOf, judge, precheck, refusalIn } from './gates.js';
import { AbilitySettings, Agenda, OrderDropped, QueueLoad, Reviews } from './state.js';

function cancelPrimary(engine: Engine, context: Context, entity: Entity): boolean {
  const run = engine.runAt(context, entity, engine.primaryOf(entity));
  run?.cancel();
  return run !== undefined;
}

/** Cancels the primary, and lets nothing that this sets off take its place. */
function makeWay(engine: Engine, context: Context, entity: Entity): boolean {
  engine.replacing.push(entity);
  const cancelled = cancelPrimary(engine, context, entity);
  engine.replacing.pop();
  return cancelled;
}

/**
 * What the old primary's ending may have brought about, and would have cancelled the new one a moment later. The other
 * gates are not asked again, so that an ability can require a tag that the one before it owned.
 */
function refusalAfterEnding(view: View, attempt: Attempt): Refusal | undefined {
  const tag = attempt.ability.interruptedBy?.find((each) => view.tags.has(attempt.entity, each));
  return precheck(view, attempt) ?? (tag === undefined ? undefined : { reason: 'blocked', params: { tag } });
}

/** Starts an attempt that the gates have passed. */
function begin(context: Context, attempt: Attempt, approach: boolean, keepQueue: boolean): Refusal | undefined {
  const { entity, ability } = attempt;
  const engine = context.service(Steps);
  if (ability.kind === 'primary') {
    if (engine.replacing.includes(entity)) return { reason: 'interrupted' };
    if (!keepQueue) clearQueue(context, entity);
    const refusal = makeWay(engine, context, entity) && refusalAfterEnding(context, attempt);
    if (refusal) return refusal;
  } else if (engine.recordOf(entity, ability.script) !== 0) return { reason: 'already-running' };
  if (ability.kind === 'passive') dropDormant(context, entity, ability);
  const serial = openRun(engine, context, entity, ability.script);
  return new RunningAbility(context, entity, serial, ability).launch(attempt, approach);
}

/** Whether a queued order would have to wait. */
export function isOccupied(view: View, entity: Entity): boolean {
  return view.service(Steps).primaryOf(entity) !== 0 || queueLength(view, entity) > 0;
}

/** Why an attempt could not be put at the end of the entity's queue. */
export function queueRefusal(view: View, attempt: Attempt): Refusal | undefined {
  const refusal = precheck(view, attempt);
  if (refusal) return refusal;
  const { maxQueuedOrders: limit, maxQueuedOrdersPerPlayer: inAll } = view.settings(AbilitySettings);
  if (queueLength(view, attempt.entity) >= limit) return { reason: 'queue-full', params: { limit } };
  const { orders } = view.record(view.ownerOf(attempt.entity), QueueLoad);
  return orders >= inAll ? { reason: 'queue-full', params: { limit: inAll } } : undefined;
}

function activateNow(context: Context, attempt: Attempt, keepQueue: boolean): Refusal | undefined {
  const verdict = judge(context, attempt);
  return refusalIn(verdict) ?? begin(context, attempt, verdict !== undefined, keepQueue);
}

export function activate(context: Context, attempt: Attempt, queue: boolean): Refusal | undefined {
  if (!queue || !isOccupied(context, attempt.entity)) return activateNow(context, attempt, false);
  const refusal = queueRefusal(context, attempt);
  if (!refusal) pushOrder(context, attempt);
  return refusal;
}

/** Asks the gates and, if they pass, runs the first step at once. A primary replaces the primary and the queue. */
export function activateAbility<Input extends Fields>(
  context: Context,
  entity: Entity,
  ability: AbilityLike<Input>,
  activation: Activation<NoInfer<Input>> = {},
): Refusal | undefined {
  const attempt = attemptOf(context, entity, abilityOf(context, ability), activation as Activation);
  return activate(context, attempt, activation.queue ?? false);
}

/** Cancels one ability, or else the primary; the queue goes on. Returns whether it was running. */
export function cancelAbility(context: Context, entity: Entity, ability?: AbilityLike): boolean {
  const engine = context.service(Steps);
  if (ability === undefined) return cancelPrimary(engine, context, entity);
  const type = abilityOf(context, ability);
  const run = engine.runAt(context, entity, engine.recordOf(entity, type.script));
  dropDormant(context, entity, type);
  run?.cancel();
  return run !== undefined;
}

/** Cancels the primary and empties the queue. */
export function clearOrders(context: Context, entity: Entity): void {
  makeWay(context.service(Steps), context, entity);
  clearQueue(context, entity);
}

function wakePassives(context: Context, entity: Entity): void {
  for (const ability of dormantOf(context, entity)) {
    // An earlier one may have taken it off the list.
    if ((context.find(entity, Agenda)?.dormant.indexOf(ability.id) ?? -1) < 0) continue;
    if (abilitiesRunBy(context, entity).some((other) => cancels(other, ability))) continue;
    activateNow(context, attemptOf(context, entity, ability, {}), true);
  }
}

// No more orders than were there at first, so that one which queues itself cannot hold up the tick.
function startQueued(engine: Engine, context: Context, entity: Entity): void {
  for (let left = queueLength(context, entity); left > 0 && engine.primaryOf(entity) === 0; left--) {
    const attempt = queueLength(context, entity) > 0 ? shiftOrder(context, entity) : undefined;
    if (!attempt || !activateNow(context, attempt, true)) continue;
    context.emit(OrderDropped, entity, { ability: attempt.ability.id });
  }
}

/** Starts the passives that may now run, by id, and then the next order of each entity that is free. */
export function reviewAgendas(context: Context): void {
  if (context.table(Reviews).columns.entities.length[0] === 0) return;
  const engine = context.service(Steps);
  const reviews = context.singleton(Reviews).entities;
  const entities = reviews.toArray();
  reviews.resize(0);
  engine.hold();
  for (const entity of entities) {
    const agenda = context.isAlive(entity) ? context.find(entity, Agenda) : undefined;
    if (!agenda?.due) continue;
    agenda.due = false;
    context.focus(entity);
    wakePassives(context, entity);
    startQueued(engine, context, entity);
  }
  engine.release(context);
}
