import type { ScenarioRun } from '@drumline/core/scenario';
import { Crowd, init, type CrowdAgent } from 'recast-navigation';
import { generateSoloNavMesh } from 'recast-navigation/generators';

/** One unit as both contenders get it, in world units and units a second. */
export interface Marcher {
  readonly from: readonly [number, number];
  readonly to: readonly [number, number];
  readonly radius: number;
  readonly speed: number;
}

/** A crowd in Detour, stepped at 30 ticks a second. */
export interface DetourCrowd {
  step(): void;
  places(): [number, number][];
}

const CELL_SIZE = 0.25;

/**
 * DetourCrowd on a square of open ground. All but an agent's size and speed is the library's default: obstacle avoidance
 * and turn anticipation on, and one fixed-step update a tick with no interpolation.
 */
export async function detourCrowd(side: number, marchers: readonly Marcher[]): Promise<DetourCrowd> {
  await init();
  const maxAgentRadius = marchers.reduce((most, { radius }) => Math.max(most, radius), 0);
  const corners = [0, 0, 0, 0, 0, side, side, 0, side, side, 0, 0];
  const ground = generateSoloNavMesh(corners, [0, 1, 2, 0, 2, 3], {
    cs: CELL_SIZE,
    walkableRadius: Math.ceil(maxAgentRadius / CELL_SIZE),
  });
  if (!ground.success) throw new Error(`Recast built no navigation mesh: ${ground.error}`);
  const crowd = new Crowd(ground.navMesh, { maxAgents: marchers.length, maxAgentRadius });
  const agents = marchers.map(({ from, to, radius, speed }): CrowdAgent => {
    const agent = crowd.addAgent({ x: from[0], y: 0, z: from[1] }, { radius, maxSpeed: speed });
    if (!agent.requestMoveTarget({ x: to[0], y: 0, z: to[1] })) throw new Error('Detour refused a target.');
    return agent;
  });
  return {
    step: (): void => crowd.update(1 / 30),
    places: (): [number, number][] => agents.map((agent) => agent.position()).map(({ x, z }) => [x, z]),
  };
}

/** The units of two crossing armies, each bound for the other army's place. */
export function marchersOf(run: ScenarioRun): Marcher[] {
  const { groups } = run.scenario;
  return run.units().map((unit): Marcher => {
    const { x, y, radius, player } = unit!;
    const [own, other] = player === groups[0].player ? groups : [groups[1], groups[0]];
    return { from: [x, y], to: other.at, radius, speed: own.speed! };
  });
}
