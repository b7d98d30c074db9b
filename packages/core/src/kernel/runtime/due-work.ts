import { type Entity, NO_ENTITY } from '../../state/entity.js';
import { type Phase, PHASES } from '../content/system.js';
import { Timers } from '../content/timer.js';
import type { Context } from '../context.js';
import type { TickContext } from './tick-context.js';

/** Applies this tick's commands. Each has taken full effect, destroys included, before the next is checked. */
export function applyDueCommands(context: Context): void {
  const { world } = context as TickContext;
  if (world.store.inbox.length === 0) return;
  for (const command of world.commands.takeDue()) {
    world.task = `the command ${command.type} of player ${command.player}`;
    const admitted = world.commands.admit(command);
    admitted?.handler.apply(context, admitted.payload, command.player);
    world.settle();
  }
}

export function fireDueTimers(context: Context, phase: Phase): void {
  const { world } = context as TickContext;
  const { timers } = world;
  const now = context.tick * PHASES.length + PHASES.indexOf(phase);
  for (let row = timers.firstDue(now); row !== 0; row = timers.firstDue(now)) {
    const rank = timers.rows.timer[row];
    const entity = timers.rows.entity[row] as Entity;
    const data = timers.rows.data[row];
    timers.remove(row);
    // Rank 0 is a timer from an old save whose handler is no more.
    if (rank === 0 || (entity !== NO_ENTITY && !context.isAlive(entity))) continue;
    const timer = context.game.entries(Timers)[rank - 1];
    world.task = timer;
    world.subject = entity;
    timer.run(context, entity, data);
    world.settle();
  }
}
