import { DrumlineError } from '../../errors/drumline-error.js';
import { quote } from '../../errors/suggest.js';
import type { Game } from '../../kernel/content/game.js';
import { createSim, type SimOptions } from '../../kernel/create-sim.js';
import type { StepResult } from '../../kernel/runtime/outbox.js';
import type { Simulation } from '../../kernel/simulation.js';
import { submitTurn } from '../wire/commands.js';
import { turnIndexAt } from '../wire/turn.js';
import { loadCheckpoint } from './checkpoint.js';
import { unpackLevel } from './opening.js';
import type { StoredReplay } from './replay.js';

/** How the simulation that plays a replay is run. */
export type PlaybackOptions = Pick<SimOptions, 'workers' | 'onWarning'>;

/** A simulation on the replay's own level, in its starting state. */
export async function startReplay(replay: StoredReplay, game: Game, options?: PlaybackOptions): Promise<Simulation> {
  const opening = replay.requireOpening();
  if (opening.game !== game.id) {
    const problem = `${replay.name} is of the game ${quote(opening.game)}, and this is ${quote(game.id)}.`;
    throw new DrumlineError('replay-foreign', problem, 'Open it with that game.');
  }
  const sim = await createSim(game, { ...options, level: unpackLevel(opening), players: opening.players });
  try {
    loadCheckpoint(sim, opening.start);
  } catch (error) {
    sim.dispose();
    throw error;
  }
  return sim;
}

export function stepReplay(replay: StoredReplay, sim: Simulation, step?: () => StepResult): StepResult {
  submitTurn(sim, replay.requireOpening().commands, replay.turns[turnIndexAt(replay.turns, sim.tick)]);
  return step ? step() : sim.step();
}
