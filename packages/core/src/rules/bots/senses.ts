import type { Refusal } from '../../kernel/content/command.js';
import type { View } from '../../kernel/view.js';
import { type Stance, stanceBetween } from '../../relations/stance.js';
import type { Entity } from '../../state/entity.js';
import type { AbilityLike, Activation } from '../abilities/ability.js';
import { checkAbility } from '../abilities/gates.js';
import { type Activity, primaryAbility } from '../abilities/inspect.js';
import { toTarget } from '../abilities/target.js';
import { mayCommand } from '../brokers/control.js';
import { type Balance, balanceOf } from '../economy/balance.js';
import type { Resource } from '../economy/resource.js';
import { defineSense } from './perception.js';
import { perceives } from './turn.js';

function refusal(
  view: View,
  player: number,
  entity: Entity,
  ability: AbilityLike,
  activation?: Activation,
): Refusal | undefined {
  if (!mayCommand(view, player, entity)) return { reason: 'no-performer' };
  const target = toTarget(activation?.target);
  if (target.kind === 'entity' && !perceives(view, player, target.entity)) return { reason: 'target-gone' };
  return checkAbility(view, entity, ability, activation);
}

/** What a bot can ask about the rules, as in `bot.ask(Senses.balance, Gold)`. */
export const Senses = {
  /** The player's own holding of a resource. */
  balance: defineSense({
    cost: 1,
    read: (view, player, resource: Resource | string): Balance => balanceOf(view, player, resource),
  }),
  /** How the player stands with another. */
  stance: defineSense({ cost: 1, read: (view, player, other: number): Stance => stanceBetween(view, player, other) }),
  playerTag: defineSense({ cost: 1, read: (view, player, tag: string): boolean => view.playerTags.has(player, tag) }),
  /** The primary ability of an entity that the player may command. */
  activity: defineSense({
    cost: 1,
    read: (view, player, entity: Entity): Activity | undefined =>
      mayCommand(view, player, entity) ? primaryAbility(view, entity) : undefined,
  }),
  /** `checkAbility`, for an entity that the player may command. */
  refusal: defineSense({ cost: 5, read: refusal }),
} as const;
