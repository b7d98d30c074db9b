// What a battle that is driven by hand needs beside the engine's inputs. In a game, its own code does these things.
import { defineCommand, t } from '@drumline/core';
import { Actions } from '../engine/action.js';
import { forBattle, subject } from '../engine/commands.js';
import { clearTurn, setCharge } from '../engine/inputs.js';
import { cancelWork, clearEffect, schedule } from '../engine/scheduler.js';
import { Charge, CHARGES, DELAYS, RATES } from '../engine/state.js';

/** A command gives no answer, so the new entity is found as the last to have got a `Charge`. */
export const Spawn = defineCommand({
  id: 'seerin-atb.Spawn',
  from: 'host',
  payload: {},
  apply: (context) => context.spawn(null, { with: [Charge.with()] }),
});

export const Destroy = defineCommand({
  id: 'seerin-atb.Destroy',
  from: 'host',
  payload: { combatant: t.entity() },
  apply: (context, { combatant }) => context.destroy(combatant),
});

export const SetRate = defineCommand({
  id: 'seerin-atb.SetRate',
  from: 'host',
  payload: { combatant: t.entity(), rate: t.int(100, RATES) },
  apply(context, { combatant, rate }) {
    if (context.has(combatant, Charge)) context.set(combatant, Charge, { rate });
  },
});

export const SetAble = defineCommand({
  id: 'seerin-atb.SetAble',
  from: 'host',
  payload: { combatant: t.entity(), able: t.flag() },
  apply(context, { combatant, able }) {
    if (context.has(combatant, Charge)) context.set(combatant, Charge, { able });
  },
});

export const SetCharge = defineCommand({
  ...forBattle,
  id: 'seerin-atb.SetCharge',
  payload: { ...subject, value: t.int(0, CHARGES) },
  apply: (context, { battle, combatant, value }) => setCharge(context, battle, combatant, value),
});

export const Schedule = defineCommand({
  ...forBattle,
  id: 'seerin-atb.Schedule',
  payload: {
    battle: t.entity(),
    action: t.ref(Actions),
    delay: t.int(0, DELAYS),
    owner: t.entity(),
    effect: t.int(0, { min: 0 }),
    target: t.entity(),
    data: t.int(),
  },
  apply: (context, { battle, action, ...options }) => schedule(context, battle, action ?? '', options),
});

export const CancelWork = defineCommand({
  ...forBattle,
  id: 'seerin-atb.CancelWork',
  payload: { battle: t.entity(), id: t.int() },
  apply: (context, { battle, id }) => cancelWork(context, battle, id),
});

export const ClearTurn = defineCommand({
  ...forBattle,
  id: 'seerin-atb.ClearTurn',
  payload: subject,
  apply: (context, { battle, combatant }) => clearTurn(context, battle, combatant),
});

export const ClearEffect = defineCommand({
  ...forBattle,
  id: 'seerin-atb.ClearEffect',
  payload: { battle: t.entity(), effect: t.int() },
  apply: (context, { battle, effect }) => clearEffect(context, battle, effect),
});

export const handCommands = [Spawn, Destroy, SetRate, SetAble, SetCharge, Schedule, CancelWork, ClearTurn, ClearEffect];
