import { defineGame, fx, vec2, type Context, type GameOptions, type Part } from '../index.js';
import { levelFromRows, Transform, type Level } from '../level/index.js';
import { createTestSim } from '../testing/index.js';
import { fogOf, refreshFog, Sight, vision } from './index.js';

/** The centre of a cell. */
export const at = (x: number, y = 0) => vec2(x + 0.5, y + 0.5);

export const sight = (range: number, more: Parameters<typeof Sight.with>[0] = {}) =>
  Sight.with({ range: fx(range), ...more });

export const put = (context: Context, owner: number, x: number, y: number, ...parts: Part[]) =>
  context.spawn(null, { owner, with: [Transform.with({ position: at(x, y) }), ...parts] });

export async function foggy(ground: Level | string[], options: Partial<GameOptions> = {}) {
  const warnings: string[] = [];
  const level = Array.isArray(ground) ? levelFromRows(ground) : ground;
  const game = defineGame({ id: 'test', plugins: [vision], ...options });
  const test = await createTestSim(game, { level, players: 3, onWarning: (message) => warnings.push(message) });
  const fog = fogOf(test.sim.view);
  return {
    ...test,
    fog,
    warnings,
    /** Makes a step in which the whole fog catches up with `action`. */
    now: <Result>(action: (context: Context) => Result) =>
      test.act((context) => {
        const result = action(context);
        refreshFog(context);
        return result;
      }),
    /** A player's fog as rows: `#` unexplored, `-` explored and `o` visible. */
    picture(player = 1) {
      const { width, height, states } = fog.grid(player);
      return Array.from({ length: height }, (_, y) =>
        Array.from(states.subarray(y * width, (y + 1) * width), (state) => '#-o'[state]).join(''),
      );
    },
  };
}
