import { readAscii, writeAscii } from '../../state/json.js';
import { MOST_JOB_PARAMS } from '../content/job.js';
import type { BoundJob } from './bound-job.js';

// The two counters that every thread writes have a cache line each.
const UNCLAIMED = 0;
const FINISHED = 16;
const JOB = 32;
const COUNT = 33;
const CHUNKS = 34;
const FAULT_LENGTH = 35;
const PARAMS = 48;
const FAULT = PARAMS + MOST_JOB_PARAMS;
const LONGEST_FAULT = 1024;

/** In place of a number of unclaimed chunks. */
const CLOSED = -1;

// Tens of microseconds: a tick's jobs follow each other closely, and waking a sleeping thread takes as long.
const SPINS = 20_000;

/**
 * The shared words on which threads meet. A thread claims a chunk first and reads the job after: no new job is posted
 * while a claimed chunk is unfinished, so a thread that wakes late can never mix two jobs up.
 */
export class JobBoard {
  readonly params: Int32Array;

  constructor(readonly words: Int32Array = new Int32Array(new SharedArrayBuffer((FAULT + LONGEST_FAULT) * 4))) {
    this.params = words.subarray(PARAMS, FAULT);
  }

  /** What a chunk of the last job threw, if one did. */
  get fault(): string | undefined {
    const length = Atomics.load(this.words, FAULT_LENGTH);
    return length === 0 ? undefined : readAscii(this.words.subarray(FAULT, FAULT + length));
  }

  post(job: number, count: number, chunks: number): void {
    const { words } = this;
    words[JOB] = job;
    words[COUNT] = count;
    words[CHUNKS] = chunks;
    words[FAULT_LENGTH] = 0;
    Atomics.store(words, FINISHED, 0);
    Atomics.store(words, UNCLAIMED, chunks);
    Atomics.notify(words, UNCLAIMED);
  }

  /** Runs chunks until none is unclaimed. */
  work(jobs: readonly (BoundJob | undefined)[]): void {
    const { words } = this;
    for (let left = Atomics.load(words, UNCLAIMED); left > 0; left = Atomics.load(words, UNCLAIMED)) {
      if (Atomics.compareExchange(words, UNCLAIMED, left, left - 1) !== left) continue;
      try {
        jobs[words[JOB]]?.runChunk(words[CHUNKS] - left, words[COUNT], this.params);
      } catch (error) {
        this.report(error);
      }
      Atomics.add(words, FINISHED, 1);
      Atomics.notify(words, FINISHED);
    }
  }

  /** Blocks until there is work. False once the board is closed. */
  awaitWork(): boolean {
    this.awaitChange(UNCLAIMED, 0, Infinity);
    return Atomics.load(this.words, UNCLAIMED) !== CLOSED;
  }

  /** Blocks until every chunk is finished. False if none finishes for that long. */
  awaitFinish(deadlineMs: number): boolean {
    const { words } = this;
    for (let seen = Atomics.load(words, FINISHED); seen < words[CHUNKS]; seen = Atomics.load(words, FINISHED)) {
      if (!this.awaitChange(FINISHED, seen, deadlineMs)) return false;
    }
    return true;
  }

  close(): void {
    Atomics.store(this.words, UNCLAIMED, CLOSED);
    Atomics.notify(this.words, UNCLAIMED);
  }

  private awaitChange(index: number, from: number, deadlineMs: number): boolean {
    for (let spin = 0; spin < SPINS; spin++) if (Atomics.load(this.words, index) !== from) return true;
    return Atomics.wait(this.words, index, from, deadlineMs) !== 'timed-out';
  }

  private report(error: unknown): void {
    const text = String(error).slice(0, LONGEST_FAULT) || 'an error with no message';
    if (Atomics.compareExchange(this.words, FAULT_LENGTH, 0, text.length) === 0) writeAscii(text, this.words, FAULT);
  }
}
