import { describe, expect, it } from 'vitest';
import {
  type Context,
  createSave,
  createSim,
  defineMigration,
  type Definition,
  type Entity,
  loadSave,
  t,
} from '../../index.js';
import { gameOf, playground } from '../abilities/playground.fixture.js';
import {
  Abilities,
  activateAbility,
  cancelAbility,
  deathOf,
  defineAbility,
  defineLatent,
  defineSignal,
  primaryAbility,
  renameOutcome,
  renameStep,
  type Run,
  tagGone,
  tagHeld,
  waitsOf,
} from '../index.js';

function diary() {
  const log: string[] = [];
  const note = (name: string) => (run: Run<never>) => void log.push(`${run.context.tick} ${name} ${run.outcome}`);
  return { log, note };
}

describe('named steps', () => {
  it('runs the first at once and a woken one on its tick, and stays running until a step ends it', async () => {
    const { log, note } = diary();
    const nap = defineAbility({ id: 'Nap', steps: { start: (run) => run.wait(3, 'wake'), wake: note('wake') } });
    const { act, run, view, unit } = await playground([nap]);
    act((context) => activateAbility(context, unit, nap));
    expect(primaryAbility(view, unit)?.step).toBe('start');
    run(20);
    expect(log).toEqual(['3 wake elapsed']);
    expect(primaryAbility(view, unit)?.step).toBe('wake');
  });

  it('carries state between steps, and gives each start the initial values', async () => {
    const seen: number[] = [];
    const count = defineAbility({
      id: 'Count',
      state: { left: t.int(2) },
      steps: {
        start: (run) => run.goto('count'),
        count: (run) => (seen.push(run.state.left--), run.state.left > 0 ? run.wait(1, 'count') : run.end()),
      },
    });
    const { act, run, view, unit } = await playground([count]);
    for (let round = 0; round < 2; round++) {
      act((context) => activateAbility(context, unit, count));
      run(2);
    }
    expect(seen).toEqual([2, 1, 2, 1]);
    expect(view.has(unit, count.state)).toBe(false);
  });

  it('refuses a misspelt step, field or outcome when compiling, and the step again when the game is defined', () => {
    const slip = defineAbility({
      id: 'Slip',
      state: { load: t.int() },
      steps: {
        // @ts-expect-error There is no such step.
        start: (run) => run.wait(1, 'hual'),
        // @ts-expect-error There is no such field.
        haul: (run) => void run.state.laod,
        // @ts-expect-error There is no such outcome.
        rest: (run) => run.until(tagHeld('State.Armed'), { dome: 'haul' }),
      },
    });
    expect(() => gameOf([slip])).toThrow(/"Slip".steps.start names the unknown step "hual"[^]*"haul"/);
  });

  function unknownStepsIn(source: string) {
    const start = (0, eval)(source.startsWith('start(') ? `({ ${source} }).start` : `(${source})`);
    try {
      gameOf([defineAbility({ id: 'Scan', steps: { start } })]);
      return [];
    } catch (error) {
      return [...String(error).matchAll(/unknown step "(.*?)"/g)].map(([, name]) => name);
    }
  }

  it.each([
    `r=>r.every(f(1,2),"a")||r.goto(\`b\`)`,
    `function (run) { const { state } = run; help(1, run); if (state) { run.wait(1, 'a',); } run.goto('b'); }`,
    `start(run) { run.until(tagHeld('x', y), { done: 'a', lost: 'start', otherwise: 'b' }); }`,
    `(run) => run.goto(run.outcome === 'x' ? 'a' : is('y') ? 'start' : 'b')`,
    `(run) => { /'/.test(\`\${run.entity}'\`); run.until(x, { done: y ? 'a' : 'b' }); }`,
  ])('finds both unknown steps of %s', (source) => {
    expect(unknownStepsIn(source)).toEqual(['a', 'b']);
  });

  it.each([
    `(run) => { /* run.goto('a') */ log("run.goto('a')"); other.run.goto('a'); menu.goto('a'); }`,
    `(run) => run.goto('st' + 'art') || run.goto(next['a']) || run.goto('START'.toLowerCase())`,
    `(run) => menus.forEach((run) => run.goto('a'))`,
    `e=>menus.map(e=>e.goto('a'))`,
    `(run) => { for (const run of menus) run.goto('a'); }`,
    `(run) => { { const { run } = menu; run.goto('a'); } }`,
    `(function (run) { run.goto('a'); }).bind(null)`,
  ])('blames nothing in %s', (source) => {
    expect(unknownStepsIn(source)).toEqual([]);
  });

  it('names the nearest step when one that is worked out turns out to be unknown', async () => {
    const slip = defineAbility({ id: 'Slip', steps: { start: (run) => run.goto('Strat'.toLowerCase() as 'start') } });
    const { act, unit } = await playground([slip]);
    expect(() => act((context) => activateAbility(context, unit, slip))).toThrow(/no step "strat"[^]*"start"/);
  });

  it('names a loop that never waits', async () => {
    const spin = defineAbility({ id: 'Spin', steps: { start: (run) => run.goto('start') } });
    const { act, unit } = await playground([spin]);
    expect(() => act((context) => activateAbility(context, unit, spin))).toThrow(/Spin has gone from step to step/);
  });

  it.each([
    [2, ['2 armed done']],
    [9, ['5 late elapsed']],
    [0, ['0 armed done']],
  ])('lets the first of two waits call off the other, with the tag coming at tick %i', async (tick, expected) => {
    const { log, note } = diary();
    const ambush = defineAbility({
      id: 'Ambush',
      steps: {
        start(run) {
          run.until(tagHeld('State'), 'armed');
          run.wait(5, 'late');
        },
        armed: note('armed'),
        late: note('late'),
      },
    });
    const { act, unit } = await playground([ambush]);
    for (let now = 0; now < 12; now++) {
      act((context) => {
        if (now === tick) context.tags.grant(unit, 'State.Armed');
        if (now === 0) activateAbility(context, unit, ambush);
      });
    }
    expect(log).toEqual(expected);
  });

  it('keeps the waits through a notice, until its step begins others', async () => {
    const { log, note } = diary();
    const patrol = defineAbility({
      id: 'Patrol',
      steps: {
        start(run) {
          run.every(2, 'look');
          run.wait(7, 'home');
        },
        look(run) {
          note('look')(run);
          if (run.context.tick === 6) run.wait(4, 'fight');
        },
        home: note('home'),
        fight: note('fight'),
      },
    });
    const { act, run, unit } = await playground([patrol]);
    act((context) => activateAbility(context, unit, patrol));
    run(15);
    expect(log).toEqual(['2 look elapsed', '4 look elapsed', '6 look elapsed', '10 fight elapsed']);
  });

  it("waits for the last grant of another's tag to go, and tells of that entity's death", async () => {
    const { log, note } = diary();
    const seek = defineAbility({
      id: 'Seek',
      target: 'entity',
      steps: { start: (run) => run.until(tagGone('State.Hidden', run.target.entity), 'found'), found: note('found') },
    });
    const { act, run, units } = await playground([seek]);
    const [seeker, hider] = units;
    const hide = (context: Context) => {
      for (const source of [1, 2]) context.tags.grant(hider, 'State.Hidden', source);
      activateAbility(context, seeker, seek, { target: hider });
    };
    act(hide);
    for (const source of [1, 2]) act((context) => context.tags.release(hider, 'State.Hidden', source));
    act(hide);
    act((context) => context.destroy(hider));
    run(2);
    expect(log).toEqual(['2 found done', '4 found lost']);
  });

  it.each([[[1, 2]], [[2, 1]]])('waits for the last of several deaths, in the order %j', async (order) => {
    const { log, note } = diary();
    const prey: Entity[] = [];
    const mourn = defineAbility({
      id: 'Mourn',
      steps: { start: (run) => run.until(deathOf(prey), 'alone'), alone: note('alone') },
    });
    const { act, units } = await playground([mourn]);
    prey.push(units[1], units[2]);
    act((context) => activateAbility(context, units[0], mourn));
    for (const index of order) act((context) => context.destroy(units[index]));
    expect(log).toEqual(['2 alone died']);
  });
});

