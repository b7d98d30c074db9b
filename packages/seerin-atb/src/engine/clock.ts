import { defineSettings, defineSystem, t, TICKS_PER_SECOND } from '@drumline/core';
import { beat } from './beat.js';
import { Battle } from './state.js';

/** The settings of all of a game's battles. */
export const AtbSettings = defineSettings('seerin-atb.settings', {
  /** With 0, only Beat commands and calls of `beat` move a battle. */
  beatsPerSecond: t.int(12, { min: 0, max: 3000 }),
  /** Whether Beats are held back while a player chooses, in an encounter that does not say. */
  wait: t.flag(true),
});

/** Beats follow from the tick alone, so they never drift and need no state. */
export const clock = defineSystem({
  id: 'seerin-atb.clock',
  phase: 'AbilityExecution',
  run(context) {
    const { beatsPerSecond } = context.settings(AtbSettings);
    if (beatsPerSecond === 0) return;
    const beatsBy = (tick: number): number => Math.floor((tick * beatsPerSecond) / TICKS_PER_SECOND);
    for (let due = beatsBy(context.tick + 1) - beatsBy(context.tick); due > 0; due--) {
      for (const battle of context.query(Battle)) beat(context, battle);
    }
  },
});
