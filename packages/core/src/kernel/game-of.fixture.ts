import { type Definition, defineGame, definePlugin, type GameOptions } from '../index.js';
import { createTestSim } from '../testing/index.js';

export function gameOf(provides: Definition[], options: Partial<GameOptions> = {}) {
  return defineGame({
    id: 'test',
    ...options,
    plugins: [definePlugin({ id: 'test', provides }), ...(options.plugins ?? [])],
  });
}

export function simOf(provides: Definition[], options: Partial<GameOptions> = {}) {
  return createTestSim(gameOf(provides, options), { players: 2 });
}
