import type { RecordWriter } from '../replay/records.js';

/** Where a relay keeps a match. What is appended is a replay. */
export interface Journal {
  /** Called in order, one call at a time. Once it is done, the bytes must outlive the process. A failure halts the relay. */
  append(bytes: Uint8Array): void | Promise<void>;
}

/** Appends records in order, and says when they are safe. Those that gather meanwhile go in one piece. */
export class JournalWriter {
  private writing: boolean = false;
  private due: boolean = false;
  private stopped: boolean = false;
  private waiting: (() => void)[] = [];

  constructor(
    readonly records: RecordWriter,
    public bytes: number,
    private readonly journal: Journal | undefined,
    private readonly failed: (cause: unknown) => void,
  ) {}

  /** Writes the records that have been added. `safe` is never called if that fails. */
  commit(safe?: () => void): void {
    if (safe) this.waiting.push(safe);
    this.due = true;
    this.flush();
  }

  stop(): void {
    this.stopped = true;
  }

  private flush(): void {
    if (this.writing || !this.due || this.stopped) return;
    const [piece, callbacks] = [this.records.take(), this.waiting];
    [this.writing, this.due, this.waiting] = [true, false, []];
    this.bytes += piece.length;
    const done = (): void => {
      try {
        for (const safe of callbacks) if (!this.stopped) safe();
      } finally {
        this.writing = false;
      }
      this.flush();
    };
    let appended;
    try {
      appended = this.journal?.append(piece);
    } catch (cause) {
      return this.failed(cause);
    }
    if (typeof appended?.then === 'function') void appended.then(done, this.failed);
    else done();
  }
}
