// The moves of a combatant's machine and of the ready queue. Each changes all its state before it tells anybody.
import { type Context, type Entity, NO_ENTITY } from '@drumline/core';
import { BecameActive, BecameReady, type TurnEnd, TurnEnded } from './outputs.js';
import { runtimeOf } from './runtime.js';
import { Battle, CHARGING, Combatant, READY } from './state.js';

export function becomeReady(context: Context, battle: Entity, combatant: Entity): void {
  const { beat, queue } = context.get(battle, Battle);
  context.get(combatant, Combatant).state = 'ready';
  queue.push(combatant);
  context.emit(BecameReady, combatant, { battle, beat });
  runtimeOf(context).announce((listener) => listener.becameReady?.(context, { battle, combatant, beat }));
}

export function becomeActive(context: Context, battle: Entity, combatant: Entity): void {
  const state = context.get(battle, Battle);
  const { beat } = state;
  const turn = ++state.turn;
  state.active = combatant;
  context.emit(BecameActive, combatant, { battle, beat, turn });
  runtimeOf(context).announce((listener) => listener.becameActive?.(context, { battle, combatant, beat, turn }));
}

/** Takes a combatant out of its turn, or out of the queue. */
export function withdraw(context: Context, battle: Entity, combatant: Entity, reason: TurnEnd): void {
  const state = context.get(battle, Battle);
  if (state.active !== combatant) {
    const place = state.queue.indexOf(combatant);
    if (place >= 0) state.queue.removeAt(place);
  } else if (combatant !== NO_ENTITY) {
    const { beat, turn } = state;
    state.active = NO_ENTITY;
    if (state.hold === 'turn') state.hold = 'nothing';
    context.emit(TurnEnded, combatant, { battle, beat, turn, reason });
    runtimeOf(context).announce((listener) => listener.turnEnded?.(context, { battle, combatant, beat, turn, reason }));
  }
}

/** Empties the gauge and ends all waiting. A frozen combatant stays frozen. */
export function reset(context: Context, battle: Entity, combatant: Entity, reason: TurnEnd): void {
  const runtime = runtimeOf(context);
  if (runtime.isMember(context, battle, combatant)) {
    const { charges, machines } = runtime;
    const row = machines.rowOf(combatant);
    charges.columns.value[charges.rowOf(combatant)] = 0;
    if (machines.columns.state[row] === READY) machines.columns.state[row] = CHARGING;
  }
  withdraw(context, battle, combatant, reason);
}
