import { type Context, type Definition, defineTemplate, type Entity, Fixed, type Part, vec2 } from '../index.js';
import { Footprint, type Level, openGround, Transform } from '../level/index.js';
import { Mover } from '../movement/index.js';
import { Blocker } from '../navigation/index.js';
import { playground } from '../rules/abilities/playground.fixture.js';
import { Abilities, AbilityTypes, primaryAbility } from '../rules/index.js';
import { rts } from './index.js';

export const templates = [
  defineTemplate({
    id: 'test.Walker',
    components: [Transform.data(), Footprint.data({ radius: 0.4 }), Mover.data({ speed: 6 })],
  }),
  defineTemplate({
    id: 'test.Hut',
    components: [Transform.data(), Footprint.data({ shape: 'box', halfSize: [2, 1] }), Blocker.data()],
  }),
];

export function place(context: Context, template: string, x: number, y: number, owner = 1, ...parts: Part[]): Entity {
  return context.spawn(template, { owner, with: [Transform.with({ position: vec2(x, y) }), ...parts] });
}

/** An empty level under `rts`, on which whatever is put has every ability among `provides`. */
export async function field(provides: readonly Definition[] = [], level: Level = openGround(48, 48)) {
  const test = await playground([...templates, ...provides], { level, populate: undefined }, rts);
  const { view, act, run } = test;
  const innate = provides.filter(({ registry }) => registry === AbilityTypes).map(({ id }) => id);
  return {
    ...test,
    put: (template: string, x: number, y: number, owner = 1, ...parts: Part[]) =>
      act((context) => place(context, template, x, y, owner, Abilities.with({ innate }), ...parts)),
    distance(entity: Entity, x: number, y: number) {
      const { position } = view.get(entity, Transform);
      return Math.hypot(Fixed.toNumber(position.x) - x, Fixed.toNumber(position.y) - y);
    },
    untilIdle(...units: Entity[]) {
      const limit = view.tick + 900;
      do run(1);
      while (view.tick < limit && units.some((unit) => primaryAbility(view, unit)));
    },
  };
}
