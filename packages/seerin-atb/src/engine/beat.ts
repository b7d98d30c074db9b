import { type Context, type Entity, NO_ENTITY } from '@drumline/core';
import { removeCombatant } from './inputs.js';
import { type Runtime, runtimeOf } from './runtime.js';
import { runDueWork } from './scheduler.js';
import { Battle, Charge, CHARGE_PER_BEAT, CHARGING, Combatant, NORMAL_RATE, READY } from './state.js';
import { becomeActive, becomeReady, reset } from './turns.js';

const HOLDS = Battle.fields.hold.options;
const [NO_HOLD, HOLD_TURN, HOLD_ALL] = (['nothing', 'turn', 'all'] as const).map((hold) => HOLDS.indexOf(hold));

/** The charge that a beat gives at a rate in percent. */
export function gainAt(rate: number): number {
  return Math.max(1, ((CHARGE_PER_BEAT * rate) / NORMAL_RATE) | 0);
}

/** Beat. One that a listener or an action sends runs when the input under way is done. */
export function beat(context: Context, battle: Entity): void {
  const runtime = runtimeOf(context);
  const row = runtime.rowOf(battle);
  runtime.inputs.run(() => runBeat(context, runtime, battle, row));
}

// No row moves within a system, so `row` holds throughout.
function runBeat(context: Context, runtime: Runtime, battle: Entity, row: number): void {
  const { beat, active, hold, nextDue, work, queue } = runtime.battles.columns;
  if (hold[row] === HOLD_ALL || !context.isAlive(battle)) return;
  if (hold[row] === HOLD_TURN && runtime.mayCharge(context, battle, active[row] as Entity)) return;
  beat[row]++;
  if (work.length[row] > 0 && nextDue[row] <= beat[row]) runDueWork(context, battle);

  const actor = active[row] as Entity;
  if (actor !== NO_ENTITY && !runtime.mayCharge(context, battle, actor)) reset(context, battle, actor, 'lost');
  for (const listener of runtime.beatListeners) listener.beat?.(context, battle);
  if (active[row] !== NO_ENTITY || hold[row] !== NO_HOLD) return;

  const changed = sendBeatTicks(context, runtime, battle, row);
  if (changed) for (const combatant of changed) settle(context, runtime, battle, combatant);

  while (queue.length[row] > 0 && hold[row] === NO_HOLD) {
    const waiting = context.get(battle, Battle).queue;
    const first = waiting.at(0);
    waiting.removeAt(0);
    if (runtime.mayCharge(context, battle, first)) return becomeActive(context, battle, first);
    reset(context, battle, first, 'lost');
  }
}

// BeatTick, for every machine. It calls no listener, so the list holds still; those who need more are returned in order.
// A charging gauge is below 2^30 + 240, and gains at most 240.
function sendBeatTicks(context: Context, runtime: Runtime, battle: Entity, row: number): Entity[] | undefined {
  const { charges, machines, policy } = runtime;
  const { value, max, rate, able } = charges.columns;
  const { state, battle: home } = machines.columns;
  const { start, length } = runtime.battles.columns.combatants;
  const { lists } = context;
  let changed: Entity[] | undefined;
  for (let at = start[row], end = at + length[row]; at < end; at++) {
    const combatant = lists[at] as Entity;
    const gauge = charges.rowOf(combatant);
    const machine = machines.rowOf(combatant);
    if (gauge < 0 || machine < 0 || home[machine] !== battle || !context.isAlive(combatant)) {
      (changed ??= []).push(combatant);
    } else if (able[gauge] === 0 || !policy(context, combatant)) {
      value[gauge] = 0;
      if (state[machine] === READY) reset(context, battle, combatant, 'lost');
    } else if (state[machine] === CHARGING) {
      value[gauge] += gainAt(rate[gauge]);
      if (value[gauge] >= max[gauge]) (changed ??= []).push(combatant);
    }
  }
  return changed;
}

// A listener of an earlier combatant may have changed this one since its tick, so all is asked again.
function settle(context: Context, runtime: Runtime, battle: Entity, combatant: Entity): void {
  if (!runtime.isMember(context, battle, combatant)) return removeCombatant(context, battle, combatant);
  const { value, max } = context.get(combatant, Charge);
  if (value >= max && context.get(combatant, Combatant).state === 'charging') becomeReady(context, battle, combatant);
}