describe('signals', () => {
  const Hit = defineSignal('test.Hit', { damage: t.int() });

  it('gives `next` the first payload and `each` every one, in order, and leaves nothing behind', async () => {
    const heard: string[] = [];
    const hear = (name: string) => (run: Run<never>) => void heard.push(`${name} ${run.result(Hit).damage}`);
    const flinch = defineAbility({
      id: 'Flinch',
      steps: { start: (run) => run.until(Hit.next(), 'hit'), hit: hear('next') },
    });
    const tally = defineAbility({
      id: 'Tally',
      steps: { start: (run) => run.until(Hit.each('any'), 'hit'), hit: hear('each') },
    });
    const { act, view, units } = await playground([Hit, flinch, tally]);
    act((context) => [activateAbility(context, units[1], tally), activateAbility(context, units[0], flinch)]);
    act((context) => {
      Hit.send(context, units[2], { damage: 1 });
      for (const damage of [2, 3]) Hit.send(context, units[0], { damage });
    });
    expect(heard).toEqual(['each 1', 'next 2', 'each 2', 'each 3']);
    act((context) => {
      Hit.send(context, units[0]);
      for (const unit of units) cancelAbility(context, unit);
    });
    expect(heard).toHaveLength(4);
    expect(units.flatMap((unit) => view.componentsOf(unit)).filter(({ id }) => /Hit|Watched/.test(id))).toEqual([]);
  });

  it('ends its pass when two abilities answer each other for ever', async () => {
    let answers = 0;
    const echo = defineAbility({
      id: 'Echo',
      kind: 'passive',
      steps: {
        start: (run) => run.until(Hit.each(), 'answer'),
        answer: (run) => (answers++, Hit.send(run.context, run.entity)),
      },
    });
    const { act, run, unit } = await playground([Hit, echo]);
    run(1);
    act((context) => Hit.send(context, unit));
    run(4);
    expect(answers).toBe(5);
  });
});

