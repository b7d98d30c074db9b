import { describe, expect, it } from 'vitest';
import { defineSystem } from '../../index.js';
import { allEqual, buy, shopWith, Table, Till } from '../table.fixture.js';

const far = { delayMs: 125, jitterMs: 20 };

describe('prediction', () => {
  it('shows an order within a tick, never twice or not at all, and leaves the confirmed state alone', async () => {
    const table = await Table.seated({}, (seat) => ({ faults: far, prediction: seat === 1 }));
    const [{ session, till, shown }, other] = table.guests;
    table.run(3000);
    const own = () => session.view.copy(0, Till).sales.filter(({ player }) => player === 1).length;
    session.submit(buy());
    table.run(40);
    expect([own(), till().sales.length]).toEqual([1, 0]);
    table.run(2000, () => {
      other.session.submit(buy());
      expect(own()).toBe(1);
      expect(session.view.tick - session.sim.tick).toBe(6);
    });
    table.run(1000);
    expect(session.view.copy(0, Till).sales).toEqual(till().sales);
    const ends = table.finish();
    expect(ends).toEqual(allEqual(ends));
    expect(session.view).toBe(session.sim.view);
    expect(shown.map(({ tick }) => tick)).toEqual([...Array(session.sim.tick).keys()]);
  });

  it('forgets an order that was played in the turns that a checkpoint passed over', async () => {
    const table = await Table.seated({ players: 3 }, (seat) => ({ faults: { delayMs: 20 * seat } }));
    table.run(16_500);
    // The first to be asked never answers, so the checkpoint is from well after the order.
    table.guests[0].transport.cut({ silent: true });
    const { session, till } = await table.join(3, { prediction: true });
    session.submit(buy());
    table.runUntil(() => session.phase === 'playing');
    expect(till().sales).toHaveLength(1);
    table.run(500);
    expect([till().sales.length, session.view.copy(0, Till).sales.length]).toEqual([1, 1]);
  });

  it('costs one more step a tick while nothing proves it wrong', async () => {
    let steps = 0;
    const game = shopWith([defineSystem({ id: 'shop.count', phase: 'PreTick', run: () => void steps++ })]);
    const table = await Table.seated({ players: 1 }, () => ({ game, faults: far, prediction: true }));
    table.run(3000);
    const [stepsBefore, tickBefore] = [steps, table.guests[0].session.sim.tick];
    table.run(3000);
    expect(steps - stepsBefore).toBe(2 * (table.guests[0].session.sim.tick - tickBefore));
  });

  it('steps aside while it cannot keep up, and comes back', async () => {
    const table = new Table({ players: 1 });
    let [stepMs, spent] = [0, 0];
    const game = shopWith([defineSystem({ id: 'shop.slow', phase: 'PreTick', run: () => void (spent += stepMs) })]);
    const clock = { now: () => table.clock.now() + spent, after: table.clock.after.bind(table.clock) };
    const { session } = await table.join(1, { game, clock, faults: far, prediction: { budgetMs: 1 } });
    const predicts = () => session.view !== session.sim.view;
    table.run(3000);
    expect(predicts()).toBe(true);
    stepMs = 3;
    table.run(1000);
    expect(predicts()).toBe(false);
    stepMs = 0;
    table.run(6000);
    expect(predicts()).toBe(true);
  });
});
