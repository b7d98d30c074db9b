import { createSave, type Entity, loadSave } from '@drumline/core';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { BecameActive, BecameReady, createAtb, type HandBattle, TurnEnded } from '../index.js';
import { NEARLY, watched } from './engine.fixture.js';

test('1: at most one combatant is active', async () => {
  const { battle, who, heard } = await watched({ a: NEARLY, b: NEARLY });
  battle.beat(5);
  expect(heard()).toEqual(['1 ready a', '1 ready b', '1 active a']);
  battle.finishTurn(who.a);
  expect(heard()).toEqual([]);
  battle.beat();
  expect(heard()).toEqual(['6 active b']);
});

test('2: scheduled work advances on every beat, even during a turn', async () => {
  const { battle, heard } = await watched({ a: NEARLY });
  for (const delay of [3, 1]) battle.schedule('note', { delay, data: delay });
  battle.beat(3);
  expect(heard()).toEqual(['1 work 1', '1 ready a', '1 active a', '3 work 3']);
});

test('3: nobody charges while anybody is active', async () => {
  const { battle, who, heard } = await watched({ a: NEARLY, b: 0 });
  battle.beat(100);
  expect([heard(), battle.chargeOf(who.b)]).toEqual([['1 ready a', '1 active a'], 80]);
});

test('4: BecameReady comes before BecameActive in each cycle', async () => {
  const { battle, heard } = await watched({ a: 0 }, { onActive: (it, { combatant }) => it.finishTurn(combatant) });
  battle.beat(120);
  expect(heard()).toEqual(['60 ready a', '60 active a', '120 ready a', '120 active a']);
});

test("5: FinishedTurn zeroes the active combatant's charge and clears the active state", async () => {
  const { battle, who, heard } = await watched({ a: 4799, b: 0 });
  battle.beat();
  battle.finishTurn(who.b);
  expect([battle.active, battle.chargeOf(who.a), battle.chargeOf(who.b)]).toEqual([who.a, 4879, 80]);
  battle.finishTurn(who.a);
  expect([battle.active, battle.chargeOf(who.a), heard()]).toEqual([null, 0, ['1 ready a', '1 active a']]);
});

test('6: a dead combatant is reset and gains nothing until it may charge again', async () => {
  const { battle, who, heard } = await watched({ a: NEARLY });
  battle.setAble(who.a, false);
  battle.beat(100);
  battle.setAble(who.a, true);
  battle.beat(60);
  expect(heard()).toEqual(['160 ready a', '160 active a']);
});

test('7: a frozen combatant gains nothing, and dying does not thaw it', async () => {
  const { battle, who, heard } = await watched({ a: 0 });
  battle.freeze(who.a);
  for (const able of [false, true]) {
    battle.setAble(who.a, able);
    battle.beat(50);
  }
  battle.thaw(who.a);
  battle.beat(60);
  expect(heard()).toEqual(['160 ready a', '160 active a']);
});

test('8: freezing a ready combatant takes it out of the queue', async () => {
  const { battle, who, heard } = await watched({ a: NEARLY, b: NEARLY, c: NEARLY });
  battle.beat();
  battle.freeze(who.b);
  battle.finishTurn(who.a);
  battle.beat();
  expect([heard().slice(3), battle.ready]).toEqual([['1 active a', '2 active c'], []]);
});

test('9: thawing a full combatant emits BecameReady again', async () => {
  const { battle, who, heard } = await watched({ a: NEARLY });
  battle.beat();
  battle.freeze(who.a);
  battle.beat(2);
  battle.thaw(who.a);
  battle.beat();
  expect(heard()).toEqual(['1 ready a', '1 active a', '3 ready a', '4 active a']);
});

test("10: clearing a turn's work leaves unrelated effect-owned work", async () => {
  const { battle, who, heard } = await watched({ a: 0, b: 0 });
  [{ owner: who.a }, { effect: who.a }, { owner: who.b }, {}].forEach((owner, data) =>
    battle.schedule('note', { delay: 2, data, ...owner }),
  );
  battle.clearTurn(who.a);
  battle.beat(2);
  expect(heard()).toEqual(['2 work 1', '2 work 2', '2 work 3']);
});

