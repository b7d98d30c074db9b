import { describe, expect, it } from 'vitest';
import { type Context, defineComponent, type Entity, extendGame, type PlayerSetup, t } from '../../index.js';
import { checkDeterminism, createTestSim } from '../../testing/index.js';
import { gameOf, Gold, playground } from '../abilities/playground.fixture.js';
import { bots, BotSeat, type BotTurn, defineAbility, defineBot, definePerception, handSeat, Senses } from '../index.js';
import { BotCutShort, endMatch, MatchSettings, rules, startMatch } from '../index.js';

const Purse = defineComponent('test.Purse', { coins: t.int(5) });
const buy = defineAbility({
  id: 'Buy',
  kind: 'instant',
  cost: { Gold: 1 },
  grantedBy: Purse,
  steps: { start: () => undefined },
});
const players: PlayerSetup[] = [{ kind: 'bot' }, {}];
const populate = (context: Context) =>
  [1, 2, 2].forEach((owner) => context.spawn(null, { owner, with: [Purse.with()] }));

const shopper = defineBot({
  id: 'test.Shopper',
  every: 2,
  memory: { turns: t.int() },
  think(bot) {
    if (bot.memory.turns++ % 2 === 0 || bot.random.int(0, 1) === 0)
      bot.submit(buy.order(bot.own(Purse), { dispatch: 'one' }));
  },
});

describe('a bot', () => {
  it("acts by commands of the next tick, which are checked like a human's", async () => {
    const thief = defineBot({
      id: 'test.Thief',
      think: (bot) => [bot.own(Purse), bot.others(Purse)].map((units) => bot.submit(buy.order(units))),
    });
    const { run, gold } = await playground([Purse, buy, thief], { players, populate }, bots);
    run(1);
    expect(gold()).toBe(100);
    expect(run(1).rejections).toMatchObject([{ player: 1, reason: 'no-performer' }]);
    expect([gold(1), gold(2)]).toEqual([99, 100]);
  });

  it('knows nothing of what its player does not see, and can write nothing but its memory', async () => {
    const veil = definePerception({
      id: 'test.veil',
      sees: (view, _, entity) => !view.tags.has(entity, 'State.Hidden'),
    });
    let look: (bot: BotTurn<Record<never, never>>) => unknown = () => undefined;
    let seen: unknown;
    const spy = defineBot({ id: 'test.Spy', every: 1, think: (bot) => void (seen = look(bot)) });
    const { act, run, view } = await playground([Purse, buy, spy, veil], { players, populate }, bots);
    const [own, plain, hidden] = view.query(Purse);
    act((context) => [own, hidden].map((entity) => context.tags.grant(entity, 'State.Hidden')));
    const about = (bot: Parameters<typeof look>[0], entity: Entity) => [
      ...[bot.sees(entity), bot.ownerOf(entity), bot.find(entity, Purse)?.coins, bot.hasTag(entity, 'State.Hidden')],
      bot.ask(Senses.refusal, entity, buy)?.reason,
    ];
    look = (bot) => [
      bot.others(Purse),
      bot.ask(Senses.balance, Gold).available,
      ...[own, plain, hidden].map((entity) => about(bot, entity)),
    ];
    run(1);
    expect(seen).toEqual([
      [plain],
      100,
      [true, 1, 5, true, undefined],
      [true, 2, 5, false, 'no-performer'],
      [false, 0, undefined, false, 'no-performer'],
    ]);
    look = (bot) => Object.assign(bot.find(own, Purse)!, { coins: 99 });
    expect(() => run(1)).toThrow(/A view cannot change state/);
  });

  it('sits out turns until it has made up what it overspent', async () => {
    const turns: [number, number][] = [];
    const glutton = defineBot({
      id: 'test.Glutton',
      every: 1,
      budget: 100,
      think(bot) {
        turns.push([bot.tick, bot.workLeft]);
        bot.own(Purse);
        if (bot.tick === 0) bot.spend(348);
      },
    });
    const { run } = await playground([Purse, glutton], { players, populate }, bots);
    run(5);
    expect(turns).toEqual([
      [0, 100],
      [3, 50],
      [4, 100],
    ]);
  });

  it('is cut short once it has overspent a whole budget, and keeps what it did until then', async () => {
    const brooder = defineBot({
      id: 'test.Brooder',
      every: 1,
      budget: 10,
      memory: { thoughts: t.int() },
      think(bot) {
        bot.submit(buy.order(bot.own(Purse)));
        for (; bot.memory.thoughts < 1000; bot.memory.thoughts++) bot.spend(1);
      },
    });
    const { run, view, gold } = await playground([Purse, buy, brooder], { players, populate }, bots);
    expect(run(2).events).toMatchObject([{ type: BotCutShort.id, payload: { player: 1 } }]);
    expect([view.record(1, brooder.memory).thoughts, gold()]).toEqual([17, 99]);
  });

  it('thinks only while the match is running', async () => {
    const game = extendGame(gameOf([Purse, buy, shopper], rules), { settings: [MatchSettings.data({ setup: true })] });
    const { sim, run, act, rejections } = await createTestSim(game, { players, populate });
    const turnsAfter = (ticks: number) => (run(ticks), sim.view.record(1, shopper.memory).turns);
    expect(turnsAfter(4)).toBe(0);
    sim.submit(0, startMatch());
    expect(turnsAfter(4)).toBe(2);
    act((context) => endMatch(context, [1]));
    expect([turnsAfter(4), rejections]).toEqual([2, []]);
  });

  it('takes a seat in mid-match and gives it back, on the word of the host or of that player', async () => {
    const idler = defineBot({ id: 'test.Idler', think: () => undefined });
    const { sim, run, view } = await playground([Purse, buy, shopper, idler], { populate }, bots);
    const turnsAfter = (sender: number, bot: string | null) => {
      sim.submit(sender, handSeat({ player: 2, bot }));
      return [run(4).rejections[0]?.reason, view.record(2, shopper.memory).turns];
    };
    expect([
      turnsAfter(1, shopper.id),
      turnsAfter(0, shopper.id),
      turnsAfter(2, null),
      turnsAfter(2, shopper.id),
    ]).toEqual([
      ['unauthorised', 0],
      [undefined, 2],
      [undefined, 2],
      [undefined, 4],
    ]);
  });

  it.each(['open', 'spectator'] as const)('is not handed a seat that is %s', async (kind) => {
    const { sim, run } = await playground([Purse, buy, shopper], { players: [{}, { kind }] }, bots);
    sim.submit(0, handSeat({ player: 2, bot: shopper.id }));
    expect(run(1).rejections).toMatchObject([{ reason: 'unknown-player' }]);
  });

  it('goes on identically after a restore at any tick, a takeover included', async () => {
    await checkDeterminism({
      game: gameOf([Purse, buy, shopper], bots),
      players: [{ kind: 'bot', records: [BotSeat.data({ bot: shopper.id })] }, {}],
      populate,
      ticks: 24,
      restoreEvery: 1,
      commands: ({ tick }) => (tick === 9 ? [[0, handSeat({ player: 2, bot: shopper.id })]] : []),
    });
  });

  it('is refused with a bad interval, or without its plugin', () => {
    expect(() => gameOf([defineBot({ id: 'test.Odd', every: 0, think: () => undefined })])).toThrow(
      /core\.bots[^]*every is 0/,
    );
  });
});
