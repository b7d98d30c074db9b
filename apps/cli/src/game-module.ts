import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { getEnvironmentData, setEnvironmentData } from 'node:worker_threads';
import { DrumlineError, type Game, type Workers } from '@drumline/core';
import { nodeWorkers } from '@drumline/core/node';

const GAME_PATH = 'drumline.game';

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

/** Threads that run core's jobs, and those of the game in the module at `path`, if one is given. */
export function workersFor(count: number, path: string | undefined): Workers {
  if (path === undefined) return nodeWorkers(count);
  setEnvironmentData(GAME_PATH, path);
  // The build puts that entry and every chunk side by side.
  return nodeWorkers(count, { entry: new URL('game-worker.js', import.meta.url) });
}

/** On one of those threads, the game that it was started for. */
export function importWorkersGame(): Promise<Game> {
  return importGame(getEnvironmentData(GAME_PATH) as string);
}
