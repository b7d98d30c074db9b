import { DrumlineError } from '../errors/drumline-error.js';
import { quote, suggest } from '../errors/suggest.js';
import type { Arena } from './arena.js';
import { type Codec, type Misfit, misfit, within } from './codec.js';
import type { FieldType, ListField, StructField, VectorField } from './field-types.js';
import { isRecord } from './json.js';
import { compareIds, type NameTables, namesOf } from './names.js';
import { ChoiceCodec, DoubleWordCodec, WordCodec } from './scalar-codecs.js';

/** A field of a struct, and the word at which it begins. */
export interface Member {
  readonly name: string;
  readonly codec: Codec;
  readonly offset: number;
}

const NO_ITEMS: readonly unknown[] = Object.freeze([]);

type Patch = Readonly<Record<string, unknown>>;

/** Fields lie in sorted order, so the order in which they were declared changes no root. */
export class StructCodec implements Codec {
  readonly members: readonly Member[];
  readonly initial: readonly number[];
  readonly holdsLists: boolean;
  private untouched: unknown;
  private readonly listMembers: readonly Member[];
  private readonly byName: ReadonlyMap<string, Member>;

  constructor(
    readonly type: StructField | VectorField,
    names: NameTables,
  ) {
    const initial: number[] = [];
    const sorted = Object.entries<FieldType>(type.fields).sort(([a], [b]) => compareIds(a, b));
    this.members = sorted.map(([name, field]) => {
      const member = { name, codec: codecFor(field, names), offset: initial.length };
      initial.push(...member.codec.initial);
      return member;
    });
    this.initial = initial;
    this.listMembers = this.members.filter(({ codec }) => codec.holdsLists);
    this.holdsLists = this.listMembers.length > 0;
    this.byName = new Map(this.members.map((member) => [member.name, member]));
  }

  check(value: unknown): Misfit | undefined {
    if (!isRecord(value)) return misfit(`is ${quote(value)}, not an object`, 'Give an object of its fields.');
    for (const name in value) {
      const member = this.byName.get(name);
      if (!member) return misfit(`has no field ${quote(name)}`, suggest(name, this.byName.keys()));
      const inner = value[name];
      const found = inner === undefined ? undefined : member.codec.check(inner);
      if (found) return within(`.${name}`, found);
    }
    return undefined;
  }

  complete(patch: unknown): unknown {
    if (patch === undefined) return (this.untouched ??= Object.freeze(this.complete({})));
    if (this.type.kind === 'vec2') {
      const { x, y } = patch as Patch;
      return { x: this.members[0].codec.complete(x), y: this.members[1].codec.complete(y) };
    }
    const value: Record<string, unknown> = {};
    for (const { name, codec } of this.members) value[name] = codec.complete((patch as Patch)[name]);
    return value;
  }

  read(lists: Int32Array, data: Int32Array, at: number, stride: number): unknown {
    if (this.type.kind === 'vec2') return { x: data[at], y: data[at + stride] };
    const value: Record<string, unknown> = {};
    for (const { name, codec, offset } of this.members) {
      value[name] = codec.read(lists, data, at + offset * stride, stride);
    }
    return value;
  }

  write(arena: Arena, data: Int32Array, at: number, stride: number, patch: unknown): void {
    for (const name in patch as Patch) {
      const { codec, offset } = this.byName.get(name) as Member;
      const value = (patch as Patch)[name];
      if (value !== undefined && !codec.holdsLists) codec.write(arena, data, at + offset * stride, stride, value);
    }
    // In their sorted order, or the order of the patch's keys would decide where they lie in the arena.
    for (const { name, codec, offset } of this.listMembers) {
      const value = (patch as Patch)[name];
      if (value !== undefined) codec.write(arena, data, at + offset * stride, stride, value);
    }
  }

  release(arena: Arena, data: Int32Array, at: number, stride: number): void {
    for (const { codec, offset } of this.listMembers) codec.release(arena, data, at + offset * stride, stride);
  }
}

