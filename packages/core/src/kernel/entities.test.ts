import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { type Context, createSim, defineComponent, defineObserver, defineTags, type Entity } from '../index.js';
import { formatEntity, Limits, NO_ENTITY, type Query, slotOf, t } from '../index.js';
import { gameOf, simOf } from './game-of.fixture.js';

const A = defineComponent('test.A', { n: t.int() });
const B = defineComponent('test.B', {});
const spawnA = (context: Context, n: number) => context.spawn(null, { with: [A.with({ n })] });

describe('handles', () => {
  it('begin at slot 1 and generation 1, and a stale one never reaches the next entity of its slot', async () => {
    const { act, sim } = await simOf([A, ...defineTags('T')]);
    const old = act((context) => spawnA(context, 1));
    const kept = sim.view.get(old, A);
    act((context) => context.destroy(old));
    const young = act((context) => context.spawn(null, { owner: 2, with: [A.with()] }));
    act((context) => context.tags.grant(young, 'T'));
    expect([formatEntity(old), formatEntity(young)]).toEqual(['1v1', '1v2']);
    for (const stale of [old, NO_ENTITY, -young, young + 0.5, NaN, young + 2 ** 32] as Entity[]) {
      const { view } = sim;
      expect([view.isAlive(stale), view.has(stale, A), view.tags.has(stale, 'T')]).toEqual([false, false, false]);
      expect(view.ownerOf(stale)).toBe(0);
      expect(act((context) => context.destroy(stale))).toBe(false);
    }
    expect(() => kept.n).toThrow(/Entity 1v1 has no test.A/);
  });

  it('are never given twice: a slot is retired when its generations run out', async () => {
    const { act } = await simOf([]);
    const handles = Array.from({ length: 1030 }, () =>
      act((context) => {
        const entity = context.spawn();
        context.destroy(entity);
        return entity;
      }),
    );
    expect(new Set(handles).size).toBe(1030);
    expect(handles.slice(1022, 1024).map(slotOf)).toEqual([1, 2]);
  });

  it('run out with a refusal that names the setting and changes nothing', async () => {
    const { act } = await simOf([A], { settings: [Limits.data({ maxEntities: 3 })] });
    act((context) => {
      const all = [1, 2, 3].map((n) => spawnA(context, n));
      expect(context.canSpawn).toBe(false);
      expect(() => spawnA(context, 4)).toThrow(/core.limits.maxEntities is 3/);
      for (let round = 0; round < 5; round++) if (context.remove(all[1], A)) context.add(all[1], A);
      expect([...context.query(A)]).toEqual(all);
    });
  });

  it('can be spawned whenever canSpawn says so, also into the slot of one that is being cleared away', async () => {
    const wrecks = defineObserver({
      id: 'test.wrecks',
      destroyed: (context) => context.canSpawn && spawnA(context, 9),
    });
    const { act, sim } = await simOf([A, wrecks], { settings: [Limits.data({ maxEntities: 3 })] });
    const all = act((context) => [1, 2, 3].map((n) => spawnA(context, n)));
    act((context) => all.slice(0, 2).map((entity) => context.destroy(entity)));
    expect([...sim.view.query(A)].map((entity) => sim.view.get(entity, A).n)).toEqual([9, 3]);
  });

  it('give the same root whatever the capacity', async () => {
    const populate = (context: Context) => void spawnA(context, 1);
    const sims = [10, 1000].map((maxEntities) =>
      createSim(gameOf([A], { settings: [Limits.data({ maxEntities })] }), { populate }),
    );
    const [small, large] = await Promise.all(sims);
    expect(small.root()).toBe(large.root());
    expect(small.fingerprint.digest).not.toBe(large.fingerprint.digest);
  });
});

describe('queries', () => {
  const onlyA: Query = { with: [A], without: [B] };
  const both: Query = { with: [B, A] };

  it('meet neither what the loop spawns nor what it destroys or strips, even when asked again inside', async () => {
    const { act } = await simOf([A, B]);
    const all = act((context) => [0, 1, 2, 3, 4].map((n) => spawnA(context, n)));
    const met = act((context) => {
      const numbers = [];
      for (const entity of context.query(onlyA)) {
        numbers.push(context.get(entity, A).n);
        context.destroy(all[1]);
        context.remove(all[2], A);
        if (!context.has(all[3], B)) context.add(all[3], B);
        const born = spawnA(context, 9);
        expect([...context.query(onlyA)]).toContain(born);
      }
      return numbers;
    });
    expect(met).toEqual([0, 4]);
  });

  it('agree with a plain model through any spawns, destroys, adds and removes', async () => {
    const { act, sim } = await simOf([A, B]);
    const ticks = fc.array(fc.array(fc.tuple(fc.nat(4), fc.nat(20)), { maxLength: 12 }), { maxLength: 10 });
    const property = fc.property(ticks, (plan) => {
      sim.reset();
      const model = new Map<Entity, { n?: number; b?: boolean }>();
      for (const changes of plan) {
        act((context) => {
          for (const [verb, n] of changes) {
            const [entity, state] = [...model][n % model.size] ?? [];
            if (verb < 2 || !state) model.set(spawnA(context, n), { n });
            else if (verb === 2) model.delete(context.destroy(entity) ? entity : NO_ENTITY);
            else if (verb === 3 && (state.b = !context.remove(entity, B))) context.add(entity, B);
            else if (verb === 4 && (state.n = context.remove(entity, A) ? undefined : n) === n)
              context.add(entity, A, { n });
          }
        });
        const { view } = sim;
        const expected = (b: boolean) => [...model].filter(([, it]) => it.n !== undefined && !!it.b === b);
        expect(new Set(view.query(onlyA))).toEqual(new Set(expected(false).map(([entity]) => entity)));
        const { count, entities, rows } = view.query(both);
        const joined = Array.from(
          { length: count },
          (_, i) => [entities[i], view.table(A).columns.n[rows[1][i]]] as const,
        );
        expect(new Map(joined)).toEqual(new Map(expected(true).map(([entity, { n }]) => [entity, n])));
        expect(view.entityCount).toBe(model.size);
      }
    });
    fc.assert(property, { seed: 2, numRuns: 80 });
  });
});

