import { inspect } from 'node:util';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { defineComponent, definePlayerRecord, defineSingleton, defineTags, defineTemplate } from '../index.js';
import { degrees, field, fx, Limits, modifiable, NO_ENTITY, t, Templates, vec2, wide } from '../index.js';
import { simOf } from './game-of.fixture.js';

const Everything = defineComponent('test.Everything', {
  flag: t.flag(true),
  int: t.int(-3, { min: -5, max: 5 }),
  long: t.long(-5_000_000_000),
  fixed: t.fixed(1.5),
  wide: t.wide(100_000.25),
  angle: t.angle(90),
  vector: t.vec2(1, 2),
  mood: t.enum(['calm', 'angry'], 'angry'),
  target: t.entity(),
  tag: t.tag(),
  template: t.ref(Templates),
  nested: t.struct({ inner: t.struct({ depth: t.int(2) }), name: t.tag() }),
  orders: t.list(t.struct({ cost: t.long(7), path: t.list(t.vec2()) }), { max: 40 }),
});
const content = [Everything, ...defineTags('A.B'), defineTemplate({ id: 'thing' })];

describe('a component', () => {
  it('starts with the initial value of each kind of field', async () => {
    const { act, sim } = await simOf(content);
    const entity = act((context) => context.spawn(null, { with: [Everything.with()] }));
    expect(sim.view.copy(entity, Everything)).toEqual({
      ...{ flag: true, int: -3, long: -5_000_000_000, fixed: fx(1.5), wide: wide(100_000.25), angle: degrees(90) },
      ...{ vector: vec2(1, 2), mood: 'angry', target: NO_ENTITY, tag: null, template: null, orders: [] },
      nested: { inner: { depth: 2 }, name: null },
    });
  });

  it('shows one value through its facade, by name and in its column', async () => {
    const { act, sim } = await simOf(content);
    const entity = act((context) => {
      const made = context.spawn(null, { with: [Everything.with({ tag: 'A.B', template: 'thing' })] });
      context.get(made, Everything).nested.inner.depth = 9;
      context.get(made, Everything).long = Number.MIN_SAFE_INTEGER;
      context.write(made, { schema: 'test.Everything', path: 'vector.y' }, fx(4));
      context.table(Everything).columns.int[0] = 5;
      return made;
    });
    const { view } = sim;
    expect(view.read(entity, field(Everything, 'nested.inner.depth'))).toBe(9);
    expect(view.table(Everything).columns.nested.inner.depth[view.table(Everything).rowOf(entity)]).toBe(9);
    const { vector, int, long, tag, template } = view.get(entity, Everything);
    expect([vector, int, long, tag, template]).toEqual([vec2(1, 4), 5, Number.MIN_SAFE_INTEGER, 'A.B', 'thing']);
    expect(() => view.read(entity, { schema: 'test.Everything', path: 'vector.z' })).toThrow(/Did you mean "vector.x"/);
  });

  it.each([
    ['fixed', 0.5],
    ['fixed', NaN],
    ['fixed', 2 ** 31],
    ['fixed', '1'],
    ['fixed', undefined],
    ['wide', 2 ** 53],
    ['int', 6],
    ['angle', -1],
    ['flag', 1],
    ['mood', 'sad'],
    ['tag', 'A.C'],
    ['target', -1],
    ['vector', { x: fx(9), y: 0.5 }],
  ])('refuses %s = %s by name, and keeps what it had', async (name, value) => {
    const { act } = await simOf(content);
    act((context) => {
      const entity = context.spawn(null, { with: [Everything.with()] });
      const before = context.copy(entity, Everything);
      expect(() => Reflect.set(context.get(entity, Everything), name, value)).toThrow(`test.Everything.${name}`);
      expect(context.copy(entity, Everything)).toEqual(before);
    });
  });

  it('prints as its values, in a log and as JSON', async () => {
    const Bag = defineComponent('test.Bag', { lid: t.struct({ open: t.flag() }), coins: t.list(t.int()) });
    const { act, sim } = await simOf([Bag]);
    const entity = act((context) => context.spawn(null, { with: [Bag.with({ coins: [3] })] }));
    const bag = sim.view.get(entity, Bag);
    expect(inspect([bag.lid, bag.coins])).toBe('[ { open: false }, [ 3 ] ]');
    expect(JSON.stringify([bag, bag.coins])).toBe('[{"coins":[3],"lid":{"open":false}},[3]]');
  });

  it('stores negative zero as zero', async () => {
    const { act } = await simOf(content);
    const values = act((context) => {
      const entity = context.spawn(null, { with: [Everything.with({ fixed: -0 as never, wide: -0 as never })] });
      return [context.get(entity, Everything).fixed, context.get(entity, Everything).wide];
    });
    expect(values).toEqual([0, 0]);
  });

  it('refuses a schema that could not be stored', () => {
    expect(() => t.fixed(40_000)).toThrow(/cannot hold/);
    expect(() => t.int(0.5)).toThrow(/cannot hold/);
    expect(() => t.enum(['a', 'a'])).toThrow(/each once/);
    expect(() => defineComponent('c', { constructor: t.int() })).toThrow(/"constructor"/);
    expect(() => defineComponent('c', { health: 100 as never })).toThrow(/"health" is 100/);
  });
});

