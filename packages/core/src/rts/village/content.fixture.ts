import { type Context, defineComponent, defineSingleton, defineTags, defineTemplate, field, t } from '../../index.js';
import { Footprint, Transform } from '../../level/index.js';
import { Mover } from '../../movement/index.js';
import { Blocker } from '../../navigation/index.js';
import { Abilities, defineEffect, defineResource, InnateEffects, Lifespan } from '../../rules/index.js';
import { Sight } from '../../vision/index.js';
import { Builder, Construction, Container, defineRecipe, Passenger, Producer } from '../index.js';

export const Gold = defineResource({ id: 'Gold', initial: 500 });
export const Food = defineResource({ id: 'Food', kind: 'supply', highestCap: 30 });

export const Vein = defineComponent('village.Vein', { gold: t.int(200) });
export const Cargo = defineComponent('village.Cargo', { gold: t.int() });
export const Vitals = defineComponent('village.Vitals', { health: t.int(20, { min: 0 }), armour: t.int(1) });
/** The gold that has left the game: turned into things, or lost with them. */
export const Books = defineSingleton('village.Books', { sunk: t.int() });

export const speed = field(Mover, 'speed');
export const armour = field(Vitals, 'armour');
export const PRICES = { peon: 50, cart: 70, tactics: 40, farm: 60, hex: 15 };

export function sink(context: Context, gold: number): void {
  context.singleton(Books).sunk += gold;
}

const effects = [
  defineEffect({
    id: 'village.hexed',
    duration: 40,
    period: 10,
    stacking: 'stack',
    maxStacks: 3,
    modifiers: [{ field: speed, multiply: 0.7 }],
    changes: [{ field: field(Vitals, 'health'), add: -1 }],
    grantsTags: ['Status.Hexed'],
    pulsed: (context, { entity }) => context.get(entity, Vitals).health === 0 && context.destroy(entity),
  }),
  defineEffect({ id: 'village.inspired', duration: 20, endsWithSource: true, modifiers: [{ field: armour, add: 2 }] }),
  defineEffect({
    id: 'village.tactics',
    scope: { tag: 'Unit.Foot' },
    modifiers: [{ field: speed, add: 1 }],
    grantsAbilities: ['Ability.Hex'],
    started: (context) => sink(context, PRICES.tactics),
  }),
  defineEffect({ id: 'village.farming', scope: 'player', grantsTags: ['Tech.Farming'] }),
  defineEffect({ id: 'village.opened', duration: 'instant', started: (context) => sink(context, PRICES.farm) }),
  defineEffect({
    id: 'village.sale',
    scope: 'player',
    modifiers: [{ field: field(Producer, 'priceScale'), multiply: 0.75 }],
  }),
  defineEffect({ id: 'village.rush', modifiers: [{ field: field(Producer, 'speed'), multiply: 2 }] }),
];

const recipes = [
  defineRecipe({ id: 'peon', template: 'Peon', cost: { Gold: PRICES.peon }, time: 10 }),
  defineRecipe({
    id: 'cart',
    template: 'Cart',
    cost: { Gold: PRICES.cart },
    time: 10,
    requires: { all: ['Tech.Farming'] },
    limit: 2,
  }),
  defineRecipe({ id: 'tactics', effect: 'village.tactics', cost: { Gold: PRICES.tactics }, time: 15 }),
  defineRecipe({ id: 'farm', template: 'Farm', cost: { Gold: PRICES.farm }, time: 40 }),
];

const box = (half: number) => [
  Transform.data(),
  Footprint.data({ shape: 'box', halfSize: [half, half] }),
  Blocker.data(),
];
const stages = [
  { from: 0, tag: 'Stage.Footing' },
  { from: 0.5, tag: 'Stage.Frame' },
];

const templates = [
  defineTemplate({ id: 'Mine', components: [...box(1), Vein.data()] }),
  defineTemplate({
    id: 'Hall',
    tags: ['Building.Hall'],
    components: [
      ...box(1.5),
      Producer.data({ recipes: ['peon', 'cart', 'tactics'] }),
      Food.supply.data({ provides: 10 }),
      Container.data(),
    ],
  }),
  defineTemplate({
    id: 'Farm',
    tags: ['Building.Farm'],
    components: [
      ...box(1),
      Construction.data({ effect: 'village.opened', stages }),
      Food.supply.data({ provides: 4 }),
      InnateEffects.data({ effects: ['village.farming'] }),
    ],
  }),
  defineTemplate({
    id: 'Unit',
    components: [
      Transform.data(),
      Footprint.data({ radius: 0.4 }),
      Mover.data({ speed: 8 }),
      Vitals.data(),
      Sight.data(),
      Passenger.data(),
    ],
  }),
  defineTemplate({
    id: 'Peon',
    extends: 'Unit',
    tags: ['Unit.Foot.Peon'],
    components: [Cargo.data(), Builder.data({ recipes: ['farm'] }), Food.supply.data({ uses: 1 })],
  }),
  defineTemplate({
    id: 'Bard',
    extends: 'Unit',
    tags: ['Unit.Foot.Bard'],
    components: [Abilities.data({ innate: ['Ability.Inspire', 'Ability.Hex', 'Ability.Charm', 'Ability.Smite'] })],
  }),
  defineTemplate({
    id: 'Cart',
    extends: 'Unit',
    tags: ['Unit.Cart'],
    components: [
      Container.data({ capacity: 3, whenLost: 'destroy' }),
      Passenger.data({ size: 2 }),
      Food.supply.data({ uses: 2 }),
    ],
  }),
  defineTemplate({ id: 'Ghost', extends: 'Bard', components: [Lifespan.data({ ticks: 90 })] }),
];

export const content = [
  ...[Gold, Food, Vein, Cargo, Vitals, Books, ...effects, ...recipes, ...templates],
  ...defineTags('Unit.Foot.Peon', 'Unit.Foot.Bard', 'Unit.Cart', 'Building.Hall', 'Building.Farm', 'Tech.Farming'),
  ...defineTags('Status.Hexed', 'Status.Casting', 'Stage.Footing', 'Stage.Frame'),
];
