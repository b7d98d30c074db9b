import { dirname, isAbsolute, join } from 'node:path';
import type { Plugin } from '@drumline/core';
import { loadLevel, readInput } from '@drumline/core/node';
import { MAX_SCENARIO_BYTES, readScenario, startScenario, type ScenarioRun } from '@drumline/core/scenario';
import { withFreshBake } from '../baked-layers.js';
import { importGame, workersFor } from '../game-module.js';
import { warn } from '../output.js';

export interface OpenOptions {
  /** The path of a module that exports a game. */
  readonly game?: string;
  readonly workers: number;
  readonly plugins: readonly Plugin[];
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
    workers: workersFor(options.workers, options.game),
    onWarning: warn,
  });
}
