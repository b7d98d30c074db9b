import type { MatchStatus } from '../match.js';
import { PRESENCE_COMMAND } from '../wire/controls.js';
import type { Room } from './room.js';
import type { Sequencer } from './sequencer.js';

/** A player who has missed two pings is waited for, though the link is not yet given up. */
const QUIET_MS = 3000;

interface Attendee {
  readonly seat: number;
  /** The play that it has missed since it was last connected. */
  missedMs: number;
  /** How long the match has stood still for it, in all. */
  waitedMs: number;
  dropped: boolean;
}

/** Decides whether the clock runs, and who has dropped. Every wait here has an end. */
export class Attendance {
  clock: MatchStatus['clock'] = 'gathering';
  /** How long no player has been connected. */
  emptyMs: number = 0;
  private readonly attendees: readonly Attendee[];
  private gatherMs: number;
  private pausedMs: number = 0;
  private at: number;
  private empty: boolean = true;

  constructor(
    private readonly room: Room,
    private readonly sequencer: Sequencer,
  ) {
    const { humans, log, rules, limits, clock } = room;
    this.attendees = humans.map((seat) => ({ seat, missedMs: 0, waitedMs: 0, dropped: log.dropped.has(seat) }));
    this.gatherMs = log.end > log.start ? Math.min(rules.startWaitMs, limits.silenceMs) : rules.startWaitMs;
    this.at = clock.now();
  }

  get absent(): number[] {
    return this.room.humans.filter((seat) => !this.isPlaying(seat));
  }

  /** Those who count when a majority is sought. */
  get remaining(): number[] {
    return this.attendees.filter(({ dropped }) => !dropped).map(({ seat }) => seat);
  }

  /** A player who says goodbye is not waited for. */
  drop(seat: number): void {
    const attendee = this.attendees.find((each) => each.seat === seat);
    if (attendee) this.announce(attendee, false);
  }

  update(now: number): void {
    const { room, sequencer } = this;
    this.charge(now - this.at);
    this.at = now;
    this.empty = !room.humans.some((seat) => room.peerAt(seat));
    for (const attendee of this.attendees) {
      if (this.isPlaying(attendee.seat)) this.announce(attendee, true);
      else if (attendee.missedMs > room.rules.dropGraceMs && !this.isAwaited(attendee)) this.announce(attendee, false);
    }
    if (this.pausedMs >= room.rules.pauseMs && room.log.pausedBy !== undefined) {
      if (!sequencer.resuming && !sequencer.sealing) sequencer.takeFromHost({ kind: 'resume' });
    }
    this.clock = this.decide();
  }

  private isPlaying(seat: number): boolean {
    return this.room.peerAt(seat)?.stage === 'playing';
  }

  private isAwaited({ seat, dropped, waitedMs }: Attendee): boolean {
    if (dropped || waitedMs >= this.room.rules.dropWaitMs) return false;
    const peer = this.room.peerAt(seat);
    return peer?.stage !== 'playing' || this.at - peer.heardAt > QUIET_MS;
  }

  private charge(ms: number): void {
    const { clock, room } = this;
    this.emptyMs = this.empty ? this.emptyMs + ms : 0;
    this.pausedMs = clock === 'paused' ? this.pausedMs + ms : 0;
    if (this.empty) return;
    if (clock === 'gathering') this.gatherMs -= ms;
    for (const attendee of this.attendees) {
      if (clock === 'waiting' && this.isAwaited(attendee)) attendee.waitedMs += ms;
      if (room.peerAt(attendee.seat)) attendee.missedMs = 0;
      else if (clock === 'running') attendee.missedMs += ms;
    }
  }

  private decide(): MatchStatus['clock'] {
    const { room, attendees } = this;
    if (room.finishing) return 'ended';
    const nobody = !attendees.some(({ seat }) => this.isPlaying(seat));
    if (this.clock === 'gathering') {
      const everybody = attendees.every(({ seat, dropped }) => dropped || this.isPlaying(seat));
      if (nobody || (!everybody && this.gatherMs > 0)) return 'gathering';
    }
    if (room.log.pausedBy !== undefined && !this.sequencer.resuming && !this.sequencer.sealing) return 'paused';
    return nobody || attendees.some((attendee) => this.isAwaited(attendee)) ? 'waiting' : 'running';
  }

  private announce(attendee: Attendee, present: boolean): void {
    if (attendee.dropped !== present || this.room.finishing) return;
    const { seat } = attendee;
    [attendee.dropped, attendee.missedMs] = [!present, 0];
    const command = { type: PRESENCE_COMMAND, payload: { player: seat, present } };
    this.sequencer.takeFromHost({ kind: 'host', command });
    if (!present) this.room.emit({ type: 'dropped', seat });
  }
}
