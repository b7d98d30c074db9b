// Ties encounters to the engine: gives out turns, tidies up after them, plays counters and calls the end.
import { type Context, defineObserver, type Entity, NO_ENTITY } from '@drumline/core';
import { isCombatant, isTurnOf, removeCombatant } from '../engine/inputs.js';
import { defineBattleListener } from '../engine/outputs.js';
import { dropTurnWork, isWaiting } from '../engine/scheduler.js';
import { Battle, Charge, chargeRate, Combatant } from '../engine/state.js';
import { reset } from '../engine/turns.js';
import { takeTurn } from './choosing.js';
import { playCounter } from './counters.js';
import { EncounterEnded, encounterListeners } from './events.js';
import { dropCast, finishCast } from './sequencer.js';
import { Encounter, Fighter } from './state.js';
import { conditionOf, encounterOf } from './targets.js';

/** Ends an encounter at once, as a story may ask. It takes no more Beats. Returns false if it had ended already. */
export function endEncounter(context: Context, encounter: Entity, winner: number = 0): boolean {
  const state = context.get(encounter, Encounter);
  const battle = context.get(encounter, Battle);
  if (state.ended) return false;
  dropCast(context, encounter, state.cast.caster);
  context.set(encounter, Encounter, { ended: true, winner, counters: [] });
  context.set(encounter, Battle, { hold: 'all', work: [], nextDue: 0 });
  reset(context, encounter, battle.active, 'lost');
  context.emit(EncounterEnded, encounter, { winner });
  for (const listener of context.service(encounterListeners)) listener.ended?.(context, encounter, winner);
  return true;
}

function countSides(context: Context, encounter: Entity): void {
  const state = context.get(encounter, Encounter);
  const left = new Set<number>();
  state.recount = false;
  for (const fighter of state.fighters) {
    const condition = conditionOf(context, fighter);
    if (condition === 'standing' || condition === 'arriving') left.add(context.get(fighter, Fighter).side);
  }
  if (left.size <= 1) endEncounter(context, encounter, [...left][0]);
}

function dropCounter(context: Context, battle: Entity, combatant: Entity): void {
  if (context.find(battle, Encounter)?.cast.turn === 0) dropCast(context, battle, combatant);
}

export const referee = defineBattleListener({
  id: 'seerin-atb.referee',
  becameActive(context, { battle, combatant, turn }) {
    if (encounterOf(context, combatant) !== battle || !isTurnOf(context, battle, combatant, turn)) return;
    takeTurn(context, battle, combatant);
  },
  turnEnded(context, { battle, combatant, turn, reason }) {
    const state = context.find(battle, Encounter);
    if (!state) return;
    if (state.chooser === combatant) state.chooser = NO_ENTITY;
    if (state.cast.turn === turn) dropCast(context, battle, combatant);
    if (reason !== 'finished') dropTurnWork(context, battle, combatant);
  },
  frozen: (context, { battle, combatant }) => dropCounter(context, battle, combatant),
  // The bare engine leaves a cleared combatant ready for ever. Here it forfeits the turn and charges anew.
  cleared(context, { battle, combatant }) {
    if (!context.has(battle, Encounter)) return;
    dropCounter(context, battle, combatant);
    if (!isCombatant(context, battle, combatant) || context.get(combatant, Combatant).state !== 'ready') return;
    if (context.get(battle, Battle).queue.indexOf(combatant) < 0) reset(context, battle, combatant, 'cleared');
  },
  beat(context, battle) {
    const table = context.table(Encounter);
    const row = table.rowOf(battle);
    if (row < 0) return;
    const { cast, recount, counters, ended } = table.columns;
    // Its next step was cancelled, or is one that a later build has lost.
    if (cast.work[row] !== 0 && !isWaiting(context, battle, cast.work[row])) finishCast(context, battle);
    while (cast.caster[row] === NO_ENTITY && !ended[row]) {
      if (recount[row]) countSides(context, battle);
      else if (counters.length[row] > 0 && context.get(battle, Battle).active === NO_ENTITY)
        playCounter(context, battle);
      else return;
    }
  },
});

/** A fighter that is destroyed, or is one no longer, counts as gone. */
export const departures = defineObserver({
  id: 'seerin-atb.departures',
  component: Fighter,
  removed(context, fighter) {
    const { encounter, statuses } = context.get(fighter, Fighter);
    if (statuses.length > 0 && context.has(fighter, Charge)) context.modify(fighter, chargeRate, null);
    const state = context.find(encounter, Encounter);
    if (!state) return;
    const place = state.fighters.indexOf(fighter);
    if (place >= 0) state.fighters.removeAt(place);
    state.recount = true;
    dropCast(context, encounter, fighter);
    removeCombatant(context, encounter, fighter);
  },
});
