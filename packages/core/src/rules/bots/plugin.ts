import { definePlugin, type Plugin } from '../../kernel/content/plugin.js';
import { defineSystem } from '../../kernel/content/system.js';
import type { Context } from '../../kernel/context.js';
import { Seat } from '../../kernel/kernel-state.js';
import { abilities } from '../abilities/plugin.js';
import { botOf, BotSeat, BotSettings, handSeat } from './seats.js';
import { Turn } from './turn.js';

const BOT = Seat.fields.kind.options.indexOf('bot');

function takeTurns(context: Context): void {
  const kinds = context.table(Seat).columns.kind;
  for (let player = 1; player <= context.playerCount; player++) {
    const bot = kinds[player] === BOT ? botOf(context, player) : undefined;
    if (!bot || (context.tick + 1 - player) % bot.every !== 0) continue;
    const seat = context.record(player, BotSeat);
    const work = bot.budget - seat.debt;
    const turn = new Turn(context, bot, player, work);
    if (work > 0) bot.think(turn);
    seat.debt = Math.max(0, -turn.workLeft);
  }
}

/** Bots think at the very end of a tick, on what a player would see after it. */
export const bots: Plugin = definePlugin({
  id: 'core.bots',
  requires: [abilities],
  provides: [
    BotSeat,
    BotSettings,
    handSeat,
    defineSystem({ id: 'core.bots', phase: 'PostTick', priority: 10_000, run: takeTurns }),
  ],
});
