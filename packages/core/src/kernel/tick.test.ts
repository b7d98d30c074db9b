import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { type Context, createSim, defineCommand, defineComponent, defineEvent, defineObserver } from '../index.js';
import { defineRandomStream, defineSingleton, defineSystem, defineTimer, diagnoseStep } from '../index.js';
import {
  defineCommandGuard,
  formatDifference,
  formatSchedule,
  Limits,
  NO_ENTITY,
  type Phase,
  t,
  TickError,
} from '../index.js';
import { gameOf, simOf } from './game-of.fixture.js';

const Log = defineSingleton('test.Log', { numbers: t.list(t.int()) });
const Counter = defineComponent('test.Counter', { n: t.int() });

describe('systems', () => {
  it('run by phase, then priority, then id, in the order that is printed', async () => {
    const ran: string[] = [];
    const system = (id: string, phase: Phase, priority = 0) =>
      defineSystem({ id, phase, priority, run: () => ran.push(id) });
    const game = gameOf([
      ...[system('f', 'PostTick', -9), system('b', 'PreTick'), system('B', 'PreTick'), system('z', 'PreTick', -1)],
      ...[system('e', 'AbilityExecution'), system('d', 'CommandProcessing', 5)],
    ]);
    (await createSim(game)).step();
    expect(ran).toEqual(['z', 'B', 'b', 'd', 'e', 'f']);
    expect(formatSchedule(game).match(/\w+(?= \(test\))/g)).toEqual(ran);
  });

  it('each have their changes reported by a diagnostic step, which ends where a plain step does', async () => {
    const adder = (id: string, by: number) =>
      defineSystem({ id, phase: 'PostTick', run: (context) => (context.get(context.entities()[0], Counter).n += by) });
    const populate = (context: Context) => void context.spawn(null, { with: [Counter.with()] });
    const sim = await createSim(gameOf([Counter, adder('a', 2), adder('b', 0), adder('c', 5)]), { populate });
    const plain = sim.fork();
    const changed = diagnoseStep(sim).systems.flatMap(({ id, changes }) =>
      changes.map((it) => `${id}: ${formatDifference(it)}`),
    );
    plain.step();
    expect(changed).toEqual(['a: entity 1v1 test.Counter.n: 0 -> 2', 'c: entity 1v1 test.Counter.n: 2 -> 7']);
    expect(sim.root()).toBe(plain.root());
  });
});

describe('commands', () => {
  const note = defineCommand({
    id: 'Command.Note',
    payload: { n: t.int(1), path: t.list(t.vec2(), { max: 2 }) },
    check: (_view, { n }) => (n === 13 ? { reason: 'unlucky', params: { n } } : undefined),
    apply: (context, { n }) => context.singleton(Log).numbers.push(n),
  });
  const drop = defineCommand({ id: 'Command.Drop', from: 'host', payload: {}, apply: () => undefined });
  const game = gameOf([Log, note, drop], { settings: [Limits.data({ maxPendingCommands: 3 })] });
  const create = () => createSim(game, { players: [{}, {}, { kind: 'spectator' }] });

  it('apply by tick, then player, then as sent, however they arrive', async () => {
    const [first, second] = await Promise.all([create(), create()]);
    const sent = [
      [2, 4, 1],
      [2, 3, 0],
      [1, 1, 0],
      [1, 2, 0],
    ];
    for (const [player, n, tick] of sent) first.submit(player, note({ n }), tick);
    for (const index of [2, 1, 3, 0]) second.submit(sent[index][0], note({ n: sent[index][1] }), sent[index][2]);
    expect(first.root()).toBe(second.root());
    first.step();
    expect([...first.view.singleton(Log).numbers]).toEqual([1, 2, 3]);
    const restored = first.fork();
    restored.step();
    expect([...restored.view.singleton(Log).numbers]).toEqual([1, 2, 3, 4]);
  });

  it.each([
    [1, null, 'malformed'],
    [1, { type: 'Command.Nope', payload: {} }, 'unknown-command'],
    [1, note({ n: 0.5 }), 'malformed'],
    [1, note({ extra: 1 } as never), 'malformed'],
    [1, note(JSON.parse('{"__proto__": 1}') as never), 'malformed'],
    [1, note({ path: [{}, {}, {}] as never }), 'malformed'],
    [4, note(), 'unknown-player'],
    [0, note(), 'unauthorised'],
    [3, note(), 'unauthorised'],
    [1, drop(), 'unauthorised'],
    [1, note({ n: 13 }), 'unlucky'],
  ])('from player %s, %j, are rejected as %s and change nothing', async (player, command, reason) => {
    const [sim, untouched] = await Promise.all([create(), create()]);
    sim.submit(player, command as never);
    expect(sim.step().rejections).toMatchObject([{ player, reason, tick: 0 }]);
    untouched.step();
    expect(sim.root()).toBe(untouched.root());
  });

  it('never throw, whatever is sent', async () => {
    const sim = await create();
    const payload = fc.oneof(fc.anything(), fc.record({ n: fc.anything(), path: fc.anything() }, { requiredKeys: [] }));
    const property = fc.property(
      fc.oneof(fc.anything(), fc.record({ type: fc.constant(note.id), payload })),
      (command) => {
        const applied = sim.view.singleton(Log).numbers.length;
        sim.submit(1, command as never);
        expect(sim.step().rejections.length + sim.view.singleton(Log).numbers.length).toBe(applied + 1);
      },
    );
    fc.assert(property, { seed: 3, numRuns: 300 });
  });

  it('are limited for each player, cannot be for the past, and do not follow later changes to their payload', async () => {
    const sim = await create();
    sim.step();
    const payload = { n: 5 };
    expect([1, 1, 1, 1, 2].map((player) => sim.submit(player, note(payload))?.reason).join()).toBe(
      ',,,too-many-commands,',
    );
    expect(sim.submit(2, note(), 0)?.reason).toBe('too-late');
    payload.n = 6;
    sim.step();
    expect([...sim.view.singleton(Log).numbers]).toEqual([5, 5, 5, 5]);
  });

  it('pass every guard before their own check', async () => {
    const guard = defineCommandGuard({
      id: 'g',
      check: (_, type, player) => (player === 2 ? { reason: type } : undefined),
    });
    const { run, sim } = await simOf([Log, note, guard]);
    for (const player of [1, 2]) sim.submit(player, note({ n: 13 }));
    expect(run(1).rejections.map(({ reason }) => reason)).toEqual(['unlucky', note.id]);
  });

  it('from inside a tick apply on the next', async () => {
    const { act, run, sim } = await simOf([Log, note]);
    act((context) => context.submit(1, note()));
    expect(sim.view.singleton(Log).numbers.length).toBe(0);
    run(1);
    expect(sim.view.singleton(Log).numbers.length).toBe(1);
  });
});

