import {
  type Definition,
  defineGame,
  definePlugin,
  defineTags,
  type Entity,
  type Plugin,
  type SimOptions,
} from '../../index.js';
import { createTestSim } from '../../testing/index.js';
import { abilities, Abilities, type Ability, AbilityTypes, balanceOf, defineResource } from '../index.js';

export const Gold = defineResource({ id: 'Gold', initial: 100 });

export function gameOf(provides: readonly Definition[], base: Plugin = abilities) {
  const tags = defineTags('State.Stunned', 'State.Hidden', 'State.Casting', 'State.Armed', 'Unit.Hero', 'Tech.Magic');
  const plugin = definePlugin({ id: 'test', requires: [base], provides: [Gold, ...tags, ...provides] });
  return defineGame({ id: 'test', plugins: [plugin], settings: { 'core.limits': { maxEntities: 2000 } } });
}

/** Two players, and three units of the first that have every ability among `provides`. The clock stands at 0. */
export async function playground(provides: readonly Definition[], options: SimOptions = {}, base?: Plugin) {
  const innate = provides.filter((each): each is Ability => each.registry === AbilityTypes).map(({ id }) => id);
  const units: Entity[] = [];
  const test = await createTestSim(gameOf(provides, base), {
    players: 2,
    populate(context) {
      for (const index of [0, 1, 2])
        units[index] = context.spawn(null, { owner: 1, with: [Abilities.with({ innate })] });
    },
    ...options,
  });
  const { view } = test.sim;
  return { ...test, view, units, unit: units[0], gold: (player = 1) => balanceOf(view, player, Gold).available };
}
