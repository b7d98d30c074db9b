import { defineEvent } from '../../kernel/content/event.js';
import { definePlugin, type Plugin } from '../../kernel/content/plugin.js';
import { Schemas } from '../../kernel/content/schema.js';
import { defineSystem } from '../../kernel/content/system.js';
import type { Context } from '../../kernel/context.js';
import { Seat } from '../../kernel/kernel-state.js';
import { NO_ENTITY } from '../../state/entity.js';
import { t } from '../../state/field-types.js';
import { abilities } from '../abilities/plugin.js';
import { Match } from '../match/state.js';
import { botOf, BotSeat, BotSettings, handSeat } from './seats.js';
import { Turn } from './turn.js';

const BOT = Seat.fields.kind.options.indexOf('bot');

/** A bot overspent by a whole budget, and its turn was ended for it. */
export const BotCutShort = defineEvent('core.BotCutShort', { player: t.int() });

/** Outside a running match a bot's commands are refused, and its memory would hold them for done. */
function isPlayOn(context: Context): boolean {
  return !context.game.find(Schemas, Match.id) || context.singleton(Match).phase === 'running';
}

function takeTurns(context: Context): void {
  const kinds = context.table(Seat).columns.kind;
  for (let player = 1; player <= context.playerCount; player++) {
    const bot = kinds[player] === BOT ? botOf(context, player) : undefined;
    if (!bot || (context.tick + 1 - player) % bot.every !== 0 || !isPlayOn(context)) continue;
    const seat = context.record(player, BotSeat);
    const work = bot.budget - seat.debt;
    const turn = new Turn(context, bot, player, work);
    if (work > 0 && !Turn.take(turn)) context.emit(BotCutShort, NO_ENTITY, { player });
    seat.debt = Math.max(0, -turn.workLeft);
  }
}

/** Bots think at the very end of a tick, on what a player would see after it. */
export const bots: Plugin = definePlugin({
  id: 'core.bots',
  requires: [abilities],
  provides: [
    BotCutShort,
    BotSeat,
    BotSettings,
    handSeat,
    defineSystem({ id: 'core.bots', phase: 'PostTick', priority: 10_000, run: takeTurns }),
  ],
});