/** Two words: where the items start in the arena, and how many there are. */
export class ListCodec implements Codec {
  readonly initial: readonly number[] = [0, 0];
  readonly holdsLists: boolean = true;
  readonly item: Codec;
  readonly itemWords: number;

  constructor(
    readonly type: ListField,
    names: NameTables,
  ) {
    this.item = codecFor(type.item, names);
    this.itemWords = this.item.initial.length;
  }

  checkLength(length: number): Misfit | undefined {
    if (Number.isInteger(length) && length >= 0 && length <= this.type.max) return undefined;
    return misfit(`cannot hold ${length} items`, `Keep it to ${this.type.max}, or raise its max.`);
  }

  check(value: unknown): Misfit | undefined {
    if (!Array.isArray(value)) return misfit(`is ${quote(value)}, not a list`, 'Give an array.');
    const tooLong = this.checkLength(value.length);
    if (tooLong) return tooLong;
    for (let index = 0; index < value.length; index++) {
      const found = this.item.check(value[index]);
      if (found) return within(`[${index}]`, found);
    }
    return undefined;
  }

  complete(patch: unknown): unknown {
    return patch === undefined ? NO_ITEMS : (patch as readonly unknown[]).map((item) => this.item.complete(item));
  }

  read(lists: Int32Array, data: Int32Array, at: number, stride: number): unknown[] {
    const start = data[at];
    const length = data[at + stride];
    if (start < 0 || length > this.type.max || start + length * this.itemWords > lists.length) {
      throw new DrumlineError('save-damaged', 'A list lies outside the stored lists.', 'Use another copy of the save.');
    }
    const items: unknown[] = [];
    for (let index = 0; index < length; index++) {
      items.push(this.item.read(lists, lists, start + index * this.itemWords, 1));
    }
    return items;
  }

  write(arena: Arena, data: Int32Array, at: number, stride: number, patch: unknown): void {
    const items = patch as readonly unknown[];
    const kept = Math.min(data[at + stride], items.length);
    this.resize(arena, data, at, stride, items.length);
    for (let index = 0; index < items.length; index++) {
      const itemAt = data[at] + index * this.itemWords;
      if (index < kept) this.renew(arena, itemAt);
      this.item.write(arena, arena.words, itemAt, 1, items[index]);
    }
  }

  release(arena: Arena, data: Int32Array, at: number, stride: number): void {
    this.resize(arena, data, at, stride, 0);
  }

  /** Drops items from the end, or adds ones with initial values. */
  resize(arena: Arena, data: Int32Array, at: number, stride: number, length: number): void {
    const { item, itemWords } = this;
    const before = data[at + stride];
    for (let index = length; index < before && item.holdsLists; index++) {
      item.release(arena, arena.words, data[at] + index * itemWords, 1);
    }
    data[at] = arena.resize(data[at], before * itemWords, length * itemWords);
    data[at + stride] = length;
    for (let index = before; index < length; index++) this.initialise(arena.words, data[at] + index * itemWords);
  }

  /** Writes an item's initial words over whatever is there. */
  initialise(words: Int32Array, itemAt: number): void {
    for (let word = 0; word < this.itemWords; word++) words[itemAt + word] = this.item.initial[word];
  }

  private renew(arena: Arena, itemAt: number): void {
    this.item.release(arena, arena.words, itemAt, 1);
    this.initialise(arena.words, itemAt);
  }
}

export function codecFor(type: FieldType, names: NameTables): Codec {
  switch (type.kind) {
    case 'int':
    case 'fixed':
    case 'angle':
    case 'entity':
      return new WordCodec(type);
    case 'long':
    case 'wide':
      return new DoubleWordCodec(type);
    case 'flag':
    case 'enum':
      return ChoiceCodec.ofOptions(type);
    case 'tag':
    case 'ref':
      return ChoiceCodec.ofNames(type, namesOf(names, type.registry));
    case 'vec2':
    case 'struct':
      return new StructCodec(type, names);
    case 'list':
      return new ListCodec(type, names);
  }
}
