import type { Component } from '../../kernel/content/schema.js';
import type { Context } from '../../kernel/context.js';
import type { Entity } from '../../state/entity.js';
import { effectiveValue, modifierState } from '../../state/modifiers.js';
import { grantIncome } from '../economy/income.js';
import { entitiesReached } from './in-force.js';
import type { Operation, Plan } from './plan.js';
import { type Holder, isPlayer } from './records.js';

function changeBase(context: Context, key: number, operation: Operation): void {
  const { field, type } = operation;
  context.write(key, field, effectiveValue(type, modifierState(context.readBase(key, field), operation)));
}

/** Makes an effect's lasting changes and grants its income, once for each stack. No game code runs. */
export function deliver(context: Context, holder: Holder, plan: Plan, stacks: number): void {
  const { changes, effect } = plan;
  const entities = changes.length > 0 ? entitiesReached(context, holder, plan) : [];
  for (let stack = 0; stack < stacks; stack++) {
    for (const operation of changes) {
      const { schema } = operation;
      const keys =
        schema.scope === 'player' ? [holder] : entities.filter((each) => context.has(each, schema as Component));
      for (const key of keys) changeBase(context, key, operation);
    }
    if (effect.income)
      grantIncome(context, isPlayer(holder) ? holder : context.ownerOf(holder as Entity), effect.income);
  }
}
