import { definePlugin, type Plugin } from '../../kernel/content/plugin.js';
import { defineSetup, defineSystem } from '../../kernel/content/system.js';
import { relations } from '../../relations/plugin.js';
import { concede, onlyWhileRunning, playerPresence, setReady, setSlot, startMatch } from './commands.js';
import { beginMatch, judge, MatchEnded, MatchStarted, PlayerEliminated } from './course.js';
import { Match, MatchSettings, Standing } from './state.js';

/** Slots, the start, elimination and the end. Who wins is for the game's match rules to say. */
export const match: Plugin = definePlugin({
  id: 'core.match',
  requires: [relations],
  provides: [
    ...[MatchSettings, Match, Standing],
    ...[MatchStarted, PlayerEliminated, MatchEnded],
    ...[setSlot, setReady, startMatch, concede, playerPresence, onlyWhileRunning],
    defineSetup({
      id: 'core.match',
      priority: 900,
      run(context) {
        if (!context.settings(MatchSettings).setup) beginMatch(context);
      },
    }),
    defineSystem({ id: 'core.match', phase: 'PostTick', priority: 1000, run: judge }),
  ],
});