describe('visual events', () => {
  it('do not come from the making of tick 0', async () => {
    const Flash = defineEvent('test.Flash', {});
    const sim = await createSim(gameOf([Flash]), { populate: (context) => context.emit(Flash, NO_ENTITY) });
    expect(sim.step().events).toEqual([]);
  });

  it('come out of their step once, in order, and touch no state', async () => {
    const Flash = defineEvent('test.Flash', { size: t.int(3) });
    const [loud, quiet] = await Promise.all([simOf([Flash]), simOf([Flash])]);
    loud.act((context) => [context.emit(Flash, NO_ENTITY), context.emit(Flash, NO_ENTITY, { size: 1 })]);
    expect(loud.events.filter(Flash.is).map(({ tick, payload }) => [tick, payload.size])).toEqual([
      [0, 3],
      [0, 1],
    ]);
    expect(loud.run(1).events).toEqual([]);
    quiet.run(2);
    expect(loud.sim.root()).toBe(quiet.sim.root());
  });
});

describe('timers', () => {
  const ring = defineTimer({
    id: 'ring',
    run: (context, _, data) => context.singleton(Log).numbers.push(context.tick * 1000 + data),
  });

  it('fire by due tick and then by order of starting, unless cancelled', async () => {
    const { act, run, sim } = await simOf([Log, ring]);
    const plan = fc.array(fc.record({ delay: fc.integer({ min: 1, max: 6 }), cancel: fc.boolean() }), {
      size: 'medium',
    });
    const property = fc.property(plan, (timers) => {
      sim.reset();
      const ids = act((context) => {
        const started = timers.map(({ delay }, index) => context.startTimer(ring, delay, NO_ENTITY, index));
        timers.forEach(({ cancel }, index) => cancel && context.cancelTimer(started[index]));
        return started;
      });
      expect(ids.map((id) => sim.view.timerDue(id))).toEqual(
        timers.map(({ delay, cancel }) => (cancel ? undefined : delay)),
      );
      run(6);
      const expected = timers.flatMap(({ delay, cancel }, index) => (cancel ? [] : [delay * 1000 + index]));
      expect([...sim.view.singleton(Log).numbers]).toEqual(expected.sort((a, b) => a - b));
    });
    fc.assert(property, { seed: 4, numRuns: 60 });
  });

  it('of a dead entity are dropped, and a stale id cancels no newer timer', async () => {
    const { act, run, sim } = await simOf([Log, ring], { settings: [Limits.data({ maxTimers: 1 })] });
    const stale = act((context) => {
      const entity = context.spawn();
      context.destroy(entity);
      return context.startTimer(ring, 1, entity);
    });
    act((context) => {
      context.startTimer(ring, 2, context.spawn(), 7);
      expect([context.cancelTimer(stale), context.cancelTimer(0)]).toEqual([false, false]);
      expect(() => context.startTimer(ring, 1)).toThrow(/core.limits.maxTimers is 1/);
      expect(() => context.startTimer(ring, 0)).toThrow(/delay 0/);
    });
    run(3);
    expect([...sim.view.singleton(Log).numbers]).toEqual([3007]);
  });

  it('fire in their own phase', async () => {
    const late = defineTimer({
      id: 'late',
      phase: 'PostTick',
      run: (context) => context.singleton(Log).numbers.push(2),
    });
    const { act, sim } = await simOf([Log, late]);
    act((context) => context.startTimer(late, 1));
    act((context) => context.singleton(Log).numbers.push(1));
    expect([...sim.view.singleton(Log).numbers]).toEqual([1, 2]);
  });
});

