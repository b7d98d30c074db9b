import { DrumlineError } from '../../errors/drumline-error.js';
import { defineCommand } from '../../kernel/content/command.js';
import { definePlayerRecord } from '../../kernel/content/schema.js';
import { defineSettings } from '../../kernel/content/settings.js';
import type { Context } from '../../kernel/context.js';
import { Seat } from '../../kernel/kernel-state.js';
import type { View } from '../../kernel/view.js';
import { t } from '../../state/field-types.js';
import { type Bot, Bots } from './bot.js';

/** Which bot plays a seat whenever the seat's kind is `bot`. Name one in a player's `records`. */
export const BotSeat = definePlayerRecord('core.BotSeat', {
  bot: t.ref(Bots),
  /** Work that it overspent, and has yet to make up. */
  debt: t.long(0, { min: 0 }),
});

/** `standard` plays a seat that names no bot; with none given, the game's first by id does. */
export const BotSettings = defineSettings('core.bots', { standard: t.ref(Bots) });

/** The bot that plays a seat now, if any does. */
export function botOf(view: View, player: number): Bot | undefined {
  if (view.record(player, Seat).kind !== 'bot') return undefined;
  const id = view.record(player, BotSeat).bot ?? view.settings(BotSettings).standard;
  return id === null ? view.game.entries(Bots).at(0) : view.game.get(Bots, id);
}

function isPlaying(view: View, player: number): boolean {
  return player >= 1 && player <= view.playerCount && ['human', 'bot'].includes(view.record(player, Seat).kind);
}

/** Hands a seat to a bot, or with null back to a human. A bot keeps its memory of any earlier spell in that seat. */
export function handSeatToBot(context: Context, player: number, bot: Pick<Bot, 'id'> | string | null): void {
  if (!isPlaying(context, player)) {
    throw new DrumlineError('player-unknown', `Player ${player} is not playing.`, 'Name the seat of a human or a bot.');
  }
  if (bot !== null) context.set(player, BotSeat, { bot: typeof bot === 'string' ? bot : bot.id, debt: 0 });
  context.record(player, Seat).kind = bot === null ? 'human' : 'bot';
}

/** The host hands any seat to a bot, or with no bot back to a human. A player may do so with their own. */
export const handSeat = defineCommand({
  id: 'Command.HandSeat',
  from: 'either',
  payload: { player: t.int(), bot: t.ref(Bots) },
  check(view, { player }, sender) {
    if (!isPlaying(view, player)) return { reason: 'unknown-player', params: { player } };
    return sender === 0 || sender === player ? undefined : { reason: 'unauthorised' };
  },
  apply: (context, { player, bot }) => handSeatToBot(context, player, bot),
});
