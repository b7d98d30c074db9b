import type { Context } from '../../kernel/context.js';
import type { Reason, State } from '../components.js';
import type { MoveBook } from '../moves.js';
import type { Unit } from './unit.js';

enum Notice {
  ended,
  waypoint,
  replanned,
}

/** What listeners are to hear once the tick's movement is applied, so that none of them sees it half done. */
export class Notices {
  /** For each: its kind, the unit's row, and the seniority that identifies the move. */
  private readonly queue: number[] = [];

  constructor(private readonly book: MoveBook) {}

  end(unit: Unit, state: State, reason: Reason): void {
    this.book.end(unit.context, unit.row, state, reason);
    this.add(Notice.ended, unit.row);
  }

  waypoint(unit: Unit): void {
    if (this.book.listenerOf(unit.row)?.waypoint) this.add(Notice.waypoint, unit.row);
  }

  replanned(unit: Unit): void {
    if (this.book.listenerOf(unit.row)?.replanned) this.add(Notice.replanned, unit.row);
  }

  deliver(context: Context): void {
    const { book, queue } = this;
    for (let at = 0; at < queue.length; at += 3) {
      const row = queue[at + 1];
      const entity = book.entityAt(row);
      // An earlier listener may have ended this move, or begun another.
      if (entity <= 0 || book.order.seniority[row] !== queue[at + 2]) continue;
      const notice: Notice = queue[at];
      context.focus(entity);
      if (notice === Notice.ended) book.tell(context, row);
      else if (notice === Notice.waypoint) book.listenerOf(row)?.waypoint?.(context, entity);
      else book.listenerOf(row)?.replanned?.(context, entity);
    }
    this.clear();
  }

  clear(): void {
    this.queue.length = 0;
  }

  private add(notice: Notice, row: number): void {
    if (this.book.order.listener[row] !== 0) this.queue.push(notice, row, this.book.order.seniority[row]);
  }
}
