// By hand, a step of the simulation is a beat unless it is told to rest. So a beat, the commonest input, needs no command.
import { defineCommand, defineSingleton, defineSystem, type Entity, t } from '@drumline/core';
import { beat } from '../engine/beat.js';

export const Pulse = defineSingleton('seerin-atb.Pulse', { battle: t.entity(), resting: t.flag() });

export const Rest = defineCommand({
  id: 'seerin-atb.Rest',
  from: 'host',
  payload: {},
  apply: (context) => void (context.table(Pulse).columns.resting[0] = 1),
});

export const pulse = defineSystem({
  id: 'seerin-atb.pulse',
  phase: 'AbilityExecution',
  run(context) {
    const { battle, resting } = context.table(Pulse).columns;
    if (resting[0] === 0) beat(context, battle[0] as Entity);
    resting[0] = 0;
  },
});
