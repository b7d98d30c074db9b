import { describe, expect, it } from 'vitest';
import { type AuthoredFields, defineCommand, defineGame, defineObserver, definePlugin } from '../../index.js';
import { defineRandomStream, defineSingleton, defineTags, defineTemplate, type PlayerSetup } from '../../index.js';
import { Seat, t } from '../../index.js';
import { Capability, setCapability, stanceBetween } from '../../relations/index.js';
import { checkDeterminism, createTestSim } from '../../testing/index.js';
import { concede, defeatWithout, defineMatchRule, lastSideStanding, Match, match, MatchEnded } from '../index.js';
import { MatchSettings, playerPresence, playersLeft, setReady, setSlot, Standing, startMatch } from '../index.js';

const Luck = defineRandomStream('demo.luck');
const Graves = defineSingleton('demo.Graves', { deaths: t.list(t.struct({ entity: t.entity(), roll: t.int() })) });
const churn = defineCommand({
  id: 'demo.Churn',
  payload: {},
  apply(context, _, owner) {
    const own = context.entities().filter((each) => context.ownerOf(each) === owner);
    context.destroy(own[context.random(Luck).int(0, own.length - 1)]);
    context.spawn('demo.Pawn', { owner });
  },
});
const demo = definePlugin({
  id: 'demo',
  requires: [match],
  provides: [
    ...[Luck, Graves, churn, lastSideStanding, defeatWithout('Unit'), ...defineTags('Unit.Pawn')],
    defineTemplate({ id: 'demo.Pawn', tags: ['Unit.Pawn'] }),
    defineMatchRule({
      id: 'demo.forces',
      started(context) {
        for (const owner of playersLeft(context)) for (let n = 0; n < 30; n++) context.spawn('demo.Pawn', { owner });
      },
    }),
    defineObserver({
      id: 'demo.bury',
      destroyed: (context, entity) =>
        context.singleton(Graves).deaths.push({ entity, roll: context.random(Luck).int(0, 999) }),
    }),
  ],
});

type Options = AuthoredFields<typeof MatchSettings.fields>;
const gameWith = (options: Options) =>
  defineGame({ id: 'demo', plugins: [demo], settings: [MatchSettings.data(options)] });

async function start(players: number | PlayerSetup[], options: Options = {}) {
  const test = await createTestSim(gameWith(options), { players });
  const { view } = test.sim;
  const everybody = Array.from({ length: view.playerCount }, (_, index) => index + 1);
  return {
    ...test,
    view,
    statuses: () => everybody.map((player) => view.record(player, Standing).status),
    send: (player: number, command: ReturnType<typeof concede>) => (
      test.sim.submit(player, command),
      test.run(1).rejections[0]?.reason
    ),
  };
}

describe('the setup', () => {
  it('holds gameplay back, lets the host fill slots, and starts when the humans are ready', async () => {
    const { view, send, statuses } = await start([{}, {}, { kind: 'open' }, { kind: 'open' }], { setup: true });
    expect(send(1, churn())).toBe('wrong-phase');
    expect(send(1, setSlot({ player: 3, kind: 'bot' }))).toBe('unauthorised');
    expect(send(0, setSlot({ player: 9 }))).toBe('bad-player');
    send(1, setReady());
    send(0, setSlot({ player: 2, team: 4 }));
    send(0, setSlot({ player: 3, kind: 'bot', team: 4 }));
    send(2, setReady());
    expect([view.singleton(Match).phase, view.entityCount]).toEqual(['setup', 0]);
    send(1, setReady());
    expect(statuses()).toEqual(['playing', 'playing', 'playing', 'watching']);
    expect([view.entityCount, stanceBetween(view, 2, 3)]).toEqual([90, 'friendly']);
    const late = [send(1, churn()), send(4, churn()), send(0, startMatch()), send(0, setSlot({ player: 4 }))];
    expect(late).toEqual([undefined, 'unauthorised', 'wrong-phase', 'wrong-phase']);
  });

  it('lets through the commands that the game names, and lets the host start', async () => {
    const { view, send } = await start(2, { setup: true, anytime: [setCapability.id], onDrop: 'bot' });
    expect(send(1, setCapability({ to: 2, capability: Capability.Ally }))).toBeUndefined();
    send(0, playerPresence({ player: 2 }));
    send(0, startMatch());
    expect([view.singleton(Match).phase, view.record(2, Seat).kind]).toEqual(['running', 'bot']);
  });
});

describe('the end', () => {
  it('comes on the tick of the concession that leaves only allies, once', async () => {
    const { view, send, statuses, events, run } = await start([{ team: 1 }, { team: 1 }, {}, {}]);
    send(3, concede());
    expect([view.singleton(Match).phase, view.entityCount, send(3, churn())]).toEqual(['running', 90, 'unauthorised']);
    send(4, concede());
    expect(statuses()).toEqual(['won', 'won', 'conceded', 'conceded']);
    expect(send(1, concede())).toBe('wrong-phase');
    run(40);
    expect(events.filter(MatchEnded.is).map(({ payload }) => payload.winners)).toEqual([[1, 2]]);
  });

  it('is a draw when the last two fall together', async () => {
    const { act, run, statuses, events } = await start(2);
    act((context) => context.entities().forEach((each) => context.destroy(each)));
    run(15);
    expect(statuses()).toEqual(['defeated', 'defeated']);
    expect(events.find(MatchEnded.is)?.payload.winners).toEqual([]);
  });

  it.each([
    ['neutral', 0],
    ['keep', 3],
  ] as const)('leaves the remains as %s', async (remains, owner) => {
    const { view, send } = await start(3, { remains });
    send(3, concede());
    expect(view.entities().filter((each) => view.ownerOf(each) === owner)).toHaveLength(30);
  });

  it('kills a defeated player’s entities in one order, with reused slots and after any restore', async () => {
    const { sim } = await checkDeterminism({
      game: gameWith({}),
      players: 2,
      ticks: 24,
      restoreEvery: 1,
      commands: ({ tick }) =>
        tick < 20
          ? [
              [1, churn()],
              [2, churn()],
            ]
          : [[2, concede()]],
    });
    expect(sim.view.singleton(Graves).deaths).toHaveLength(70);
  });
});

it.each([
  ['wait', ['human', 'human'], 'playing'],
  ['bot', ['bot', 'human'], 'playing'],
  ['eliminate', ['spectator', 'spectator'], 'dropped'],
] as const)('treats a drop and a return by the policy %s', async (onDrop, kinds, status) => {
  const { view, send, statuses } = await start([{}, {}, { kind: 'bot' }], { onDrop });
  const report = (player: number, present: boolean) => (
    send(0, playerPresence({ player, present })),
    view.record(player, Seat).kind
  );
  expect(send(1, playerPresence({ player: 2 }))).toBe('unauthorised');
  expect([report(2, false), report(2, true)]).toEqual(kinds);
  expect([report(3, false), report(3, true), statuses()[1]]).toEqual(['bot', 'bot', status]);
});
