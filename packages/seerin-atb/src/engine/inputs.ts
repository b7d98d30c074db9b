import { type Context, type Entity, NO_ENTITY, type View } from '@drumline/core';
import { requireWithin } from './bounds.js';
import { runtimeOf } from './runtime.js';
import { dropTurnWork } from './scheduler.js';
import { Battle, Charge, CHARGES, Combatant, MAXIMUMS, RATES } from './state.js';
import { becomeReady, reset, withdraw } from './turns.js';

/** A gauge to start with. A maximum or rate that is left out stays as it is: 4,800 and 100 on a new gauge. */
export interface ChargeOptions {
  /** The opening charge; 0 unless given. */
  readonly charge?: number;
  readonly max?: number;
  readonly rate?: number;
}

export function checkChargeOptions({ charge, max, rate }: ChargeOptions): void {
  requireWithin('charge', charge, CHARGES);
  requireWithin('maximum', max, MAXIMUMS);
  requireWithin('rate', rate, RATES);
}

/** A new engine at beat 0. Destroying the entity ends it. */
export function createBattle(context: Context): Entity {
  return context.spawn(null, { with: [Battle.with()] });
}

/** Whether an entity was added to this battle, and both it and its charge still exist. */
export function isCombatant(view: View, battle: Entity, combatant: Entity): boolean {
  const runtime = runtimeOf(view);
  runtime.rowOf(battle);
  return runtime.isMember(view, battle, combatant);
}

/**
 * AddCombatant. For one that is in the battle already, it replaces the charge and nothing else; one of another battle
 * moves here. Returns false, having done nothing, for the null handle and an entity that is gone.
 */
export function addCombatant(
  context: Context,
  battle: Entity,
  combatant: Entity,
  options: ChargeOptions = {},
): boolean {
  checkChargeOptions(options);
  const isKnown = isCombatant(context, battle, combatant);
  if (!context.isAlive(combatant)) return false;
  if (!isKnown) leaveBattles(context, battle, combatant);
  if (!context.has(combatant, Charge)) context.add(combatant, Charge);
  context.set(combatant, Charge, { value: options.charge ?? 0, max: options.max, rate: options.rate });
  if (!context.has(combatant, Combatant)) {
    context.add(combatant, Combatant, { battle });
    context.get(battle, Battle).combatants.push(combatant);
  }
  return true;
}

// Its own battle too, which may list it still if its components were taken away since the last charge pass.
function leaveBattles(context: Context, battle: Entity, combatant: Entity): void {
  const former = context.find(combatant, Combatant)?.battle ?? NO_ENTITY;
  if (former !== battle && context.has(former, Battle)) removeCombatant(context, former, combatant);
  removeCombatant(context, battle, combatant);
  context.remove(combatant, Combatant);
}

/** Takes a combatant out of the battle at once. It keeps its `Charge`. */
export function removeCombatant(context: Context, battle: Entity, combatant: Entity): void {
  runtimeOf(context).rowOf(battle);
  const { combatants } = context.get(battle, Battle);
  const place = combatants.words().indexOf(combatant);
  if (place < 0) return;
  combatants.removeAt(place);
  if (context.find(combatant, Combatant)?.battle === battle) context.remove(combatant, Combatant);
  withdraw(context, battle, combatant, 'lost');
}

/** Whether it is this combatant's turn; and, if a turn is given, that very turn. */
export function isTurnOf(view: View, battle: Entity, combatant: Entity, turn: number = 0): boolean {
  const runtime = runtimeOf(view);
  const row = runtime.rowOf(battle);
  const { active, turn: latest } = runtime.battles.columns;
  return combatant !== NO_ENTITY && active[row] === combatant && (turn === 0 || latest[row] === turn);
}

/** FinishedTurn. It counts only for the active combatant and, if `turn` is given, in that turn. Returns whether it did. */
export function finishTurn(context: Context, battle: Entity, combatant: Entity, turn?: number): boolean {
  if (!isTurnOf(context, battle, combatant, turn)) return false;
  reset(context, battle, combatant, 'finished');
  return true;
}

/** Frozen. The combatant leaves the queue and its turn, keeps its charge and gains none. Freezes do not stack. */
export function freeze(context: Context, battle: Entity, combatant: Entity): void {
  const isKnown = isCombatant(context, battle, combatant);
  const { beat } = context.get(battle, Battle);
  if (isKnown) context.get(combatant, Combatant).state = 'frozen';
  withdraw(context, battle, combatant, 'frozen');
  if (isKnown) runtimeOf(context).announce((listener) => listener.frozen?.(context, { battle, combatant, beat }));
}

/** Thawed. A frozen combatant goes on charging, or is ready again if it is full. For any other it does nothing. */
export function thaw(context: Context, battle: Entity, combatant: Entity): void {
  if (!isCombatant(context, battle, combatant) || context.get(combatant, Combatant).state !== 'frozen') return;
  const { value, max } = context.get(combatant, Charge);
  if (value >= max) becomeReady(context, battle, combatant);
  else context.get(combatant, Combatant).state = 'charging';
}

/** Sets a gauge. One that fills is ready at the next charge pass; one that is no longer full leaves the queue. */
export function setCharge(context: Context, battle: Entity, combatant: Entity, value: number): void {
  requireWithin('charge', value, CHARGES);
  if (!isCombatant(context, battle, combatant)) return;
  const charge = context.get(combatant, Charge);
  const machine = context.get(combatant, Combatant);
  charge.value = value;
  if (value >= charge.max || machine.state !== 'ready' || isTurnOf(context, battle, combatant)) return;
  machine.state = 'charging';
  withdraw(context, battle, combatant, 'lost');
}

/**
 * Cancels the work that a combatant's turn owns, and takes it out of the queue and out of its turn. It stays `ready`,
 * so outside an encounter it is stalled until it is frozen and thawed, or reset, or given less than a full charge.
 */
export function clearTurn(context: Context, battle: Entity, combatant: Entity): void {
  const runtime = runtimeOf(context);
  const beat = runtime.battles.columns.beat[runtime.rowOf(battle)];
  if (combatant === NO_ENTITY) return;
  dropTurnWork(context, battle, combatant);
  withdraw(context, battle, combatant, 'cleared');
  runtime.announce((listener) => listener.cleared?.(context, { battle, combatant, beat }));
}
