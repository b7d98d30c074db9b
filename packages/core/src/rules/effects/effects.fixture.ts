import { type Definition, defineComponent, defineGame, definePlugin, defineTags, defineTemplate } from '../../index.js';
import { type Entity, field, Fixed, Limits, t } from '../../index.js';
import { createTestSim } from '../../testing/index.js';
import { defineResource, effects } from '../index.js';

export const Stats = defineComponent('demo.Stats', {
  speed: t.fixed(4),
  armour: t.int(1),
  health: t.fixed(50, { min: 0, max: 100 }),
});
export const speed = field(Stats, 'speed');
export const armour = field(Stats, 'armour');
export const health = field(Stats, 'health');
export const Gold = defineResource({ id: 'Gold', cap: 100 });

export function gameWith(...provides: Definition[]) {
  const basics = [
    ...[Stats, Gold, ...defineTags('Unit.Foot.Pike', 'Unit.Horse', 'Status.Slowed', 'Status.Marked', 'Tech.Iron')],
    ...defineTags('Effect.Curse.Minor'),
    defineTemplate({ id: 'Pike', tags: ['Unit.Foot.Pike'], components: [Stats.data()] }),
    defineTemplate({ id: 'Horse', tags: ['Unit.Horse'], components: [Stats.data()] }),
    defineTemplate({ id: 'Knight', extends: 'Horse' }),
  ];
  const demo = definePlugin({ id: 'demo', requires: [effects], provides: [...basics, ...provides] });
  return defineGame({
    id: 'demo',
    plugins: [demo],
    settings: [Limits.data({ maxEntities: 50, maxTimers: 50, maxListWords: 4096 })],
  });
}

/** Player 1 has a pike and a horse, and player 2 a pike. */
export async function start(...provides: Definition[]) {
  const test = await createTestSim(gameWith(...provides), { players: 2, onWarning: () => undefined });
  const { view } = test.sim;
  const [pike, horse, foe] = test.act((context) =>
    (['Pike', 'Horse', 'Pike'] as const).map((each, index) => context.spawn(each, { owner: index < 2 ? 1 : 2 })),
  );
  return {
    ...test,
    view,
    pike,
    horse,
    foe,
    speedOf: (entity: Entity) => Fixed.toNumber(view.read(entity, speed)),
    armourOf: (entity: Entity) => view.read(entity, armour),
    healthOf: (entity: Entity) => Fixed.toNumber(view.read(entity, health)),
  };
}
