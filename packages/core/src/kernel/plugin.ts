import { definePlugin, type Plugin } from './content/plugin.js';
import { defineSystem, PHASES } from './content/system.js';
import { Clock, Entities, Limits, PlayerTags, Pool, Seat, TimerHeader, TimerRows } from './kernel-state.js';
import { applyDueCommands, fireDueTimers } from './runtime/due-work.js';

/** In every game. */
export const kernel: Plugin = definePlugin({
  id: 'core',
  provides: [
    Limits,
    Clock,
    Entities,
    Pool,
    Seat,
    PlayerTags,
    TimerRows,
    TimerHeader,
    defineSystem({ id: 'core.commands', phase: 'CommandProcessing', run: applyDueCommands }),
    ...PHASES.map((phase) =>
      defineSystem({ id: `core.timers.${phase}`, phase, run: (context) => fireDueTimers(context, phase) }),
    ),
  ],
});
