import { defineCommand, defineCommandGuard, type Refusal } from '../../kernel/content/command.js';
import type { Context } from '../../kernel/context.js';
import { Seat } from '../../kernel/kernel-state.js';
import type { View } from '../../kernel/view.js';
import { seedTeams } from '../../relations/teams.js';
import { t } from '../../state/field-types.js';
import { beginMatch, eliminate, heedPresence } from './course.js';
import { allPlayers, Match, MatchSettings, Standing } from './state.js';

function outside(view: View, wanted: 'setup' | 'running'): Refusal | undefined {
  const { phase } = view.singleton(Match);
  if (phase === wanted) return undefined;
  return { reason: 'wrong-phase', message: `The match's phase is ${phase}, not ${wanted}.`, params: { phase } };
}

function unknownPlayer(view: View, player: number): Refusal | undefined {
  if (player >= 1 && player <= view.playerCount) return undefined;
  return { reason: 'bad-player', message: `Players are 1 to ${view.playerCount}.`, params: { player } };
}

function beginIfReady(context: Context): void {
  const humans = allPlayers(context).filter((player) => context.record(player, Seat).kind === 'human');
  if (humans.every((player) => context.record(player, Standing).ready)) beginMatch(context);
}

/** The host fills a slot, during the setup. Everybody then has to say again that they are ready. */
export const setSlot = defineCommand({
  id: 'Command.SetSlot',
  from: 'host',
  payload: { player: t.int(), ...Seat.fields },
  check: (view, { player }) => outside(view, 'setup') ?? unknownPlayer(view, player),
  apply(context, { player, kind, team }) {
    context.set(player, Seat, { kind, team });
    for (const each of allPlayers(context)) context.record(each, Standing).ready = false;
    seedTeams(context);
  },
});

/** The match starts when the last human is ready. */
export const setReady = defineCommand({
  id: 'Command.SetReady',
  payload: { ready: t.flag(true) },
  check: (view) => outside(view, 'setup'),
  apply(context, { ready }, player) {
    context.record(player, Standing).ready = ready;
    beginIfReady(context);
  },
});

/** The host starts the match, whoever is ready. */
export const startMatch = defineCommand({
  id: 'Command.StartMatch',
  from: 'host',
  payload: {},
  check: (view) => outside(view, 'setup'),
  apply: (context) => beginMatch(context),
});

/** The sender gives up. */
export const concede = defineCommand({
  id: 'Command.Concede',
  payload: {},
  apply: (context, _, player) => void eliminate(context, player, 'conceded'),
});

/** The host reports that a player's link has dropped, or is back. */
export const playerPresence = defineCommand({
  id: 'Command.PlayerPresence',
  from: 'host',
  payload: { player: t.int(), present: t.flag() },
  check: (view, { player }) => unknownPlayer(view, player),
  apply(context, { player, present }) {
    context.record(player, Standing).present = present;
    heedPresence(context, player);
  },
});

export const onlyWhileRunning = defineCommandGuard({
  id: 'core.match',
  check(view, type, player) {
    if (player === 0) return undefined;
    if (view.record(player, Seat).kind === 'open') return { reason: 'unauthorised', message: 'Nobody has that seat.' };
    const exempt = type === setReady.id || view.settings(MatchSettings).anytime.includes(type);
    return exempt ? undefined : outside(view, 'running');
  },
});