describe("an author's own latent action", () => {
  function charging() {
    const { log, note } = diary();
    const charge = defineLatent({
      id: 'test.Charge',
      outcomes: ['full', 'drained'],
      state: { left: t.int() },
      begin(wait, left: number) {
        wait.update({ left });
        wait.setAlarm(1, true);
      },
      alarm: (wait) => (wait.state.left > 1 ? wait.update({ left: wait.state.left - 1 }) : wait.report('full')),
      cancel: (wait) => void log.push(`called off at ${wait.state.left}`),
    });
    const zap = defineAbility({
      id: 'Zap',
      steps: {
        start: (run) => run.until(charge(3), { full: 'fire', otherwise: 'fizzle' }),
        fire: note('fire'),
        fizzle: note('fizzle'),
      },
    });
    return { log, charge, zap };
  }

  it.each<[string, (context: Context, unit: Entity, charge: ReturnType<typeof charging>['charge']) => unknown, string]>(
    [
      ['left alone', () => undefined, '3 fire full'],
      [
        'finished from outside',
        (context, unit, charge) => waitsOf(context, unit, charge)[0].report('drained'),
        '2 fizzle drained',
      ],
      [
        'cancelled twice',
        (context, unit) => [cancelAbility(context, unit), cancelAbility(context, unit)],
        'called off at 2',
      ],
      ['killed', (context, unit) => context.destroy(unit), 'called off at 2'],
      [
        'cancelled and killed',
        (context, unit) => [context.destroy(unit), cancelAbility(context, unit)],
        'called off at 2',
      ],
    ],
  )('ends exactly once when %s', async (_, meddle, expected) => {
    const { log, charge, zap } = charging();
    const { act, run, unit } = await playground([charge, zap]);
    act((context) => activateAbility(context, unit, zap));
    run(1);
    act((context) => meddle(context, unit, charge));
    run(5);
    expect(log).toEqual([expected]);
  });
});

describe('a save from an older build', () => {
  const digging = defineAbility({
    id: 'Dig',
    steps: { start: (run) => run.wait(5, 'haul'), haul: (run) => run.end() },
  });

  async function reload(current: readonly Definition[], old: readonly Definition[] = [digging]) {
    const populate = (context: Context) =>
      void activateAbility(context, context.spawn(null, { with: [Abilities.with({ innate: ['Dig'] })] }), 'Dig');
    const save = createSave(await createSim(gameOf(old), { populate }));
    const sim = await createSim(gameOf(current), { onWarning: () => undefined });
    loadSave(sim, save);
    for (let tick = 0; tick < 8; tick++) sim.step();
  }

  it.each([
    ['goes on at a step that a migration has renamed', true, ['5 carry elapsed']],
    ['cancels the ability when its step is gone', false, ['cancelled']],
  ])('%s', async (_, migrated, expected) => {
    const { log, note } = diary();
    const dig = defineAbility({
      id: 'Dig',
      steps: { aardvark: note('aardvark'), start: (run) => run.wait(5, 'carry'), carry: note('carry') },
      ended: (_, ending) => void log.push(ending),
    });
    const migration = defineMigration({ id: 'test.2', to: 2, run: (save) => renameStep(save, dig, 'haul', 'carry') });
    await reload(migrated ? [dig, migration] : [dig]);
    expect(log).toEqual(expected);
  });

  function prospecting(outcomes: string[], found: string, delay: number) {
    const { log, note } = diary();
    const prospect = defineLatent({
      id: 'test.Prospect',
      outcomes,
      begin: (wait) => (delay > 0 ? wait.setAlarm(delay) : wait.report(found)),
      alarm: (wait) => wait.report(found),
    });
    const dig = defineAbility({
      id: 'Dig',
      steps: {
        start: (run) => run.until(prospect(), { [found]: 'haul', rock: 'sulk' }),
        haul: note('haul'),
        sulk: note('sulk'),
      },
      ended: (_, ending) => void log.push(ending),
    });
    return { log, prospect, provides: [prospect, dig] };
  }

  describe.each([
    ['still waiting', 5],
    ['woken already', 0],
  ])('with a run that is %s', (_, delay) => {
    it.each([
      ['keeps its branch when outcomes are added and moved', 'gold', false, `${delay} haul gold`],
      ['follows an outcome that a migration has renamed', 'ore', true, `${delay} haul ore`],
      ['cancels the ability when its outcome is gone', 'ore', false, 'cancelled'],
    ])('%s', async (_, found, migrated, expected) => {
      const { log, prospect, provides } = prospecting(['rock', 'clay', found], found, delay);
      const migration = defineMigration({
        id: 'test.2',
        to: 2,
        run: (save) => renameOutcome(save, prospect, 'gold', 'ore'),
      });
      await reload(
        migrated ? [...provides, migration] : provides,
        prospecting(['gold', 'rock'], 'gold', delay).provides,
      );
      expect(log).toEqual([expected]);
    });
  });
});
