import { type Context, type Entity, NO_ENTITY } from '@drumline/core';
import { chooseTargets } from './choosing.js';
import { canAct, startCast } from './sequencer.js';
import { type Skill, Skills } from './skill.js';
import { Encounter } from './state.js';
import { encounterOf } from './targets.js';

/**
 * Has a fighter play a skill out of turn, at no cost in charge, once the turn under way is over. Returns false if it
 * cannot act, has a counter waiting already, or would be answering a counter.
 */
export function counter(context: Context, fighter: Entity, skill: Skill, target: Entity = NO_ENTITY): boolean {
  const encounter = encounterOf(context, fighter);
  if (encounter === NO_ENTITY || !canAct(context, encounter, fighter)) return false;
  const { cast, counters } = context.get(encounter, Encounter);
  const answersCounter = cast.caster !== NO_ENTITY && cast.turn === 0;
  if (answersCounter || [...counters].some(({ caster }) => caster === fighter)) return false;
  counters.push({ caster: fighter, skill: skill.id, target });
  return true;
}

/** Begins the first waiting counter, or drops it if its caster, its skill or its target is no longer fit. */
export function playCounter(context: Context, encounter: Entity): void {
  const { counters } = context.get(encounter, Encounter);
  const { caster, skill: id, target } = counters.at(0);
  counters.removeAt(0);
  const skill = context.game.find(Skills, id ?? '');
  if (!skill || !canAct(context, encounter, caster) || skill.usable?.(context, caster) === false) return;
  const targets = chooseTargets(context, caster, skill, target);
  if (targets.length > 0) startCast(context, caster, skill, targets, 0);
}