describe('random streams', () => {
  it('follow from the seed and their own name, whatever other streams draw', async () => {
    const [loot, weather] = [defineRandomStream('loot'), defineRandomStream('weather')];
    const { act, sim } = await simOf([loot, weather]);
    const draw = (stream = loot) => act((context) => context.random(stream).int(0, 1e9));
    const alone = [draw(), draw()];
    sim.reset();
    const between = [draw(), draw(weather), draw()];
    sim.reset(1);
    expect([between[0], between[2]]).toEqual(alone);
    expect(new Set([...between, draw()]).size).toBe(4);
  });
});

describe('the boundary', () => {
  it('lets neither a view nor a context from an earlier tick change anything', async () => {
    const luck = defineRandomStream('luck');
    const { act, sim } = await simOf([Counter, Log, luck]);
    const kept = act((context) => {
      const entity = context.spawn(null, { with: [Counter.with()] });
      return { context, entity, counter: context.get(entity, Counter), random: context.random(luck) };
    });
    const attempts = [
      () => kept.context.spawn(),
      () => kept.context.tick,
      () => kept.counter.n++,
      () => kept.random.angle(),
      () => (sim.view as Context).get(kept.entity, Counter).n++,
      () => (sim.view as Context).singleton(Log).numbers.push(1),
    ];
    const tryAll = () =>
      attempts.forEach((attempt) => expect(attempt).toThrow(expect.objectContaining({ code: 'outside-tick' })));
    tryAll();
    act(tryAll);
    act(() => expect(() => sim.step()).toThrow(/middle of its own step/));
  });
});

describe('an exception in game code', () => {
  const cause = new Error('boom');
  const fail = () => {
    throw cause;
  };
  const populate = (context: Context) => [0, 1].forEach((n) => context.spawn(null, { with: [Counter.with({ n })] }));

  it('names the system, entity and tick, and halts the simulation until it is restored', async () => {
    const system = defineSystem({
      id: 'test.count',
      phase: 'PostTick',
      run(context) {
        for (const entity of context.query(Counter))
          if (context.get(entity, Counter).n++ === 3 && context.destroy(entity)) fail();
      },
    });
    const sim = await createSim(gameOf([Counter, system]), { populate });
    sim.step();
    const [snapshot, root] = [sim.snapshot(), sim.root()];
    sim.step();
    const error = new TickError('test.count', sim.view.entities()[1], 2, undefined, cause);
    expect(error.message).toMatch(/^test.count, on entity 2v1 failed at tick 2: Error: boom/);
    expect(() => sim.step()).toThrow(error);
    for (const use of [() => sim.step(), () => sim.root(), () => sim.snapshot(), () => sim.fork()]) {
      expect(use).toThrow(/half changed/);
    }
    sim.restore(snapshot);
    expect([sim.root(), sim.view.entities().length, sim.view.entityCount]).toEqual([root, 2, 2]);
    sim.step();
  });

  it('blames no entity that a view was last asked about', async () => {
    const first = defineSystem({ id: 'test.first', phase: 'PreTick', priority: -1, run: fail });
    const sim = await createSim(gameOf([Counter, first]), { populate });
    sim.view.query(Counter)[Symbol.iterator]().next();
    expect(() => sim.step()).toThrow(/^test.first failed at tick 0/);
  });

  it('names the command, timer or observer too', async () => {
    const command = defineCommand({ id: 'Bad', payload: {}, apply: fail });
    const timer = defineTimer({ id: 'bad', run: fail });
    const { act, run, sim } = await simOf([command, timer, defineObserver({ id: 'worse', destroyed: fail })]);
    sim.submit(2, command());
    expect(() => run(1)).toThrow(/core.commands, in the command Bad of player 2 failed at tick 0/);
    sim.reset();
    act((context) => context.startTimer(timer, 1, context.spawn()));
    expect(() => run(1)).toThrow(/in the timer bad, on entity 1v1 failed at tick 1/);
    sim.reset();
    expect(() => act((context) => context.destroy(context.spawn()))).toThrow(/in the observer worse, on entity 1v1/);
  });
});
