// The engine's inputs as commands, so that replays and lockstep carry them. Only the host, as player 0, may send them.
import { defineCommand, type Entity, formatEntity, type Refusal, t, type View } from '@drumline/core';
import { beat } from './beat.js';
import { addCombatant, finishTurn, freeze, thaw } from './inputs.js';
import { Battle, CHARGES, MAXIMUMS, RATES } from './state.js';

export const BEAT_COUNTS = { min: 0, max: 1_000_000 } as const;

function check(view: View, { battle }: { readonly battle: Entity }): Refusal | undefined {
  if (view.has(battle, Battle)) return undefined;
  return { reason: 'unknown-battle', message: `Entity ${formatEntity(battle)} is not a battle.` };
}

export const forBattle = { from: 'host', check } as const;
export const subject = { battle: t.entity(), combatant: t.entity() };

/** The command for `beat`, some number of times. */
export const Beat = defineCommand({
  ...forBattle,
  id: 'seerin-atb.Beat',
  payload: { battle: t.entity(), times: t.int(1, BEAT_COUNTS) },
  apply(context, { battle, times }) {
    for (let sent = 0; sent < times; sent++) beat(context, battle);
  },
});

/** The command for `addCombatant`. A maximum or rate of 0 is one left out. */
export const AddCombatant = defineCommand({
  ...forBattle,
  id: 'seerin-atb.AddCombatant',
  payload: {
    ...subject,
    charge: t.int(0, CHARGES),
    max: t.int(0, { ...MAXIMUMS, min: 0 }),
    rate: t.int(0, { ...RATES, min: 0 }),
  },
  apply(context, { battle, combatant, charge, max, rate }) {
    addCombatant(context, battle, combatant, { charge, max: max || undefined, rate: rate || undefined });
  },
});

/** The command for `finishTurn`. Turn 0 is whichever is under way. */
export const FinishedTurn = defineCommand({
  ...forBattle,
  id: 'seerin-atb.FinishedTurn',
  payload: { ...subject, turn: t.int() },
  apply: (context, { battle, combatant, turn }) => void finishTurn(context, battle, combatant, turn),
});

/** The command for `freeze`. */
export const Frozen = defineCommand({
  ...forBattle,
  id: 'seerin-atb.Frozen',
  payload: subject,
  apply: (context, { battle, combatant }) => freeze(context, battle, combatant),
});

/** The command for `thaw`. */
export const Thawed = defineCommand({
  ...forBattle,
  id: 'seerin-atb.Thawed',
  payload: subject,
  apply: (context, { battle, combatant }) => thaw(context, battle, combatant),
});
