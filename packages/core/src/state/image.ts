import { DrumlineError } from '../errors/drumline-error.js';
import { Arena } from './arena.js';
import { type JsonValue, readAscii } from './json.js';
import type { Layout } from './layout.js';

/**
 * All of a state as one run of words, which is what a root hashes, a snapshot holds and a save stores:
 * each table's row count, the length of the lists and of the inbox; each table's used rows, column after column;
 * the lists; the inbox as JSON, a character to a word.
 */
export interface Image {
  readonly words: Int32Array;
  readonly counts: Int32Array;
  /** Where each table's first column begins. */
  readonly starts: readonly number[];
  readonly lists: Int32Array;
  readonly inbox: JsonValue[];
}

export function headerLength(layout: Layout): number {
  return layout.tables.length + 2;
}

/** Finds the parts of an image, and throws unless they add up. */
export function openImage(layout: Layout, words: Int32Array): Image {
  const header = words.subarray(0, headerLength(layout));
  const counts = header.subarray(0, layout.tables.length);
  const [listWords, inboxWords] = header.subarray(layout.tables.length);
  let at = headerLength(layout);
  const starts = layout.tables.map((table, index) => {
    const start = at;
    at += table.columnCount * counts[index];
    return start;
  });
  const lists = words.subarray(at, at + listWords);
  if (header.some((count) => count < 0) || at + listWords + inboxWords !== words.length || !Arena.isWhole(lists)) {
    throw damaged();
  }
  return { words, counts, starts, lists, inbox: inboxWords === 0 ? [] : parseInbox(words.subarray(at + listWords)) };
}

function parseInbox(codes: Int32Array): JsonValue[] {
  try {
    const inbox: unknown = JSON.parse(readAscii(codes));
    if (Array.isArray(inbox)) return inbox as JsonValue[];
  } catch (cause) {
    throw damaged({ cause });
  }
  throw damaged();
}

function damaged(options?: ErrorOptions): DrumlineError {
  return new DrumlineError('save-damaged', 'The stored state does not add up.', 'Use another copy of it.', options);
}
