import { definePlugin, modifiable } from '@drumline/core';
import { AtbSettings, clock } from './engine/clock.js';
import { AddCombatant, Beat, FinishedTurn, Frozen, Thawed } from './engine/commands.js';
import { BecameActive, BecameReady, TurnEnded } from './engine/outputs.js';
import { CanCharge, runtime } from './engine/runtime.js';
import { Battle, Charge, chargeRate, Combatant } from './engine/state.js';

/** The engine: charge, the ready queue, turns and the scheduler, at 12 beats a second. */
export const atb = definePlugin({
  id: 'seerin-atb',
  provides: [
    ...[Battle, Charge, Combatant, modifiable(chargeRate)],
    ...[AtbSettings, CanCharge, runtime, clock],
    ...[Beat, AddCombatant, FinishedTurn, Frozen, Thawed],
    ...[BecameReady, BecameActive, TurnEnded],
  ],
});
