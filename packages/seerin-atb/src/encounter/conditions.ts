import { type Context, type Entity, NO_ENTITY } from '@drumline/core';
import { requireWithin } from '../engine/bounds.js';
import { finishTurn, removeCombatant, setCharge } from '../engine/inputs.js';
import { Charge, CHARGES } from '../engine/state.js';
import { reset } from '../engine/turns.js';
import { ConditionChanged, encounterListeners } from './events.js';
import { dropCast } from './sequencer.js';
import { type Condition, Encounter, Fighter } from './state.js';
import { removeAllStatuses } from './statuses.js';
import { conditionOf, encounterOf } from './targets.js';

/** Moves a fighter that is in the condition `from`, lets `follow` bring the engine in line, and tells the listeners. */
export function changeCondition(
  context: Context,
  fighter: Entity,
  [from, to]: readonly [Condition, Condition],
  follow: (encounter: Entity) => void,
): boolean {
  const encounter = encounterOf(context, fighter);
  if (encounter === NO_ENTITY || conditionOf(context, fighter) !== from) return false;
  context.get(fighter, Fighter).condition = to;
  context.get(encounter, Encounter).recount = true;
  if (context.has(fighter, Charge)) context.get(fighter, Charge).able = to !== 'down';
  context.emit(ConditionChanged, fighter, { from, to });
  follow(encounter);
  for (const listener of context.service(encounterListeners)) listener.conditionChanged?.(context, fighter, from, to);
  return true;
}

/** A standing fighter falls: it loses its charge, its turn, its skill and its statuses. Returns whether it stood. */
export function knockOut(context: Context, fighter: Entity): boolean {
  return changeCondition(context, fighter, ['standing', 'down'], (encounter) => {
    dropCast(context, encounter, fighter);
    reset(context, encounter, fighter, 'lost');
    removeAllStatuses(context, fighter);
  });
}

/** A fighter that is down stands again, with an empty gauge unless a charge is given. Returns whether it was down. */
export function revive(context: Context, fighter: Entity, charge: number = 0): boolean {
  requireWithin('charge', charge, CHARGES);
  return changeCondition(context, fighter, ['down', 'standing'], (encounter) =>
    setCharge(context, encounter, fighter, charge),
  );
}

/** A standing fighter leaves for good; in its own turn, that finishes the turn. Returns whether it stood. */
export function flee(context: Context, fighter: Entity): boolean {
  return changeCondition(context, fighter, ['standing', 'fled'], (encounter) => {
    dropCast(context, encounter, fighter);
    finishTurn(context, encounter, fighter);
    removeCombatant(context, encounter, fighter);
    removeAllStatuses(context, fighter);
  });
}
