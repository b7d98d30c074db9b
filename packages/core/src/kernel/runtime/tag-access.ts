import type { WriteGate } from '../../state/write-gate.js';
import type { TagQuery } from '../content/tag.js';
import type { TagEditor } from '../context.js';
import type { TagStore } from './tag-store.js';

/** What tells the tags of entities from those of players. */
export interface TagHolders<Holder> {
  readonly store: TagStore;
  /** -1 if there is no such holder. */
  rowOf(holder: Holder): number;
  requireRow(holder: Holder): number;
  changed(holder: Holder, tag: string, held: boolean): void;
}

/** The tags of one kind of holder, as a view or a context offers them. */
export class TagAccess<Holder> implements TagEditor<Holder> {
  constructor(
    private readonly holders: TagHolders<Holder>,
    private readonly gate: WriteGate,
  ) {}

  has(holder: Holder, tag: string): boolean {
    return this.holders.store.has(this.holders.rowOf(holder), tag);
  }

  matches(holder: Holder, { all, any, none }: TagQuery): boolean {
    if (all && this.heldAmong(holder, all) < all.length) return false;
    if (any && any.length > 0 && this.heldAmong(holder, any) === 0) return false;
    return !none || this.heldAmong(holder, none) === 0;
  }

  count(holder: Holder, tag: string, source?: number): number {
    return this.holders.store.count(this.holders.rowOf(holder), tag, source);
  }

  of(holder: Holder): string[] {
    return this.holders.store.names(this.holders.rowOf(holder));
  }

  grant(holder: Holder, tag: string, source: number = 0): void {
    const { holders } = this;
    this.gate.assertWritable();
    const row = holders.requireRow(holder);
    holders.store.grant(row, tag, source);
    if (holders.store.count(row, tag) === 1) holders.changed(holder, tag, true);
  }

  release(holder: Holder, tag: string, source: number = 0): boolean {
    const { holders } = this;
    this.gate.assertWritable();
    const row = holders.rowOf(holder);
    if (!holders.store.release(row, tag, source)) return false;
    if (holders.store.count(row, tag) === 0) holders.changed(holder, tag, false);
    return true;
  }

  private heldAmong(holder: Holder, tags: readonly string[]): number {
    const row = this.holders.rowOf(holder);
    let held = 0;
    for (const tag of tags) if (this.holders.store.has(row, tag)) held++;
    return held;
  }
}
