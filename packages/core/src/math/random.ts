import { DrumlineError } from '../errors/drumline-error.js';
import { quote } from '../errors/suggest.js';
import type { Angle } from './angle.js';
import { Fixed } from './fixed.js';
import type { Plain } from './plain.js';

const WORD_VALUES = 0x100000000;

function rotateLeft(word: number, bits: number): number {
  return (word << bits) | (word >>> (32 - bits));
}

// MurmurHash3's finaliser: one to one, and each bit in reaches every bit out.
function avalanche(word: number): number {
  const first = Math.imul(word ^ (word >>> 16), 0x85ebca6b);
  const second = Math.imul(first ^ (first >>> 13), 0xc2b2ae35);
  return second ^ (second >>> 16);
}

// Each step can be undone, so two seeds never meet in one state under the same name.
function absorb(words: Int32Array, at: number, value: number): void {
  words[at] ^= value;
  for (let lane = 0; lane < 4; lane++) {
    words[at + lane] = avalanche((words[at + lane] + words[at + ((lane + 3) & 3)] + 0x9e3779b9) | 0);
  }
}

/** Writes the starting state of the stream `name` to the four words from `at`. `seed` is any safe integer. */
export function seedStream(words: Int32Array, at: number, seed: number, name: string): void {
  words.set([seed | 0, Math.floor(seed / WORD_VALUES), 0, 0], at);
  absorb(words, at, 0);
  for (let index = 0; index < name.length; index++) absorb(words, at, name.charCodeAt(index));
  absorb(words, at, name.length);
  // The generator never leaves the state of all zeros.
  if ((words[at] | words[at + 1] | words[at + 2] | words[at + 3]) === 0) words[at] = 1;
}

/** Advances the four words from `at` by one draw of xoshiro128** (Blackman and Vigna). */
export function nextUint32(words: Int32Array, at: number): number {
  const first = words[at];
  const second = words[at + 1];
  const third = words[at + 2] ^ first;
  const fourth = words[at + 3] ^ second;
  words[at] = first ^ fourth;
  words[at + 1] = second ^ third;
  words[at + 2] = third ^ (second << 9);
  words[at + 3] = rotateLeft(fourth, 11);
  return Math.imul(rotateLeft(Math.imul(second, 5), 7), 9) >>> 0;
}

/** Unbiased draws from a source of 32-bit words. It holds no state of its own. */
export class Random {
  /** @param next Gives an integer from 0 to 2^32 - 1. */
  constructor(private readonly next: () => number) {}

  /** An integer from `min` to `max`, both included. They may be up to 2^32 - 1 apart. */
  int(min: Plain, max: Plain): number {
    if (!Number.isSafeInteger(min) || !Number.isSafeInteger(max) || max < min || max - min >= WORD_VALUES) {
      throw new DrumlineError(
        'random-range',
        `There is no drawing an integer from ${quote(min)} to ${quote(max)}.`,
        'Give two integers, the lesser first, less than 2^32 apart.',
      );
    }
    return min + this.below(max - min + 1);
  }

  /** A Fixed from `min` up to, but not including, `max`; `min` if they are equal. */
  fixed(min: Fixed = Fixed.ZERO, max: Fixed = Fixed.ONE): Fixed {
    if (!(min <= max)) {
      throw new DrumlineError(
        'random-range',
        `There is no drawing a number from ${Fixed.toNumber(min)} to ${Fixed.toNumber(max)}.`,
        'Give the lesser bound first.',
      );
    }
    return (min + this.below(Math.max(1, max - min))) as Fixed;
  }

  /** True with the given probability: never at 0, always at 1. It takes one draw either way. */
  chance(probability: Fixed): boolean {
    return this.next() >>> 16 < probability;
  }

  angle(): Angle {
    return (this.next() >>> 16) as Angle;
  }

  /** One of the items, of which there must be some. */
  pick<Item>(items: ArrayLike<Item>): Item {
    if (items.length === 0) {
      throw new DrumlineError('random-range', 'There is no picking from an empty list.', 'Check its length first.');
    }
    return items[this.below(items.length)];
  }

  /** Reorders the items in place, and returns them. */
  shuffle<Items extends { length: number; [index: number]: unknown }>(items: Items): Items {
    for (let last = items.length - 1; last > 0; last--) {
      const other = this.below(last + 1);
      const held = items[last];
      items[last] = items[other];
      items[other] = held;
    }
    return items;
  }

  // Draws past the last whole multiple of `count` are thrown away, or low values would come up more often.
  private below(count: number): number {
    const limit = WORD_VALUES - (WORD_VALUES % count);
    let draw = this.next();
    while (draw >= limit) draw = this.next();
    return draw % count;
  }
}
