import { defineTimer, type Timer } from '../../kernel/content/timer.js';
import type { Context } from '../../kernel/context.js';
import { type Entity, NO_ENTITY } from '../../state/entity.js';
import { deliver } from './deliver.js';
import { effectBook } from './in-force.js';
import {
  describe,
  type EffectRecord,
  handleOf,
  type Holder,
  isPlayer,
  locate,
  type Located,
  SERIALS,
  storeOf,
} from './records.js';
import { removeEffect } from './remove-effect.js';

/** Gives the one timer that a record with these times needs, which is for the earlier of them. */
export function retime(
  context: Context,
  holder: Holder,
  { serial, endsOn, pulsesOn, timer }: Pick<EffectRecord, 'serial' | 'endsOn' | 'pulsesOn' | 'timer'>,
): number {
  const due = Math.min(endsOn || Infinity, pulsesOn || Infinity);
  // What is due on this very tick is left to the timer that is firing, or has yet to.
  if (due === Infinity || due === context.tick || (timer !== 0 && context.timerDue(timer) === due)) return timer;
  if (timer !== 0) context.cancelTimer(timer);
  const delay = due - context.tick;
  if (isPlayer(holder)) return context.startTimer(effectTimer, delay, NO_ENTITY, handleOf(holder, serial));
  return context.startTimer(effectTimer, delay, holder as Entity, serial);
}

function pulse(context: Context, found: Located): void {
  const { holder, record } = found;
  const book = context.service(effectBook);
  const plan = book.planOf(record.effect);
  const { period } = plan.effect;
  const { serial, endsOn } = record;
  const pulsesOn = period === undefined ? 0 : context.tick + period;
  const timer = retime(context, holder, { serial, endsOn, pulsesOn, timer: 0 });
  storeOf(context, holder).records.set(found.index, { pulsesOn, timer });
  const stacks = book.heldBy(context, holder).find((held) => held.serial === serial)?.stacks ?? 0;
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
    // Asked again, since the pulse may have refreshed or removed it.
    if (found?.record.endsOn === context.tick && locate(context, handle)?.record.endsOn === context.tick)
      removeEffect(context, handle);
  },
});
