import { type Command, type Context, type Definition, defineGame, defineObserver, definePlugin } from '../../index.js';
import { type Entity, Limits, type Part, type SimOptions, t, vec2 } from '../../index.js';
import { openGround, Transform } from '../../level/index.js';
import { balanceOf, defeatWithout, defineBot, defineMatchRule, defineMission } from '../../rules/index.js';
import { lastSideStanding, MatchSettings, playersLeft } from '../../rules/index.js';
import { createTestSim } from '../../testing/index.js';
import { Construction, produce, Producer, rts } from '../index.js';
import { charm, harvest, hex, inspire, smite } from './abilities.fixture.js';
import { Cargo, content, Food, Gold, PRICES, sink, Vein } from './content.fixture.js';

export function place(
  context: Context,
  template: string,
  owner: number,
  x: number,
  y: number,
  ...parts: Part[]
): Entity {
  return context.spawn(template, { owner, with: [Transform.with({ position: vec2(x, y) }), ...parts] });
}

const accountant = defineObserver({
  id: 'village.accountant',
  spawned(context, entity) {
    const template = context.templateOf(entity);
    if (context.tick > 0) sink(context, template === 'Peon' ? PRICES.peon : template === 'Cart' ? PRICES.cart : 0);
  },
  destroyed(context, entity) {
    sink(context, context.find(entity, Cargo)?.gold ?? 0);
    for (const { amount } of context.find(entity, Construction)?.receipt.paid ?? []) sink(context, amount);
  },
});

const settlers = defineMatchRule({
  id: 'village.settlers',
  started(context) {
    for (const player of playersLeft(context)) {
      const x = player * 10 - 4;
      place(context, 'Hall', player, x + 0.5, 6.5);
      place(context, 'Mine', 0, x, 14);
      ['Peon', 'Peon', 'Bard', 'Cart'].forEach((each, index) => place(context, each, player, x - 2 + index, 10));
    }
  },
});

const reeve = defineBot({
  id: 'village.reeve',
  memory: { employed: t.list(t.entity()) },
  think(bot) {
    const [vein] = bot.others(Vein);
    for (const peon of bot.own(Cargo)) {
      if (vein === undefined || bot.memory.employed.indexOf(peon) >= 0) continue;
      bot.memory.employed.push(peon);
      bot.submit(harvest.order(peon, { target: vein }));
    }
    bot.submit(produce.order(bot.own(Producer), { input: { recipe: 'peon' } }));
  },
});

const haunting = defineMission({
  id: 'village.haunting',
  steps: {
    start: (run) => run.every(70, 'haunt'),
    haunt({ context }) {
      for (const player of playersLeft(context).slice(0, 1)) place(context, 'Ghost', player, 20, 20);
    },
  },
});

const basics = definePlugin({
  id: 'village',
  requires: [rts],
  provides: [...content, harvest, hex, inspire, charm, smite],
});
const limits = Limits.data({ maxEntities: 400, maxTimers: 1000, maxListWords: 65_536 });

/** A whole small game, written with public exports alone. */
export const village = defineGame({
  id: 'village',
  plugins: [
    basics,
    definePlugin({
      id: 'village.match',
      provides: [accountant, settlers, reeve, haunting, lastSideStanding, defeatWithout('Unit')],
    }),
  ],
  settings: [limits, MatchSettings.data({ onDrop: 'bot' })],
});

export const level = openGround(36, 24);

/** The village's content on an empty map, but for a hall of player 1's at (6.5, 6.5). */
export async function emptyVillage(options: SimOptions = {}, ...provides: Definition[]) {
  const game = defineGame({
    id: 'village',
    plugins: [basics, definePlugin({ id: 'test', provides })],
    settings: [limits],
  });
  const test = await createTestSim(game, { level, players: 2, ...options });
  const { view } = test.sim;
  return {
    ...test,
    view,
    hall: test.act((context) => place(context, 'Hall', 1, 6.5, 6.5)),
    gold: (player = 1) => balanceOf(view, player, Gold).amount,
    food: (player = 1) => balanceOf(view, player, Food),
    all: (template: string) => view.entities().filter((each) => view.templateOf(each) === template),
    /** Makes one step with these commands, and gives the reasons for those that were refused. */
    send(player: number, ...commands: Command[]): string[] {
      for (const command of commands) test.sim.submit(player, command);
      return test.run(1).rejections.map(({ reason }) => reason);
    },
  };
}
