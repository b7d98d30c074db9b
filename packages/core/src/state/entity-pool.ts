import { outOfRoom } from './capacity.js';
import { type Entity, LAST_GENERATION, SLOT_BITS, SLOT_MASK } from './entity.js';
import { t } from './field-types.js';
import type { Columns } from './inferred-types.js';
import type { Table } from './table.js';

/** The table with a row for each slot that was ever used, and an idle row 0. */
export const ENTITY_TABLE = 'core.Entities';

/** `handle` is negated while the slot is free. */
export const SLOT_FIELDS = { handle: t.int(), nextFree: t.int() } as const;
export const POOL_FIELDS = { firstFree: t.int(), lastFree: t.int(), living: t.int() } as const;

/** Hands out handles. Free slots are reused oldest first, which spreads the wear on their generations. */
export class EntityPool {
  private readonly handles: Int32Array;
  private readonly nextFree: Int32Array;
  private readonly header: Columns<typeof POOL_FIELDS, Int32Array>;

  constructor(
    private readonly slots: Table,
    header: Table,
  ) {
    const columns = slots.columns as Columns<typeof SLOT_FIELDS, Int32Array>;
    this.handles = columns.handle;
    this.nextFree = columns.nextFree;
    this.header = header.columns as Columns<typeof POOL_FIELDS, Int32Array>;
  }

  get living(): number {
    return this.header.living[0];
  }

  get hasRoom(): boolean {
    return this.header.firstFree[0] !== 0 || this.slots.count < this.slots.capacity.size;
  }

  holds(entity: number): boolean {
    return entity > 0 && this.handles[entity & SLOT_MASK] === entity;
  }

  /** The handles in use, in order of slot. */
  all(): Entity[] {
    return Array.from(this.handles.subarray(0, this.slots.count)).filter((handle) => handle > 0) as Entity[];
  }

  create(): Entity {
    const { firstFree, lastFree, living } = this.header;
    const { size, setting } = this.slots.capacity;
    if (!this.hasRoom) throw outOfRoom('another entity', { size: size - 1, setting });
    let slot = firstFree[0];
    if (slot === 0) {
      slot = this.slots.append();
    } else {
      firstFree[0] = this.nextFree[slot];
      this.nextFree[slot] = 0;
      if (firstFree[0] === 0) lastFree[0] = 0;
    }
    const generation = (-this.handles[slot] >> SLOT_BITS) + 1;
    this.handles[slot] = (generation << SLOT_BITS) | slot;
    living[0]++;
    return this.handles[slot] as Entity;
  }

  release(entity: number): void {
    const { firstFree, lastFree, living } = this.header;
    const slot = entity & SLOT_MASK;
    this.handles[slot] = -entity;
    living[0]--;
    // A slot whose generations have run out is retired, so that no handle is ever given twice.
    if (entity >> SLOT_BITS === LAST_GENERATION) return;
    if (lastFree[0] === 0) firstFree[0] = slot;
    else this.nextFree[lastFree[0]] = slot;
    lastFree[0] = slot;
  }
}
