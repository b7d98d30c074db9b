/** A token bucket: it fills at a rate, up to some seconds' worth. */
export class Allowance {
  private left: number;
  private at: number | undefined;

  constructor(
    private readonly perSecond: number,
    private readonly seconds: number,
  ) {
    this.left = perSecond * seconds;
  }

  take(now: number, cost: number = 1): boolean {
    const earned = ((now - (this.at ?? now)) * this.perSecond) / 1000;
    this.left = Math.min(this.perSecond * this.seconds, this.left + earned);
    this.at = now;
    if (cost > this.left) return false;
    this.left -= cost;
    return true;
  }
}

/** Against the command rate, an order counts once more for each whole KiB. */
export function costOf(body: Uint8Array): number {
  return 1 + (body.length >> 10);
}

// In seconds of the command rate. A session holds itself to the first two, so however a network bunches its orders,
// it stays within the third, at which a relay drops it.
export const SESSION_BURST_SECONDS = 2;
export const UNCONFIRMED_SECONDS = 4;
export const RELAY_BURST_SECONDS = 8;
