import { describe, expect, it } from 'vitest';
import { createSave, createSim, defineSettings, extendGame, Limits, loadSave, t } from '../index.js';
import { type MatchRefusal, playLocally, readReplay, Relay, verifyReplay, VirtualClock } from './index.js';
import { allEqual, buy, shop, shopWith, Table, Till } from './table.fixture.js';

describe('a match', () => {
  it('plays every command once, under its sender, on the same tick everywhere, in real time', async () => {
    const table = await Table.seated({ players: 3 }, (seat) => ({ faults: { delayMs: seat * 40 } }));
    table.guests.forEach(({ session }, index) => [0, 1].forEach((n) => session.submit(buy({ item: 10 * index + n }))));
    table.run(10_000);
    expect(table.relay.tick).toBeGreaterThanOrEqual(300);
    expect(table.relay.tick).toBeLessThanOrEqual(304);
    const ends = table.finish();
    expect(ends).toEqual(allEqual(ends));
    const sales = table.guests[2].till().sales.map(({ player, item }) => `${player}:${item}`);
    expect(sales).toEqual(['1:0', '1:1', '2:10', '2:11', '3:20', '3:21']);
    expect(table.guests[0].shown.map(({ tick }) => tick)).toEqual([...Array(table.relay.tick).keys()]);
  });

  it('gives each peer an input delay that follows its own latency', async () => {
    const table = await Table.seated({}, (seat) => ({ faults: seat === 1 ? {} : { delayMs: 125, jitterMs: 60 } }));
    table.run(10_000);
    for (const { session, till } of table.guests) {
      const [expected, given] = [session.inputDelay, session.sim.tick];
      session.submit(buy({ item: session.player }));
      table.run(2000);
      expect(Math.abs(till().sales.at(-1)!.tick - given - expected)).toBeLessThanOrEqual(3);
    }
    const [near, far] = table.guests.map(({ session }) => session.inputDelay);
    expect(near).toBeLessThanOrEqual(3);
    expect(far).toBeGreaterThanOrEqual(9);
  });

  it('plays out evenly over a jittery link', async () => {
    const table = await Table.seated({}, () => ({ faults: { delayMs: 50, jitterMs: 150 } }));
    const { sim } = table.guests[0].session;
    table.run(5000);
    const steps: number[] = [];
    let last = sim.tick;
    table.run(20_000, () => {
      steps.push(sim.tick - last);
      last = sim.tick;
    });
    expect(Math.max(...steps)).toBe(1);
    expect(steps.join('')).not.toContain('00000');
  });

  it('pauses everybody on one tick, and keeps the orders given meanwhile', async () => {
    const table = await Table.seated({}, (seat) => ({ faults: { delayMs: seat * 60 } }));
    const [first, second] = table.guests;
    first.session.pause();
    table.run(1000);
    const { tick } = table.relay;
    second.session.submit(buy({ item: 1 }));
    table.run(30_000);
    expect([first, second].map(({ session }) => session.sim.tick)).toEqual([tick, tick]);
    expect(second.session.status).toMatchObject({ clock: 'paused', pausedBy: 1 });
    second.session.resume();
    table.run(1000);
    expect(first.till().sales).toEqual([{ player: 2, item: 1, tick }]);
    expect(first.transport.totals.attempts).toBe(1);
  });

  it('bounds the length and the number of pauses', async () => {
    const table = await Table.seated({ rules: { maxPauses: 1, pauseMs: 2000 } });
    const { session } = table.guests[0];
    session.pause();
    table.run(1500);
    expect(session.status?.clock).toBe('paused');
    table.run(1500);
    expect(session.status?.clock).toBe('running');
    session.pause();
    table.run(500);
    expect(session.status?.clock).toBe('running');
  });

  it('changes speed for everybody, unless the speed is fixed', async () => {
    const table = await Table.seated();
    const [first, second] = table.guests.map(({ session }) => session);
    first.setSpeed(4);
    table.run(1000);
    const before = second.sim.tick;
    table.run(5000);
    expect(Math.abs(second.sim.tick - before - 600)).toBeLessThan(8);
    expect(first.setSpeed(NaN)?.reason).toBe('malformed');
    const fixed = await Table.seated({ rules: { speedControl: false } });
    fixed.run(100);
    expect(fixed.guests[0].session.setSpeed(2)?.reason).toBe('unauthorised');
  });

  it('starts without a player who does not come, even the first, who may join later', async () => {
    const table = new Table({ rules: { startWaitMs: 3000 } });
    await table.join(2);
    table.run(2500);
    expect(table.relay.status).toMatchObject({ clock: 'gathering', absent: [1, 2] });
    table.run(2500);
    expect(table.relay.status).toMatchObject({ clock: 'running', absent: [1] });
    await table.join(1);
    table.run(1000);
    const ends = table.finish();
    expect(ends).toEqual(allEqual(ends));
  });

  it("gives the founder's starting state to a peer whose own differs", async () => {
    const table = await Table.seated({}, (seed) => ({ simOptions: { seed } }));
    table.run(2000);
    const ends = table.finish();
    expect(ends).toEqual(allEqual(ends));
    expect(table.guests.map(({ restores, incidents }) => [restores, incidents.length]).flat()).toEqual([0, 0, 1, 0]);
  });

  it('ends when most players report one outcome, and not on the word of one', async () => {
    const outcome = (seat: number) => (view: { tick: number }) =>
      seat === 1 ? { winner: 1 } : view.tick >= 90 ? { winner: 2 } : undefined;
    const table = await Table.seated({ players: 3 }, (seat) => ({ outcome: outcome(seat) }));
    table.run(2000);
    expect(table.relay.ending).toBeUndefined();
    table.run(3000);
    for (const { session } of table.guests) {
      expect(session.phase).toBe('ended');
      expect(session.ending).toEqual({ tick: session.sim.tick, reason: 'finished', result: { winner: 2 } });
      expect(session.submit(buy())?.reason).toBe('match-over');
    }
  });

  it('stands still with nobody there, and is abandoned in the end', async () => {
    const table = await Table.seated({ limits: { abandonMs: 20_000 } });
    for (const { session } of table.guests) session.close();
    table.run(1000);
    const { tick } = table.relay;
    table.run(21_000);
    expect(table.relay.ending).toMatchObject({ tick, reason: 'abandoned' });
  });

  it('refuses a malformed command at once, with the field', async () => {
    const { session } = (await Table.seated()).guests[0];
    expect(session.submit(buy({ item: 0.5 }))?.message).toMatch(/payload.item is 0.5/);
    expect(session.submit({ type: 'shop.Bye', payload: {} })?.message).toMatch(/Did you mean "shop.Buy"/);
    expect(session.submit(null as never)?.reason).toBe('malformed');
  });

  it('names a rule or seat list that is wrong', () => {
    const setup = { id: 'm', build: '', seats: [{ human: true }] };
    expect(() => Relay.create({ ...setup, rules: { turnTick: 2 } as never })).toThrow(/Did you mean "turnTicks"/);
    expect(() => Relay.create({ ...setup, rules: { turnTicks: 0 } })).toThrow(/turnTicks is 0/);
    expect(() => Relay.create({ ...setup, seats: [{ human: false }] })).toThrow(/no seat for a human/);
  });
});

