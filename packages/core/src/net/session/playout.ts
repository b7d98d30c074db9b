import { TICKS_PER_SECOND } from '../../kernel/content/system.js';

const LONGEST_BUFFER_MS = 400;
/** The share of a turn's spare time that is given up when it comes early. */
const SHRINK = 0.02;
const SMOOTHING = 0.1;

/**
 * Says which tick is due. It is a jitter buffer: a turn that comes late puts all later ticks back by as much, and
 * turns that come early slowly bring them forward. So a peer's delay follows its own link, and costs the others nothing.
 */
export class Playout {
  /** How long turns wait between arriving and being played, smoothed. */
  bufferTicks: number = 0;
  ticksPerMs: number = TICKS_PER_SECOND / 1000;
  private position: number = Infinity;
  private at: number = 0;

  /** The step from a tick is due once this has reached it. */
  positionAt(now: number): number {
    return this.position + (now - this.at) * this.ticksPerMs;
  }

  arrived(tick: number, now: number): void {
    const early = Math.max(0, Math.min(tick - this.positionAt(now), LONGEST_BUFFER_MS * this.ticksPerMs));
    [this.position, this.at] = [tick - early * (1 - SHRINK), now];
    this.bufferTicks += (early - this.bufferTicks) * SMOOTHING;
  }

  setSpeed(speed: number, now: number): void {
    [this.position, this.at] = [this.positionAt(now), now];
    this.ticksPerMs = (speed * TICKS_PER_SECOND) / 1000;
  }
}
