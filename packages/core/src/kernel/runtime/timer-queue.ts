import { outOfRoom } from '../../state/capacity.js';
import type { Columns } from '../../state/inferred-types.js';
import type { Table } from '../../state/table.js';
import { TIMER_ROW_BITS, type TimerHeader, type TimerRows } from '../kernel-state.js';

const ROW_VALUES = 1 << TIMER_ROW_BITS;

/** Waiting timers, as a binary heap from place 1. An id is a timer's order of starting and its row. */
export class TimerQueue {
  readonly rows: Columns<typeof TimerRows.fields, Int32Array>;
  private readonly header: Columns<typeof TimerHeader.fields, Int32Array>;

  constructor(
    private readonly table: Table,
    header: Table,
  ) {
    this.rows = table.columns as TimerQueue['rows'];
    this.header = header.columns as TimerQueue['header'];
  }

  start(timer: number, due: number, entity: number, data: number): number {
    const { rows, header } = this;
    const row = this.takeRow();
    rows.timer[row] = timer;
    rows.due[row] = due;
    rows.entity[row] = entity;
    rows.data[row] = data;
    rows.order[row] = header.started[0]++;
    this.sift(row, ++header.size[0]);
    return (rows.order[row] >>> 0) * ROW_VALUES + row;
  }

  /** The row of a timer that is still waiting, or 0. */
  rowOf(id: number): number {
    const row = id % ROW_VALUES;
    return this.rows.place[row] > 0 && this.rows.order[row] >>> 0 === (id - row) / ROW_VALUES ? row : 0;
  }

  /** The row of the first timer that is due by then, or 0. */
  firstDue(due: number): number {
    const row = this.header.size[0] > 0 ? this.rows.heap[1] : 0;
    return this.rows.due[row] <= due ? row : 0;
  }

  remove(row: number): void {
    const { rows, header } = this;
    const end = header.size[0]--;
    const last = rows.heap[end];
    rows.heap[end] = 0;
    if (last !== row) this.sift(last, rows.place[row]);
    rows.timer[row] = rows.due[row] = rows.entity[row] = rows.data[row] = rows.order[row] = 0;
    rows.place[row] = -header.firstFree[0];
    header.firstFree[0] = row;
  }

  private takeRow(): number {
    const { table, header } = this;
    const row = header.firstFree[0];
    if (row !== 0) {
      header.firstFree[0] = -this.rows.place[row];
      return row;
    }
    const { size, setting } = table.capacity;
    if (table.count === size) throw outOfRoom('another timer', { size: size - 1, setting });
    return table.append();
  }

  // Orders are compared round the wrap of 32 bits.
  private precedes(a: number, b: number): boolean {
    const { due, order } = this.rows;
    return due[a] === due[b] ? ((order[a] - order[b]) | 0) < 0 : due[a] < due[b];
  }

  /** Puts a row into the heap, up or down from a vacant place. */
  private sift(row: number, vacant: number): void {
    const { heap } = this.rows;
    const size = this.header.size[0];
    let at = vacant;
    for (; at > 1 && this.precedes(row, heap[at >> 1]); at >>= 1) this.put(heap[at >> 1], at);
    for (let child = at * 2; child <= size; at = child, child *= 2) {
      if (child < size && this.precedes(heap[child + 1], heap[child])) child++;
      if (!this.precedes(heap[child], row)) break;
      this.put(heap[child], at);
    }
    this.put(row, at);
  }

  private put(row: number, place: number): void {
    this.rows.heap[place] = row;
    this.rows.place[row] = place;
  }
}
