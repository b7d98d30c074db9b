import type { Command } from '../../kernel/content/command.js';
import { defineObserver, type Observer } from '../../kernel/content/observer.js';
import type { Definition } from '../../kernel/content/registry.js';
import type { Component } from '../../kernel/content/schema.js';
import { defineTag } from '../../kernel/content/tag.js';
import type { Fields } from '../../state/field-types.js';
import { orderCommand, orderPayload } from '../brokers/commands.js';
import { definePocket } from '../steps/pocket.js';
import { reserveRecords } from '../steps/records.js';
import { defineScript, type NoFields, stateComponent } from '../steps/script.js';
import { type Ability, type AbilityOptions, AbilityTypes, type Order } from './ability.js';
import { APPROACH, ARRIVED, RunningAbility } from './ability-run.js';
import { addDormant } from './agenda.js';
import { chainOf } from './gates.js';
import { isListed, withdraw } from './grants.js';

const APPROACH_STEPS = {
  [APPROACH]: (run: RunningAbility): void => run.approach(false),
  [ARRIVED]: (run: RunningAbility): void => run.approach(true),
};

function followComponent(ability: Ability, component: Component): Observer {
  return defineObserver({
    id: `${ability.id}/grant`,
    component,
    added(context, entity) {
      // At a spawn, so that the first order to an army finds the room made.
      if (ability.kind === 'primary') reserveRecords(context, entity);
      if (ability.kind === 'passive' && !isListed(context, entity, ability)) addDormant(context, entity, ability);
    },
    removed(context, entity) {
      if (context.isAlive(entity) && !isListed(context, entity, ability)) withdraw(context, entity, ability);
    },
  });
}

/** An ability, for a plugin's `provides`. It begins at the step `start`, and runs until a step ends it. */
export function defineAbility<Step extends string, State extends Fields = NoFields, Input extends Fields = NoFields>(
  options: AbilityOptions<Step, State, Input>,
): Ability<State, Input> {
  const { steps, target = 'none', ...rules } = options as unknown as AbilityOptions<string, Fields, Fields>;
  const { id, kind = 'primary', grantedBy } = rules;
  const includes: Definition[] = [defineTag(id)];
  const chain = chainOf(rules);
  const state = stateComponent(id, rules.state);
  const script = defineScript({
    id,
    state,
    steps: chain.some((gate) => gate.approach) ? { ...steps, ...APPROACH_STEPS } : steps,
    primary: kind === 'primary',
    attach: (context, entity, serial) => new RunningAbility(context, entity, serial, ability),
  });
  const ability: Ability = {
    ...rules,
    registry: AbilityTypes,
    includes,
    kind,
    targets: [target].flat(),
    chain,
    state,
    script,
    inputs: definePocket(`${id}/inputs`, rules.input),
    order: (units, order?: Order): Command => ({ type: id, payload: orderPayload(units, order) }),
  };
  includes.push(script);
  if (ability.inputs) includes.push(ability.inputs);
  if (grantedBy) includes.push(followComponent(ability, grantedBy));
  if (kind !== 'passive' && rules.orderable !== false) includes.push(orderCommand(ability));
  return ability as unknown as Ability<State, Input>;
}
