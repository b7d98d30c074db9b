const BAR_WIDTH = 30;
const REDRAW_MS = 100;
const CLEAR_LINE = '\r\x1b[K';

interface Screen {
  readonly isTTY?: boolean;
  write(text: string): unknown;
}

/** A bar on stderr, drawn only on a terminal. Call `end` in a `finally`, so that an error starts on a clean line. */
export class Progress {
  private drawnAt = -Infinity;

  constructor(
    private readonly label: string,
    private readonly total: number,
    private readonly screen: Screen = process.stderr,
  ) {}

  update(done: number): void {
    if (!this.screen.isTTY || performance.now() - this.drawnAt < REDRAW_MS) return;
    this.drawnAt = performance.now();
    const filled = Math.round(BAR_WIDTH * Math.min(1, done / Math.max(1, this.total)));
    this.screen.write(
      `${CLEAR_LINE}${this.label} [${'#'.repeat(filled).padEnd(BAR_WIDTH, '.')}] ${done}/${this.total}`,
    );
  }

  end(): void {
    if (this.screen.isTTY) this.screen.write(CLEAR_LINE);
  }
}
