import { type Entity, NO_ENTITY, type View } from '@drumline/core';
import { gainAt } from './beat.js';
import { requireWithin } from './bounds.js';
import { runtimeOf } from './runtime.js';
import { Battle, Charge, Combatant } from './state.js';

/** A turn to come. */
export interface ForecastTurn {
  readonly combatant: Entity;
  /** The beats until it begins, not counting those that pass during turns. 0 for the turn under way. */
  readonly beats: number;
}

interface Runner {
  readonly combatant: Entity;
  /** The beats from an empty gauge to a full one. */
  readonly period: number;
  /** The beat on which it fills; infinite while it waits. */
  fills: number;
}

function runnersOf(view: View, battle: Entity): Runner[] {
  const runtime = runtimeOf(view);
  return [...view.get(battle, Battle).combatants].flatMap((combatant) => {
    if (!runtime.mayCharge(view, battle, combatant)) return [];
    const { value, max, rate } = view.get(combatant, Charge);
    const beatsFrom = (charge: number): number => Math.max(1, Math.ceil((max - charge) / gainAt(rate)));
    const isCharging = view.get(combatant, Combatant).state === 'charging';
    return [{ combatant, period: beatsFrom(0), fills: isCharging ? beatsFrom(value) : Infinity }];
  });
}

/** The next turns, from the one under way, if rates stay as they are and nobody dies, freezes or thaws. */
export function forecast(view: View, battle: Entity, count: number): ForecastTurn[] {
  requireWithin('count', count ?? null, { min: 0, max: 10_000 });
  runtimeOf(view).rowOf(battle);
  const { active, queue, hold } = view.get(battle, Battle);
  const runners = hold === 'all' ? [] : runnersOf(view, battle);
  const byEntity = new Map(runners.map((runner) => [runner.combatant, runner]));
  const waiting = [...queue].flatMap((combatant) => byEntity.get(combatant) ?? []);
  const turns: ForecastTurn[] = [];
  let beats = 0;
  const take = (runner: Runner | undefined): void => {
    if (!runner) return;
    turns.push({ combatant: runner.combatant, beats });
    runner.fills = beats + runner.period;
  };
  if (active !== NO_ENTITY && count > 0) take(byEntity.get(active));
  while (turns.length < count) {
    beats = waiting.length > 0 ? beats + 1 : runners.reduce((first, { fills }) => Math.min(first, fills), Infinity);
    if (beats === Infinity) break;
    for (const runner of runners) {
      if (runner.fills > beats) continue;
      runner.fills = Infinity;
      waiting.push(runner);
    }
    take(waiting.shift());
  }
  return turns;
}
