import { type Capacity, outOfRoom, type Reserve } from './capacity.js';

const TOP = 0;
const FREE_LISTS = 1;
const SIZE_CLASSES = 29;
const HEADER_WORDS = FREE_LISTS + SIZE_CLASSES;

function sizeClassOf(words: number): number {
  return words <= 2 ? 1 : 32 - Math.clz32(words - 1);
}

/**
 * The words of all lists. A block is one word of size class, then 2^class words. Its bookkeeping lives in the same
 * array and unused words are zero, so the words below `top` are all there is to hash or copy.
 */
export class Arena {
  readonly words: Int32Array;

  constructor(
    readonly capacity: Capacity,
    reserve: Reserve,
  ) {
    this.words = reserve(HEADER_WORDS + capacity.size);
    this.clear();
  }

  get top(): number {
    return this.words[TOP];
  }

  clear(): void {
    this.words.fill(0, 0, this.top);
    this.words[TOP] = HEADER_WORDS;
  }

  /** Takes over another arena's used words. */
  load(used: Int32Array): void {
    this.words.fill(0, used.length, this.top);
    this.words.set(used);
  }

  /** Whether these could be the used words of an arena. */
  static isWhole(used: Int32Array): boolean {
    return used.length >= HEADER_WORDS && used[TOP] === used.length;
  }

  /** Gives the list at `start` room for `wanted` words, keeping the first of its `used` ones. Returns its start. */
  resize(start: number, used: number, wanted: number): number {
    const { words } = this;
    if (start !== 0 && wanted > 0 && wanted <= 1 << words[start - 1]) {
      for (let at = start + wanted; at < start + used; at++) words[at] = 0;
      return start;
    }
    const moved = wanted > 0 ? this.take(wanted) : 0;
    if (start === 0) return moved;
    if (moved !== 0) words.copyWithin(moved, start, start + used);
    this.giveBack(start, used);
    return moved;
  }

  private take(wanted: number): number {
    const { words } = this;
    if (wanted > this.capacity.size) throw outOfRoom('a longer list', this.capacity);
    const sizeClass = sizeClassOf(wanted);
    const reused = words[FREE_LISTS + sizeClass];
    if (reused !== 0) {
      words[FREE_LISTS + sizeClass] = words[reused];
      words[reused] = 0;
      return reused;
    }
    const start = this.top + 1;
    if (start + (1 << sizeClass) > words.length) throw outOfRoom('a longer list', this.capacity);
    words[start - 1] = sizeClass;
    words[TOP] = start + (1 << sizeClass);
    return start;
  }

  private giveBack(start: number, used: number): void {
    const { words } = this;
    const list = FREE_LISTS + words[start - 1];
    for (let at = start + 1; at < start + used; at++) words[at] = 0;
    words[start] = words[list];
    words[list] = start;
  }
}