describe('joining', () => {
  const level = (rows: number) => ({ contents: () => ({ rows, walls: new Uint8Array(rows) }) });
  const tuned = extendGame(shop, { settings: [Limits.data({ maxTimers: 65 })] });

  it.each([
    ['a plugin', { game: shopWith([], 2) }, /plugins shop: 2 here, 1 there/],
    ['a setting', { game: tuned }, /settings core.limits.maxTimers: 65 here, 64 there/],
    ['content', { game: shopWith([defineSettings('shop.tax', { rate: t.int(3) })]) }, /shop.tax.rate: 3 here, absent/],
    ['the level', { simOptions: { level: level(3) } }, /level rows: 3 here, absent there/],
  ])('names %s that differs, and tries no more', async (_, options, named) => {
    const table = new Table();
    const odd = await table.join(2, options);
    await table.join(1);
    table.run(20_000);
    expect(odd.session.phase).toBe('failed');
    expect(odd.session.error).toMatchObject({ code: 'fingerprint-differs', message: expect.stringMatching(named) });
    expect(odd.transport.totals.attempts).toBe(1);
  });

  it('tells another build which it needs, and leaves the seat with its holder', async () => {
    const table = await Table.seated();
    const old = await table.join(1, { build: 'b0' });
    table.run(1000);
    expect((old.session.error as MatchRefusal).build).toBe('b1');
    expect(table.guests[0].session.phase).toBe('playing');
  });

  it('moves a seat to a newer session, and tells the older one', async () => {
    const table = await Table.seated();
    table.guests[0].session.submit(buy({ item: 1 }));
    table.run(1000);
    const newer = await table.join(1);
    newer.session.submit(buy({ item: 2 }));
    table.run(2000);
    expect(table.guests[0].session.error?.code).toBe('seat-taken');
    expect(newer.till().sales.map(({ item }) => item)).toEqual([1, 2]);
  });

  it('lets a spectator watch and not act', async () => {
    const table = await Table.seated({ limits: { maxSpectators: 1 } });
    table.run(30_000);
    const [watcher, extra] = [await table.join('spectator'), await table.join('spectator')];
    watcher.session.submit(buy());
    table.run(2000);
    expect(watcher.session.pause()?.reason).toBe('unauthorised');
    expect(extra.session.error?.code).toBe('match-full');
    expect(watcher.session.status).toMatchObject({ spectators: 1, absent: [] });
    const ends = table.finish(table.guests.slice(0, 3));
    expect(ends).toEqual(allEqual(ends));
    expect(watcher.till().sales).toEqual([]);
  });
});

describe('a single-player game', () => {
  it('goes the same way from a loaded save, and its journal is a replay that carries that state', async () => {
    const earlier = await createSim(shop, { players: 2 });
    earlier.submit(1, buy({ item: 1 }));
    for (let tick = 0; tick < 47; tick++) earlier.step();
    const sim = await createSim(shop, { players: 2 });
    loadSave(sim, createSave(earlier));
    const clock = new VirtualClock();
    const pieces: Uint8Array[] = [];
    const { session } = playLocally(sim, { clock, player: 2, journal: { append: (b) => void pieces.push(b) } });
    clock.advance(1000);
    const given = sim.tick;
    session.submit(buy({ item: 2 }));
    clock.advance(2000);
    session.close();
    clock.advance(100);
    expect(sim.view.copy(0, Till).sales[1]).toEqual({ player: 2, item: 2, tick: given });
    const replay = readReplay(Buffer.concat(pieces));
    expect(replay).toMatchObject({ firstTick: 47, lastTick: sim.tick, partial: false });
    expect(await verifyReplay(replay, shop)).toMatchObject({ ok: true, root: sim.root(), rootsChecked: 4 });
  });
});
