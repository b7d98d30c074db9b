import { DrumlineError } from '../../errors/drumline-error.js';
import { RELAY_LIMITS } from '../match.js';
import type { Farewell, Link, Transport } from '../transports/transport.js';
import type { WallClock } from '../wall-clock.js';
import { type ToRelay, toRelay, type ToSession, toSession } from '../wire/messages.js';
import { Transfers } from '../wire/transfers.js';

const ATTEMPT_MS = 10_000;
const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 4000;
/** After a long frame the timer comes before the messages that queued meanwhile, so it looks twice. */
const SECOND_LOOK_MS = 250;

export interface ConnectionListener {
  opened(): void;
  message(message: ToSession): void;
  lost(): void;
  refused(farewell: Farewell): void;
}

/** Keeps one link to the relay, making another whenever it closes or falls silent, until it is told to stop. */
export class Connection {
  transfers: Transfers = new Transfers(() => undefined);
  silenceMs: number = RELAY_LIMITS.silenceMs;
  private link: Link | undefined;
  private open: boolean = false;
  private stopped: boolean = false;
  private heardAt: number = 0;
  private failures: number = 0;
  private failingSince: number | undefined;
  private cancelTimer: (() => void) | undefined;

  constructor(
    private readonly transport: Transport,
    private readonly clock: WallClock,
    private readonly giveUpMs: number,
    private readonly listener: ConnectionListener,
  ) {}

  connect(): void {
    const current = (): boolean => this.link === link;
    const link: Link = this.transport.connect({
      opened: () => {
        if (!current() || this.open) return;
        this.open = true;
        this.heardAt = this.clock.now();
        this.listener.opened();
      },
      message: (bytes) => current() && this.receive(bytes),
      closed: (farewell) => current() && (farewell ? this.listener.refused(farewell) : this.retry()),
    });
    this.link = link;
    this.transfers = new Transfers((message) => current() && this.send(message));
    this.heardAt = this.clock.now();
    this.watch(false);
  }

  /** Without a link it is lost, so all that matters is sent again after each welcome. */
  send(message: ToRelay): void {
    if (this.open) this.link?.send(toRelay.encode(message));
  }

  stop(): void {
    this.stopped = true;
    this.hangUp();
  }

  private receive(bytes: Uint8Array): void {
    try {
      const message = toSession.decode(bytes);
      if (message.type === 'ping') [this.failures, this.failingSince] = [0, undefined];
      this.listener.message(message);
    } catch (error) {
      if (!(error instanceof DrumlineError && error.code === 'message-malformed')) throw error;
      this.listener.refused({ code: error.code, message: `The relay sent a bad message. ${error.problem}` });
    }
    this.heardAt = this.clock.now();
  }

  private hangUp(): void {
    const { link } = this;
    [this.link, this.open] = [undefined, false];
    this.cancelTimer?.();
    link?.close();
  }

  private watch(suspicious: boolean): void {
    const left = this.heardAt + (this.open ? this.silenceMs / 2 : ATTEMPT_MS) - this.clock.now();
    if (left <= 0 && suspicious) return this.retry();
    const wait = left <= 0 ? SECOND_LOOK_MS : Math.max(1, Math.min(left, this.silenceMs / 2));
    this.cancelTimer = this.clock.after(wait, () => this.watch(left <= 0));
  }

  private retry(): void {
    const now = this.clock.now();
    this.hangUp();
    this.listener.lost();
    if (this.stopped) return;
    if (now - (this.failingSince ??= now) >= this.giveUpMs) {
      const message = `The relay has been out of reach for ${Math.round((now - this.failingSince) / 1000)} seconds.`;
      return this.listener.refused({ code: 'relay-unreachable', message });
    }
    // The first try needs no timer, which a hidden page might not get for a minute.
    if (this.failures++ === 0) return this.connect();
    const delay = Math.min(LONGEST_RETRY_MS, FIRST_RETRY_MS << Math.min(this.failures - 2, 8));
    this.cancelTimer = this.clock.after(delay, () => this.connect());
  }
}
