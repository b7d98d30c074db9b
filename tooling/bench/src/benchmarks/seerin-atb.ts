import { isDeepStrictEqual } from 'node:util';
import { slotOf } from '@drumline/core';
import { createTournament } from '@drumline/encounter';
import { BecameActive, createAtb } from '@drumline/seerin-atb';
import type { Benchmark, Figure } from '../benchmark.js';
import { type Gauge, XStateEngine } from '../features/seerin-atb/xstate-engine.js';
import { race, type Timing } from '../race.js';

const perSecond = (count: number, { cpuMean }: Timing): number => (1000 * count) / cpuMean;

/** Each beat and each FinishedTurn is a call of its own. Turns end at once, so every beat charges everybody. */
async function raceBeats(count: number, beats: number, maxRate: number): Promise<Figure[]> {
  const gauges = Array.from({ length: count }, (_, index): Gauge => ({
    charge: (index * 977) % 4800,
    rate: maxRate - (index % Math.ceil(maxRate / 2)),
  }));
  const peer = new XStateEngine(gauges);
  const battle = await createAtb();
  const combatants = gauges.map((gauge) => battle.add(gauge));
  const firstSlot = slotOf(combatants[0]);
  const turns = { ours: [] as number[], xstate: [] as number[] };

  function ours(): void {
    for (let beat = 0; beat < beats; beat++) {
      const turn = battle.beat().find(BecameActive.is);
      if (!turn) continue;
      turns.ours.push(slotOf(turn.entity) - firstSlot);
      battle.finishTurn(turn.entity, turn.payload.turn);
    }
  }

  function xstate(): void {
    for (let beat = 0; beat < beats; beat++) {
      peer.beat();
      if (peer.active === undefined) continue;
      turns.xstate.push(peer.active);
      peer.finishTurn(peer.active);
    }
  }

  const timings = race({ ours, xstate }, { rounds: 45, warmUp: 5, stint: 15 });
  const charges = combatants.map((combatant) => battle.chargeOf(combatant));
  if (turns.ours.length === 0 || !isDeepStrictEqual([turns.ours, charges], [turns.xstate, peer.charges])) {
    throw new Error(`With ${count} combatants, the two engines gave different turns or charges.`);
  }
  const name = `${count.toLocaleString('en')} combatants`;
  return [
    { name: `${name}: Drumline`, value: perSecond(beats, timings.ours), unit: 'beats/s' },
    { name: `${name}: XState`, value: perSecond(beats, timings.xstate), unit: 'beats/s' },
    {
      name: `${name}: Drumline over XState`,
      value: timings.xstate.cpuMean / timings.ours.cpuMean,
      unit: 'x',
      atLeast: 10,
    },
  ];
}

async function timeBattles(battles: number): Promise<Figure[]> {
  const play = await createTournament('random');
  const { ours } = race({ ours: (round) => play(battles, round * battles) }, { rounds: 10, warmUp: 3 });
  return [
    { name: 'whole battles of Encounter, 3 against 4', value: perSecond(battles, ours), unit: '/s' },
    { name: 'their mean length', value: play(battles, 0).meanTurns, unit: 'turns' },
  ];
}

export const benchmark: Benchmark = {
  about: 'beats of a battle driven by hand, beside the same machines on XState, by CPU time; and whole battles',
  // The crowd is slow, so that it fills no faster than it can act: a machine that waits in the queue has nothing to do.
  run: async () => [...(await raceBeats(8, 5000, 130)), ...(await raceBeats(1000, 25, 4)), ...(await timeBattles(100))],
};
