import fc from 'fast-check';
import { expect, it } from 'vitest';
import { createSim, defineCommand, defineTag, type Entity, t } from '../../index.js';
import { buy, shopWith } from '../table.fixture.js';
import { commandTableOf, encodeCommand, listCommands } from './commands.js';

const SWITCHES = Object.fromEntries([...'uvwxyz'].map((name) => [name, t.flag()]));

const everything = defineCommand({
  id: 'shop.Everything',
  payload: {
    long: t.long(),
    at: t.vec2(),
    on: t.flag(),
    mood: t.enum(['calm', 'wild']),
    tag: t.tag(),
    units: t.list(t.entity()),
    legs: t.list(t.struct({ turn: t.angle(), who: t.entity(), nothing: t.list(t.struct({})) })),
    stops: t.list(t.struct({ at: t.vec2(), long: t.long(), tag: t.tag(), ...SWITCHES })),
  },
  apply: () => undefined,
});
const sim = await createSim(shopWith([everything, defineTag('Big.Red')]));
const table = JSON.parse(JSON.stringify(commandTableOf(sim.game).map(({ id, payload }) => ({ id, payload }))));
const decode = (body: Uint8Array) =>
  listCommands(table, { tick: 0, ticks: 1, orders: [{ player: 1, serial: 1, body }] })[0];

it('carries every kind of field exactly, and reads it back with only the stored table', () => {
  const entity = fc.nat(2 ** 30 - 1);
  const payloads = fc.record({
    long: fc.maxSafeInteger(),
    at: fc.record({ x: fc.integer(), y: fc.integer() }),
    on: fc.boolean(),
    mood: fc.constantFrom('calm', 'wild'),
    tag: fc.constantFrom(null, 'Big.Red'),
    units: fc.array(entity),
    legs: fc.array(fc.record({ turn: fc.nat(0xffff), who: entity, nothing: fc.array(fc.constant({})) })),
    stops: fc.array(
      fc.record({
        at: fc.record({ x: fc.oneof(fc.integer(), fc.constant(7)), y: fc.nat(1) }),
        long: fc.maxSafeInteger(),
        tag: fc.constantFrom(null, 'Big.Red'),
        ...Object.fromEntries(Object.keys(SWITCHES).map((name) => [name, fc.boolean()])),
      }),
    ),
  });
  const roundTrip = fc.property(payloads, (payload) => {
    const body = encodeCommand(sim, { type: everything.id, payload }) as Uint8Array;
    expect(decode(body)).toEqual({ tick: 0, player: 1, type: everything.id, payload });
    expect(decode(body.subarray(0, -1)).type).toBe('(unreadable)');
  });
  fc.assert(roundTrip, { seed: 1, numRuns: 200 });
});

it('takes about a byte for each unit of a group that was made together', () => {
  const units = Array.from({ length: 50 }, (_, index) => ((1 << 20) + 30_000 + 3 * index) as Entity);
  expect(encodeCommand(sim, buy({ units }))).toHaveLength(56);
});
