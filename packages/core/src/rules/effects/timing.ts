import { defineTimer, type Timer } from '../../kernel/content/timer.js';
import type { Context } from '../../kernel/context.js';
import { type Entity, NO_ENTITY } from '../../state/entity.js';
import { deliver } from './deliver.js';
import { effectBook } from './in-force.js';
import { describe, type EffectRecord, handleOf, isPlayer, locate, type Located, SERIALS, storeOf } from './records.js';
import { removeEffect } from './remove-effect.js';

/** Stores a record's new times, and sets its one timer for the earlier. */
export function reschedule(context: Context, found: Located, times: Partial<EffectRecord>): void {
  const { holder, index, record } = found;
  const { endsOn, pulsesOn, serial } = { ...record, ...times };
  const due = Math.min(endsOn || Infinity, pulsesOn || Infinity);
  // A timer that is due on this very tick, and has yet to fire, is left to do so.
  const keeps = due === Infinity || context.timerDue(record.timer) === due || due === context.tick;
  if (!keeps) context.cancelTimer(record.timer);
  const [entity, data] = isPlayer(holder) ? [NO_ENTITY, handleOf(holder, serial)] : [holder as Entity, serial];
  const timer = keeps ? record.timer : context.startTimer(effectTimer, due - context.tick, entity, data);
  storeOf(context, holder).records.set(index, { ...times, timer });
}

function pulse(context: Context, found: Located): void {
  const { holder, record } = found;
  const book = context.service(effectBook);
  const plan = book.planOf(record.effect);
  const { period } = plan.effect;
  reschedule(context, found, { pulsesOn: period === undefined ? 0 : context.tick + period });
  const stacks = book.heldBy(context, holder).find(({ serial }) => serial === record.serial)?.stacks ?? 0;
  if (stacks === 0) return;
  deliver(context, holder, plan, stacks);
  plan.effect.pulsed?.(context, describe(context, holder, { ...record, stacks }));
}

/** A pulse that falls on an effect's last tick comes before its end. */
export const effectTimer: Timer = defineTimer({
  id: 'core.effect',
  run(context, entity, data) {
    const handle = entity * SERIALS + data;
    const found = locate(context, handle);
    if (found?.record.pulsesOn === context.tick) pulse(context, found);
    if (locate(context, handle)?.record.endsOn === context.tick) removeEffect(context, handle);
  },
});
