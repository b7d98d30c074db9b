import { type Command, createSim, type Entity, type Simulation, vec2 } from '@drumline/core';
import { move } from '@drumline/core/rts';
import { readScenario, startScenario } from '@drumline/core/scenario';

export const PLAYERS = 4;
export const ORDERS_A_SECOND = 2;
const UNITS_AN_ORDER = 50;

/** Four armies on open ground, and ordinary play for them. */
export interface ScriptedMatch {
  /** With the armies in place. */
  readonly sim: Simulation;
  /** One of the same game and level with no units, as a peer has before its checkpoint. */
  emptySim(): Promise<Simulation>;
  /** Sends 50 of a player's units, picked at random and in no order, to a place nearby. */
  nextOrder(player: number): Command;
}

export async function scriptedMatch(units: number): Promise<ScriptedMatch> {
  const side = 2 ** Math.ceil(Math.log2(3 * Math.sqrt(units)));
  const homeOf = (player: number): number[] => [player % 2, (player >> 1) % 2].map((far) => side * (0.25 + far / 2));
  const groups = Array.from({ length: PLAYERS }, (_, index) => ({
    ...{ id: `army${index}`, player: index + 1, at: homeOf(index + 1) },
    ...{ count: units / PLAYERS, radius: 0.4, speed: 4 },
  }));
  const run = await startScenario(readScenario({ map: { width: side, height: side }, ticks: 1, groups }));
  const armies = groups.map(({ player }) =>
    run.units().flatMap((unit) => (unit?.player === player ? unit.entity : [])),
  );
  let state = 1;
  const below = (limit: number): number => (state = (state * 48_271) % 0x7fffffff) % limit;
  return {
    sim: run.sim,
    emptySim: () => createSim(run.sim.game, { level: run.level, players: PLAYERS }),
    nextOrder(player): Command {
      const army = armies[player - 1];
      const picked = new Set<Entity>();
      while (picked.size < UNITS_AN_ORDER) picked.add(army[below(army.length)]);
      const [x, y] = homeOf(player).map((middle) => middle + (below(1000) / 1000 - 0.5) * 0.4 * side);
      return move.order([...picked], { target: vec2(x, y) });
    },
  };
}
