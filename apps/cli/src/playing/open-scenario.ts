import { existsSync } from 'node:fs';
import { dirname, isAbsolute, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { DrumlineError, type Game, type Plugin } from '@drumline/core';
import { loadLevel, nodeWorkers, readInput } from '@drumline/core/node';
import { MAX_SCENARIO_BYTES, readScenario, startScenario, type ScenarioRun } from '@drumline/core/scenario';
import { withFreshBake } from '../baked-layers.js';
import { warn } from '../output.js';

export interface OpenOptions {
  /** The path of a module that exports a game. */
  readonly game?: string;
  readonly workers: number;
  readonly plugins: readonly Plugin[];
}

function isGame(value: unknown): value is Game {
  return typeof value === 'object' && value !== null && 'systems' in value;
}

export async function importGame(path: string): Promise<Game> {
  const remedy = 'Give a JavaScript module that has `export default defineGame({ ... })`, or exports that as `game`.';
  if (!existsSync(path)) throw new DrumlineError('game-unreadable', `There is no file ${path}.`, remedy);
  const exports = (await import(pathToFileURL(resolve(path)).href).catch((cause: unknown) => {
    if (cause instanceof DrumlineError)
      throw new DrumlineError(cause.code, `${path}: ${cause.problem}`, cause.remedy, { cause });
    throw new DrumlineError('game-unreadable', `${path} does not load: ${String(cause).split('\n')[0]}`, remedy, {
      cause,
    });
  })) as Record<string, unknown>;
  const game = [exports.default, exports.game].find(isGame);
  if (!game) throw new DrumlineError('game-unreadable', `${path} exports no game.`, remedy);
  return game;
}

export function mapPathOf(scenario: string, map: string): string {
  return isAbsolute(map) ? map : join(dirname(scenario), map);
}

/** The scenario in a file, standing at tick 0. The caller disposes of its simulation. */
export async function openScenario(file: string, options: OpenOptions): Promise<ScenarioRun> {
  const scenario = readScenario(readInput(file, MAX_SCENARIO_BYTES >> 20), file);
  const game = options.game === undefined ? undefined : await importGame(options.game);
  return startScenario(scenario, {
    file,
    loadMap: (path) => withFreshBake(loadLevel(mapPathOf(file, path)), path, game),
    game,
    plugins: options.plugins,
    workers: nodeWorkers(options.workers),
    onWarning: warn,
  });
}
