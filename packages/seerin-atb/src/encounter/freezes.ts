import { type Context, defineCommand, type Entity, NO_ENTITY, t } from '@drumline/core';
import { freeze, thaw } from '../engine/inputs.js';
import { Combatant } from '../engine/state.js';
import { Fighter } from './state.js';
import { Statuses } from './status.js';
import { encounterOf } from './targets.js';

/** The engine's freezes do not stack, so it is sent Frozen for a fighter's first freeze and Thawed after its last. */
export function bridgeFreezes(context: Context, fighter: Entity): void {
  const { encounter, freezes, statuses } = context.get(fighter, Fighter);
  const isHeld = freezes > 0 || [...statuses].some(({ status }) => context.game.find(Statuses, status ?? '')?.freezes);
  if (!isHeld) thaw(context, encounter, fighter);
  else if (context.find(fighter, Combatant)?.state !== 'frozen') freeze(context, encounter, fighter);
}

/** FreezeStarted: the fighter is frozen until as many `endFreeze` have come, and no status freezes it. */
export function startFreeze(context: Context, fighter: Entity): void {
  if (encounterOf(context, fighter) === NO_ENTITY) return;
  context.get(fighter, Fighter).freezes++;
  bridgeFreezes(context, fighter);
}

/** FreezeEnded. One that matches no `startFreeze` does nothing. */
export function endFreeze(context: Context, fighter: Entity): void {
  if (encounterOf(context, fighter) === NO_ENTITY || context.get(fighter, Fighter).freezes === 0) return;
  context.get(fighter, Fighter).freezes--;
  bridgeFreezes(context, fighter);
}

/** The host's command for `startFreeze`. */
export const FreezeStarted = defineCommand({
  id: 'seerin-atb.FreezeStarted',
  from: 'host',
  payload: { fighter: t.entity() },
  apply: (context, { fighter }) => startFreeze(context, fighter),
});

/** The host's command for `endFreeze`. */
export const FreezeEnded = defineCommand({
  id: 'seerin-atb.FreezeEnded',
  from: 'host',
  payload: { fighter: t.entity() },
  apply: (context, { fighter }) => endFreeze(context, fighter),
});
