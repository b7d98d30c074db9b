import { DrumlineError } from '../errors/drumline-error.js';
import { quote, suggest } from '../errors/suggest.js';
import type { Level } from '../level/level.js';
import { AgentLayer } from '../level/terrain.js';
import { SCALE } from '../math/exact.js';
import { Fixed } from '../math/fixed.js';

/** What decides where an agent can go. Navigation never keeps one, so a caller may reuse the object. */
export interface AgentProfile {
  /** The agent is a disc of this radius, from 0 to `MAX_AGENT_RADIUS`. */
  readonly radius: Fixed;
  /** The `AgentLayer` bits that it travels on. With `air` among them, terrain cost does not count. */
  readonly layers: number;
  /** Bit k keeps it out of the level's terrain kind k. */
  readonly forbidden: number;
}

/** The widest agent, in world units. */
export const MAX_AGENT_RADIUS = 16;

const ALL_LAYERS = AgentLayer.ground | AgentLayer.water | AgentLayer.air;

/** A checked profile: by default an agent on the ground that may enter any terrain. */
export function agentProfile(radius: Fixed, options: Partial<Omit<AgentProfile, 'radius'>> = {}): AgentProfile {
  const profile = { radius, layers: options.layers ?? AgentLayer.ground, forbidden: options.forbidden ?? 0 };
  checkProfile(profile);
  return profile;
}

/** The level's terrain kinds of these names, as a profile's `forbidden`. */
export function terrainMask(level: Level, names: readonly string[]): number {
  const known = level.terrainKinds.map((kind) => kind.name);
  return names.reduce((mask: number, name) => {
    if (known.includes(name)) return mask | (1 << known.indexOf(name));
    throw new DrumlineError('terrain-unknown', `The level has no terrain kind ${quote(name)}.`, suggest(name, known));
  }, 0);
}

export function checkProfile({ radius, layers, forbidden }: AgentProfile): void {
  if (!Number.isInteger(radius) || radius < 0 || radius > MAX_AGENT_RADIUS * SCALE) {
    const shown = Number.isInteger(radius) ? Fixed.toNumber(radius) : radius;
    throw invalid(`radius is ${quote(shown)}`, `Give it a Fixed from 0 to ${MAX_AGENT_RADIUS}, such as fx(0.4).`);
  }
  if (!Number.isInteger(layers) || layers < 1 || layers > ALL_LAYERS) {
    throw invalid(`layers are ${quote(layers)}`, 'Give it one or more AgentLayer bits, such as AgentLayer.ground.');
  }
  if (forbidden !== (forbidden | 0)) {
    throw invalid(
      `forbidden terrain is ${quote(forbidden)}`,
      'Give it a 32-bit mask, such as terrainMask(level, ["swamp"]).',
    );
  }
}

function invalid(problem: string, remedy: string): DrumlineError {
  return new DrumlineError('profile-invalid', `An agent profile's ${problem}.`, remedy);
}
