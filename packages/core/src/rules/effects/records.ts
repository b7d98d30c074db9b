import { defineComponent, definePlayerRecord } from '../../kernel/content/schema.js';
import type { Context } from '../../kernel/context.js';
import { MAX_PLAYERS } from '../../kernel/kernel-state.js';
import type { View } from '../../kernel/view.js';
import { type Entity, NO_ENTITY } from '../../state/entity.js';
import { t } from '../../state/field-types.js';
import type { Facade, Value } from '../../state/inferred-types.js';
import { type ActiveEffect, defineEffect, type EffectHandle, Effects } from './effect.js';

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

const NO_RECORDS: readonly EffectRecord[] = [];

/** In the order of their first application. */
export function recordsOf(view: View, holder: Holder): readonly EffectRecord[] {
  if (!isPlayer(holder)) return view.find(holder as Entity, EntityEffects)?.records.toArray() ?? NO_RECORDS;
  return holder >= 0 && holder <= view.playerCount ? view.record(holder, PlayerEffects).records.toArray() : NO_RECORDS;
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
  const records = recordsOf(view, holder);
  const index = records.findIndex(({ serial }) => handleOf(holder, serial) === handle);
  return index < 0 ? undefined : { holder, index, record: records[index] };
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