const OPS = [
  'beat',
  'beat',
  'beat',
  'beat',
  'finish',
  'freeze',
  'thaw',
  'kill',
  'raise',
  'clear',
  'own',
  'effect',
] as const;
const scripts = fc.array(fc.tuple(fc.constantFrom(...OPS), fc.nat(3), fc.integer({ min: 1, max: 6 })), {
  minLength: 40,
  maxLength: 80,
});

test('all ten hold over random input', async () => {
  const fired: number[] = [];
  const battle = await createAtb({ actions: { note: (_, { id }) => fired.push(id) } });
  let turns = 0;
  fc.assert(
    fc.property(scripts, (script) => {
      battle.sim.reset();
      const all = [160, 160, 240, 400].map((max) => battle.add({ max }));
      const maxOf = (who: Entity) => [160, 160, 240, 400][all.indexOf(who)];
      const [frozen, dead, announced] = [new Set<Entity>(), new Set<Entity>(), new Set<Entity>()];
      let pending: { id: number; due: number; owner?: Entity }[] = [];
      let open: Entity | null = null;
      for (const [op, index, delay] of script) {
        const who = all[index];
        const { active, beats } = battle;
        const before = all.map((each) => battle.chargeOf(each)!);
        const wasFrozen = frozen.has(who);
        const own = (owner?: Entity, effect?: number) =>
          void pending.push({ id: battle.schedule('note', { delay, owner, effect }), due: beats + delay, owner });
        const events = {
          beat: () => battle.beat(),
          finish: () => battle.finishTurn(active ?? who),
          freeze: () => (frozen.add(who), battle.freeze(who)),
          thaw: () => (frozen.delete(who), battle.thaw(who)),
          kill: () => (dead.add(who), battle.setAble(who, false)),
          raise: () => (dead.delete(who), battle.setAble(who, true)),
          clear: () => ((pending = pending.filter(({ owner }) => owner !== who)), battle.clearTurn(who)),
          own: () => own(who),
          effect: () => own(undefined, who),
        }[op]();
        for (const event of events ?? []) {
          if (BecameReady.is(event)) announced.add(event.entity);
          if (TurnEnded.is(event)) open = null;
          if (!BecameActive.is(event)) continue;
          expect(open, '1').toBeNull();
          expect(announced.delete(event.entity), '4').toBe(true);
          open = event.entity;
          turns++;
        }
        expect(battle.active, '1').toBe(open);
        const due = op === 'beat' ? pending.filter((work) => work.due === beats + 1).map(({ id }) => id) : [];
        expect(fired.splice(0), '2 and 10').toEqual(due);
        const after = all.map((each) => battle.chargeOf(each)!);
        if (op === 'beat' && active && !dead.has(active)) expect(after, '3').toEqual(before);
        else if (op === 'beat') for (const each of dead) expect(battle.chargeOf(each), '6').toBe(0);
        if (op === 'finish' && active) expect([battle.active, battle.chargeOf(active)], '5').toEqual([null, 0]);
        for (const each of frozen) {
          expect(after[all.indexOf(each)] <= before[all.indexOf(each)], '7').toBe(true);
          expect([battle.active, ...battle.ready].includes(each), '8').toBe(false);
        }
        if (op === 'thaw') expect(events!.some(BecameReady.is), '9').toBe(wasFrozen && before[index] >= maxOf(who));
      }
    }),
    { seed: 5, numRuns: 50 },
  );
  expect(turns).toBeGreaterThan(100);
});

test('a save on any beat continues identically', async () => {
  const options = {
    onActive: (it: HandBattle, { combatant, turn }: { combatant: Entity; turn: number }) =>
      it.schedule('done', { delay: 3, owner: combatant, data: turn }),
    actions: { done: (it: HandBattle, { owner, data }: { owner: Entity; data: number }) => it.finishTurn(owner, data) },
  };
  const [first, second] = [await createAtb(options), await createAtb(options)];
  for (const rate of [100, 130, 300]) first.add({ rate, max: 900 });
  const history = Array.from({ length: 60 }, () => [createSave(first.sim), first.beat(), first.sim.root()] as const);
  expect(history.flatMap(([, events]) => events.filter(TurnEnded.is)).length).toBeGreaterThan(5);
  history.forEach(([save], at) => {
    loadSave(second.sim, save);
    for (const [, events, root] of history.slice(at, at + 6))
      expect([second.beat(), second.sim.root()]).toEqual([events, root]);
  });
});
