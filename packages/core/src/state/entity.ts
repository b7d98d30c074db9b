import type { Brand } from '../math/plain.js';

/** A handle: a slot and that slot's generation in one small integer. A stale one never reaches a newer entity. */
export type Entity = number & Brand<'Entity'>;

/** The null handle. Slot 0 and generation 0 are never used, so no entity equals it. */
export const NO_ENTITY = 0 as Entity;

// 30 bits in all, which every engine holds unboxed.
export const SLOT_BITS = 20;
export const SLOT_MASK = (1 << SLOT_BITS) - 1;
export const LAST_GENERATION = 1023;
export const LAST_HANDLE = (LAST_GENERATION << SLOT_BITS) | SLOT_MASK;

/** The index of an entity in per-entity arrays. Slots are reused, so key a cache by the whole handle. */
export function slotOf(entity: number): number {
  return entity & SLOT_MASK;
}

/** A handle as people read it: `12v3` is slot 12 in its third generation. */
export function formatEntity(entity: number): string {
  return entity === NO_ENTITY ? 'none' : `${entity & SLOT_MASK}v${entity >>> SLOT_BITS}`;
}
