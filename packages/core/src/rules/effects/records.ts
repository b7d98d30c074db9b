import { defineComponent, definePlayerRecord } from '../../kernel/content/schema.js';
import type { Context } from '../../kernel/context.js';
import { MAX_PLAYERS } from '../../kernel/kernel-state.js';
import type { View } from '../../kernel/view.js';
import { type Entity, NO_ENTITY } from '../../state/entity.js';
import { t } from '../../state/field-types.js';
import type { Facade, Value } from '../../state/inferred-types.js';
import { type ActiveEffect, defineEffect, type Effect, type EffectHandle, Effects } from './effect.js';

const record = t.struct({
  serial: t.int(),
  effect: t.ref(Effects),
  source: t.entity(),
  /** It ends with its source. */
  bound: t.flag(),
  /** Its `started` has been called. */
  begun: t.flag(),
  stacks: t.int(1),
  /** 0 for never, as is `pulsesOn`. One timer waits for the earlier of the two. */
  endsOn: t.int(),
  pulsesOn: t.int(),
  timer: t.long(),
});
const holderFields = { lastSerial: t.int(), records: t.list(record) };

export const EntityEffects = defineComponent('core.EntityEffects', holderFields);
export const PlayerEffects = definePlayerRecord('core.PlayerEffects', holderFields);
/** The effects that end with this entity, wherever they are held. */
export const BoundEffects = defineComponent('core.BoundEffects', { handles: t.list(t.long()) });

export type EffectRecord = Value<typeof record>;

/** An entity or a player. No handle is as small as a player's number, so one number tells which. */
export type Holder = number;

/** With a holder of 30 bits, a handle is a safe integer. */
export const SERIALS = 1 << 23;

export function isPlayer(holder: Holder): boolean {
  return holder <= MAX_PLAYERS;
}

export function handleOf(holder: Holder, serial: number): EffectHandle {
  return holder * SERIALS + serial;
}

export function holderOf(handle: EffectHandle): Holder {
  return Math.floor(handle / SERIALS);
}

/** Stands for an effect that an old save holds and the game has no more. */
export const RETIRED = defineEffect({ id: 'core.retired' });

/** Where each field lies among a record's raw words, which are in order of name. */
export const WORD = {
  begun: 0,
  bound: 1,
  effect: 2,
  endsOn: 3,
  pulsesOn: 4,
  serial: 5,
  source: 6,
  stacks: 7,
  timer: 8,
} as const;
export const RECORD_WORDS = 10;

/** The words of a holder's records in `view.lists`, in the order of their first application. */
export function spanOf(view: View, holder: Holder): { readonly start: number; readonly end: number } {
  const table = isPlayer(holder) ? view.table(PlayerEffects) : view.table(EntityEffects);
  const row = table.rowOf(holder);
  if (row < 0) return { start: 0, end: 0 };
  const { start, length } = table.columns.records;
  return { start: start[row], end: start[row] + length[row] * RECORD_WORDS };
}

function recordAt({ game, lists }: View, at: number): EffectRecord {
  const rank = lists[at + WORD.effect];
  return {
    serial: lists[at + WORD.serial],
    effect: rank === 0 ? null : game.entries(Effects)[rank - 1].id,
    source: lists[at + WORD.source] as Entity,
    bound: lists[at + WORD.bound] !== 0,
    begun: lists[at + WORD.begun] !== 0,
    stacks: lists[at + WORD.stacks],
    endsOn: lists[at + WORD.endsOn],
    pulsesOn: lists[at + WORD.pulsesOn],
    timer: lists[at + WORD.timer + 1] * 0x100000000 + (lists[at + WORD.timer] >>> 0),
  };
}

/** Oldest first: all of them, or those of one effect. */
export function recordsOf(view: View, holder: Holder, effect?: Effect): EffectRecord[] {
  const { start, end } = spanOf(view, holder);
  const { lists } = view;
  const rank = effect && start < end ? view.game.rankOf(Effects, effect.id) : undefined;
  const records = [];
  for (let at = start; at < end; at += RECORD_WORDS) {
    if (rank === undefined || lists[at + WORD.effect] === rank) records.push(recordAt(view, at));
  }
  return records;
}

export function storeOf(context: Context, holder: Holder): Facade<typeof holderFields> {
  if (isPlayer(holder)) return context.record(holder, PlayerEffects);
  if (!context.has(holder as Entity, EntityEffects)) context.add(holder as Entity, EntityEffects);
  return context.get(holder as Entity, EntityEffects);
}

export interface Located {
  readonly holder: Holder;
  /** Good until any other code runs. */
  readonly index: number;
  readonly record: EffectRecord;
}

export function locate(view: View, handle: EffectHandle): Located | undefined {
  const holder = holderOf(handle);
  const serial = handle - holder * SERIALS;
  const { start, end } = spanOf(view, holder);
  const { lists } = view;
  for (let at = start; at < end; at += RECORD_WORDS) {
    if (lists[at + WORD.serial] === serial)
      return { holder, index: (at - start) / RECORD_WORDS, record: recordAt(view, at) };
  }
  return undefined;
}

export function describe(view: View, holder: Holder, held: EffectRecord): ActiveEffect {
  const entity = isPlayer(holder) ? NO_ENTITY : (holder as Entity);
  return {
    handle: held.serial === 0 ? 0 : handleOf(holder, held.serial),
    effect: held.effect === null ? RETIRED : view.game.get(Effects, held.effect),
    entity,
    player: isPlayer(holder) ? holder : view.ownerOf(entity),
    source: held.source,
    stacks: held.stacks,
    endsOn: held.endsOn === 0 ? undefined : held.endsOn,
  };
}