describe('observers', () => {
  it('hear of a life in order, and of deaths in the order of the calls, with components still readable', async () => {
    const heard: string[] = [];
    const hear = (what: string) => (context: Context, entity: Entity) =>
      heard.push(`${what} ${context.get(entity, A).n}`);
    const watcher = defineObserver({
      id: 'test.watch',
      component: A,
      ...{ added: hear('added'), removed: hear('removed'), spawned: hear('spawned'), ownerChanged: hear('owner') },
      destroyed(context, entity) {
        hear('destroyed')(context, entity);
        for (const other of context.query(A)) context.destroy(other);
      },
    });
    const { act, sim } = await simOf([A, watcher]);
    const [first, , third] = act((context) => [1, 2, 3].map((n) => spawnA(context, n)));
    expect(heard.splice(0).slice(0, 2)).toEqual(['added 1', 'spawned 1']);
    act((context) => {
      context.destroy(context.spawn());
      context.setOwner(first, 2);
      expect([context.destroy(third), context.destroy(first), context.destroy(third)]).toEqual([true, true, false]);
      heard.push(`alive ${context.isAlive(first)}`);
    });
    expect(heard).toEqual(['owner 1', 'alive false', ...[3, 1, 2].flatMap((n) => [`destroyed ${n}`, `removed ${n}`])]);
    expect(sim.view.entities()).toEqual([]);
  });

  it('hear of any component that is added after the spawn', async () => {
    const heard: string[] = [];
    const { act } = await simOf([A, B, defineObserver({ id: 'o', componentAdded: (_, __, { id }) => heard.push(id) })]);
    act((context) => context.add(spawnA(context, 1), B));
    expect(heard).toEqual([B.id]);
  });

  it('hear of a removal once, even if they repeat it', async () => {
    let removals = 0;
    const again = defineObserver({
      id: 'test.again',
      component: A,
      removed(context, entity) {
        removals++;
        context.remove(entity, A);
      },
    });
    const { act } = await simOf([A, again]);
    act((context) => [context.remove(spawnA(context, 1), A), context.destroy(spawnA(context, 2))]);
    expect(removals).toBe(2);
  });
});

describe('tags', () => {
  const tags = defineTags('Unit.Vehicle.Tank', 'Unit.Vehicle-Hire', 'Unit.VehicleBay', 'State.Hidden');

  it('match their ancestors and nothing that merely begins alike', async () => {
    const { act, sim } = await simOf(tags);
    const [tank, hire, bay] = act((context) =>
      tags.map(({ id }) => {
        const entity = context.spawn();
        context.tags.grant(entity, id);
        return entity;
      }),
    );
    const { view } = sim;
    expect([tank, hire, bay].map((entity) => view.tags.has(entity, 'Unit.Vehicle'))).toEqual([true, false, false]);
    expect(view.tags.matches(tank, { all: ['Unit'], any: ['State', 'Unit.Vehicle'], none: ['State.Hidden'] })).toBe(
      true,
    );
    const misses = [{ all: ['Unit', 'State'] }, { any: ['State'] }, { none: ['Unit.Vehicle'] }];
    expect(misses.map((query) => view.tags.matches(tank, query))).toEqual([false, false, false]);
    expect(() => view.tags.has(tank, 'Unit.Vehicel')).toThrow(/Did you mean "Unit.Vehicle"/);
  });

  it("stay until every source has released its own grants, and one source cannot release another's", async () => {
    const changes: unknown[] = [];
    const watcher = defineObserver({
      id: 'test.watch',
      tagChanged: (_context, _entity, tag, held) => changes.push([tag, held]),
      playerTagChanged: (_context, player, tag, held) => changes.push([player, tag, held]),
    });
    const { act } = await simOf([...tags, watcher]);
    act(({ tags: held, playerTags }) => {
      playerTags.grant(2, 'State.Hidden');
      expect([playerTags.of(1), playerTags.of(2), held.of(NO_ENTITY)]).toEqual([[], ['State.Hidden'], []]);
    });
    act((context) => {
      const entity = context.spawn();
      for (const source of [1, 1, 2]) context.tags.grant(entity, 'State.Hidden', source);
      expect([1, 1, 1].map((source) => context.tags.release(entity, 'State.Hidden', source))).toEqual([
        true,
        true,
        false,
      ]);
      expect(context.tags.count(entity, 'State.Hidden')).toBe(1);
      context.tags.release(entity, 'State.Hidden', 2);
      expect(context.tags.has(entity, 'State')).toBe(false);
    });
    expect(changes).toEqual([
      [2, 'State.Hidden', true],
      ['State.Hidden', true],
      ['State.Hidden', false],
    ]);
  });
});
