import { describe, expect, it } from 'vitest';
import { defineEvent, defineGame, definePlugin, defineService, defineSingleton, defineSystem } from '../index.js';
import { type Context, type Definition, NO_ENTITY, t } from '../index.js';
import { busyGame, concede, recruit, Score } from '../kernel/busy-game.fixture.js';
import { checkDeterminism } from './index.js';

const Total = defineSingleton('bug.Total', { sum: t.int() });

function gameWith(run: (context: Context) => void, ...more: Definition[]) {
  const provides = [Total, defineSystem({ id: 'bug.add', phase: 'PostTick', run }), ...more];
  return defineGame({ id: 'bug', plugins: [definePlugin({ id: 'bug', provides })] });
}

describe('checkDeterminism', () => {
  it('passes a game that is restored at each of 100 ticks, with timers, modifiers, lists and reused slots', async () => {
    const { roots, sim } = await checkDeterminism({
      game: busyGame,
      players: 2,
      seed: 7,
      ticks: 100,
      restoreEvery: 1,
      commands: ({ tick }) => (tick === 70 ? [[2, concede()]] : tick % 9 === 0 ? [[1, recruit({ count: 2 })]] : []),
    });
    expect(new Set(roots).size).toBe(101);
    expect(sim.view.record(2, Score).deaths).toBeGreaterThan(60);
  });

  it('names the field that a module variable leaks into', async () => {
    let calls = 0;
    const game = gameWith((context) => (context.singleton(Total).sum = ++calls));
    await expect(checkDeterminism({ game, ticks: 5 })).rejects.toThrow(
      /second run diverged at tick 1:\s+bug.Total.sum: 1 -> 6/,
    );
  });

  it('finds state that hides in a service', async () => {
    const counter = defineService({ id: 'bug.counter', create: () => ({ n: 0 }), restored: (it) => (it.n = 0) });
    const game = gameWith((context) => (context.singleton(Total).sum = ++context.service(counter).n), counter);
    await expect(checkDeterminism({ game, ticks: 6 })).rejects.toThrow(/A save of tick 3 diverged at tick 4/);
  });

  it('finds a cache that outlives a reset', async () => {
    const cache = defineService({ id: 'bug.cache', create: () => ({ most: 0 }), restored: () => undefined });
    const game = gameWith((context) => {
      const kept = context.service(cache);
      context.singleton(Total).sum = kept.most = Math.max(kept.most, context.tick);
    }, cache);
    await expect(checkDeterminism({ game, ticks: 6 })).rejects.toThrow(/diverged at tick 1/);
  });

  it('finds events that differ while the state agrees', async () => {
    let calls = 0;
    const Ping = defineEvent('bug.Ping', { n: t.int() });
    const game = gameWith((context) => context.emit(Ping, NO_ENTITY, { n: calls++ }), Ping);
    await expect(checkDeterminism({ game, ticks: 4 })).rejects.toThrow(/other events/);
  });
});
