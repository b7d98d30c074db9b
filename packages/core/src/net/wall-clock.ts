/** Real time, in milliseconds. Everything in a match that waits asks one of these, so a test can supply its own. */
export interface WallClock {
  now(): number;
  /** Calls back once, and never at once. Gives a function that cancels. */
  after(delayMs: number, callback: () => void): () => void;
}

export const realClock: WallClock = {
  now: () => performance.now(),
  after(delayMs, callback) {
    const timer = setTimeout(callback, Math.ceil(delayMs));
    return () => clearTimeout(timer);
  },
};

interface Alarm {
  readonly due: number;
  readonly callback: () => void;
}

/** Time that passes only when it is told to, so that an hour of a match is tested in a moment, and repeatably. */
export class VirtualClock implements WallClock {
  private time: number = 0;
  private readonly alarms: Alarm[] = [];

  now(): number {
    return this.time;
  }

  after(delayMs: number, callback: () => void): () => void {
    const { alarms } = this;
    const alarm = { due: this.time + Math.max(0, delayMs), callback };
    let at = alarms.length;
    while (at > 0 && alarms[at - 1].due > alarm.due) at--;
    alarms.splice(at, 0, alarm);
    return () => {
      const index = alarms.indexOf(alarm);
      if (index >= 0) alarms.splice(index, 1);
    };
  }

  /** Runs all that falls due, in order of time, and then in the order in which it was set. */
  advance(ms: number): void {
    const until = this.time + ms;
    while (this.alarms.length > 0 && this.alarms[0].due <= until) {
      const [{ due, callback }] = this.alarms.splice(0, 1);
      this.time = Math.max(this.time, due);
      callback();
    }
    this.time = Math.max(this.time, until);
  }
}
