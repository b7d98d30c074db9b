import { DrumlineError } from '../errors/drumline-error.js';
import { misfitError } from './codec.js';
import type { ListCodec } from './compound-codecs.js';
import type { Place } from './layout.js';
import type { Table } from './table.js';
import type { WriteGate } from './write-gate.js';

/** The method by which Node's console asks what to print. */
export const INSPECT: unique symbol = Symbol.for('nodejs.util.inspect.custom');

/** A list field of one row. */
export class ListFacade {
  private readonly codec: ListCodec;

  constructor(
    private readonly table: Table,
    private readonly key: number,
    private readonly gate: WriteGate,
    private readonly place: Place,
  ) {
    this.codec = place.codec as ListCodec;
  }

  get length(): number {
    return this.table.data[this.header() + this.table.stride];
  }

  at(index: number): unknown {
    const { words } = this.table.arena;
    return this.codec.item.read(words, words, this.addressOf(index, this.length), 1);
  }

  indexOf(value: unknown): number {
    const { item, itemWords } = this.codec;
    const { words } = this.table.arena;
    const start = this.table.data[this.header()];
    for (let index = 0, length = this.length; index < length; index++) {
      if (item.read(words, words, start + index * itemWords, 1) === value) return index;
    }
    return -1;
  }

  toArray(): unknown[] {
    return this.table.read(this.table.requireRow(this.key), this.place) as unknown[];
  }

  toJSON(): unknown[] {
    return this.toArray();
  }

  [INSPECT](): unknown[] {
    return this.toArray();
  }

  // Over a copy, so that the loop may change the list.
  [Symbol.iterator](): Iterator<unknown> {
    return this.toArray().values();
  }

  words(): Int32Array {
    const start = this.table.data[this.header()];
    return this.table.arena.words.subarray(start, start + this.length * this.codec.itemWords);
  }

  set(index: number, patch: unknown): void {
    const { arena } = this.table;
    this.admit(index, patch);
    this.codec.item.write(arena, arena.words, this.addressOf(index, this.length), 1, patch);
  }

  push(item: unknown): void {
    this.insert(this.length, item);
  }

  insert(index: number, item: unknown): void {
    const { arena } = this.table;
    const { length, codec } = this;
    this.admit(index, item);
    this.addressOf(index, length + 1);
    this.resize(length + 1);
    const at = this.addressOf(index, length + 1);
    if (index < length) {
      arena.words.copyWithin(at + codec.itemWords, at, this.addressOf(length, length + 1));
      codec.initialise(arena.words, at);
    }
    codec.item.write(arena, arena.words, at, 1, item);
  }

  removeAt(index: number): void {
    const { arena } = this.table;
    const { length, codec } = this;
    this.gate.assertWritable();
    const at = this.addressOf(index, length);
    const last = this.addressOf(length - 1, length);
    codec.item.release(arena, arena.words, at, 1);
    arena.words.copyWithin(at, at + codec.itemWords, last + codec.itemWords);
    // The last item now stands twice, and dropping the copy must not free the lists of the other.
    codec.initialise(arena.words, last);
    this.resize(length - 1);
  }

  resize(length: number): void {
    const { table } = this;
    this.gate.assertWritable();
    const found = this.codec.checkLength(length);
    if (found) throw misfitError(table.nameOf(this.place), found);
    this.codec.resize(table.arena, table.data, this.header(), table.stride, length);
  }

  assign(items: readonly unknown[]): void {
    this.gate.assertWritable();
    this.table.check(this.place, items);
    this.table.write(this.table.requireRow(this.key), this.place, items);
  }

  private header(): number {
    return this.table.requireRow(this.key) + this.place.offset * this.table.stride;
  }

  private addressOf(index: number, length: number): number {
    if (!Number.isInteger(index) || index < 0 || index >= length) {
      const problem = `${this.table.nameOf(this.place)} has ${this.length} items, and no place ${index}.`;
      throw new DrumlineError('index-out-of-range', problem, 'Check the index against its length.');
    }
    return this.table.data[this.header()] + index * this.codec.itemWords;
  }

  private admit(index: number, patch: unknown): void {
    this.gate.assertWritable();
    const found = this.codec.item.check(patch);
    if (found) throw misfitError(`${this.table.nameOf(this.place)}[${index}]`, found);
  }
}