describe('lists', () => {
  const order = fc.record({ cost: fc.maxSafeInteger(), path: fc.array(fc.constant(vec2(1, -2)), { maxLength: 5 }) });
  const step = fc.record({
    owner: fc.nat(2),
    verb: fc.constantFrom('push', 'insert', 'removeAt', 'set', 'resize', 'assign', 'renew'),
    index: fc.nat(6),
    orders: fc.array(order, { minLength: 1, maxLength: 4 }),
  });

  it('behave as arrays do, whatever shares the arena with them', async () => {
    const { act, sim } = await simOf(content);
    const property = fc.property(fc.array(step, { maxLength: 30, size: 'max' }), (steps) => {
      sim.reset();
      act((context) => {
        const entities = [0, 1, 2].map(() => context.spawn(null, { with: [Everything.with()] }));
        const models: unknown[][] = [[], [], []];
        for (const { owner, verb, index, orders } of steps) {
          const list = context.get(entities[owner], Everything).orders;
          const model = models[owner];
          const at = index % Math.max(1, model.length);
          if (verb === 'push' || verb === 'insert') {
            model.splice(verb === 'push' ? model.length : at, 0, orders[0]);
            list.insert(verb === 'push' ? list.length : at, orders[0]);
          } else if (verb === 'assign') {
            models[owner] = [...orders];
            list.assign(orders);
          } else if (verb === 'resize') {
            models[owner] = Array.from({ length: index }, (_, i) => model[i] ?? { cost: 7, path: [] });
            list.resize(index);
          } else if (verb === 'renew') {
            models[owner] = [];
            context.remove(entities[owner], Everything);
            context.add(entities[owner], Everything);
          } else if (verb === 'set' && model.length > 0) {
            model[at] = orders[0];
            list.set(at, orders[0]);
          } else if (model.length > 0) {
            model.splice(at, 1);
            list.removeAt(at);
          }
          expect(entities.map((entity) => [...context.get(entity, Everything).orders])).toEqual(models);
        }
      });
    });
    fc.assert(property, { seed: 1, numRuns: 60 });
  });

  it('give their room back, and name the setting when there is none', async () => {
    const Bag = defineComponent('test.Bag', { items: t.list(t.int(), { max: 500 }) });
    const { act } = await simOf([Bag], { settings: [Limits.data({ maxListWords: 200 })] });
    const fill = (count: number) => Bag.with({ items: new Array<number>(count).fill(1) });
    for (let round = 0; round < 10; round++)
      act((context) => context.destroy(context.spawn(null, { with: [fill(100)] })));
    act((context) => {
      const { items } = context.get(context.spawn(null, { with: [fill(100)] }), Bag);
      expect(() => items.resize(129)).toThrow(/core.limits.maxListWords is 200/);
      expect(() => items.resize(501)).toThrow(/test.Bag.items cannot hold 501/);
      expect(() => items.at(100)).toThrow(/has 100 items/);
      expect(items.length).toBe(100);
    });
  });
});

describe('singletons and player records', () => {
  it('are there from the start, one for each player and one for nobody', async () => {
    const Weather = defineSingleton('test.Weather', { wind: t.vec2(1, 0) });
    const Purse = definePlayerRecord('test.Purse', { gold: t.int(50) });
    const { act, sim } = await simOf([Weather, Purse]);
    act((context) => (context.record(2, Purse).gold += 5));
    expect([0, 1, 2].map((player) => sim.view.record(player, Purse).gold)).toEqual([50, 50, 55]);
    expect(sim.view.singleton(Weather).wind).toEqual(vec2(1, 0));
    expect(() => sim.view.record(3, Purse)).toThrow(/no player 3/);
  });
});

describe('a modifier', () => {
  const Legs = defineComponent('test.Legs', { pace: t.struct({ speed: t.fixed(4, { min: 0 }) }), count: t.int(2) });
  const speed = field(Legs, 'pace.speed');

  it('adds, multiplies and overrides for readers, while writes go to the base that its removal gives back', async () => {
    const { act } = await simOf([Legs, modifiable(speed)]);
    act((context) => {
      const entity = context.spawn(null, { with: [Legs.with()] });
      const seen = () => [context.get(entity, Legs).pace.speed, context.readBase(entity, speed)];
      context.modify(entity, speed, { add: fx(2), multiply: fx(0.5) });
      expect(seen()).toEqual([fx(3), fx(4)]);
      context.get(entity, Legs).pace.speed = fx(10);
      expect(seen()).toEqual([fx(6), fx(10)]);
      context.set(entity, Legs, { count: 4 });
      expect(seen()).toEqual([fx(6), fx(10)]);
      context.modify(entity, speed, { add: fx(-99) });
      expect(seen()).toEqual([0, fx(10)]);
      context.modify(entity, speed, { add: fx(1), override: fx(7) });
      context.set(entity, Legs, { pace: { speed: fx(0.1) } });
      expect(seen()).toEqual([fx(7), fx(0.1)]);
      context.modify(entity, speed, null);
      expect(seen()).toEqual([fx(0.1), fx(0.1)]);
      expect(() => context.modify(entity, field(Legs, 'count'), { add: 1 })).toThrow(/test.Legs.count takes no/);
    });
  });
});
