import { nextUint32, seedStream } from '../../math/random.js';
import { realClock, type WallClock } from '../wall-clock.js';
import type { Link, Transport, TransportListener } from './transport.js';

/** What goes wrong with a network. Nothing does, unless given. */
export interface Faults {
  readonly seed?: number;
  readonly clock?: WallClock;
  /** Each way. */
  readonly delayMs?: number;
  /** Up to this much more for each message, which those behind it wait for. */
  readonly jitterMs?: number;
  /** The share of messages that arrive twice, from 0 to 1. */
  readonly duplicates?: number;
  /** The mean life of a link, after which it is cut. Half of the cuts go unnoticed by the client. */
  readonly cutEveryMs?: number;
}

/** A transport that a test can break. */
export interface FaultyTransport extends Transport {
  /** Loses all that is on its way, with no goodbye. The relay is never told; the client is, unless it is `silent`. */
  cut(options?: { readonly silent?: boolean }): void;
  /** While it is set, attempts to connect fail. */
  offline: boolean;
  /** Attempts to connect, and bytes, so far. */
  readonly totals: { readonly attempts: number; readonly sent: number; readonly received: number };
}

/** One direction of a link. */
class Lane {
  private readonly waiting: (() => void)[] = [];

  constructor(
    private readonly clock: WallClock,
    private readonly delay: () => number,
  ) {}

  private lastDue: number = 0;

  /** Whichever timer fires, the oldest is delivered, since real timers keep no order. */
  post(delivery: () => void): void {
    const now = this.clock.now();
    this.lastDue = Math.max(this.lastDue, now + this.delay());
    this.waiting.push(delivery);
    this.clock.after(this.lastDue - now, () => this.waiting.shift()?.());
  }
}

/** Wraps a transport in seeded delay, jitter, duplicates and cuts. */
export function faultyTransport(inner: Transport, faults: Faults = {}): FaultyTransport {
  const { seed = 0, clock = realClock, delayMs = 0, jitterMs = 0, duplicates = 0, cutEveryMs } = faults;
  const state = new Int32Array(4);
  seedStream(state, 0, seed, 'faults');
  const chance = (): number => nextUint32(state, 0) / 0x100000000;
  const totals = { attempts: 0, sent: 0, received: 0 };
  let cutLatest: ((silent: boolean) => void) | undefined;

  function connect(listener: TransportListener): Link {
    totals.attempts++;
    if (transport.offline) return { send: () => undefined, close: clock.after(delayMs, () => listener.closed()) };
    const [up, down] = [0, 1].map(() => new Lane(clock, () => delayMs + jitterMs * chance()));
    let whole = true;
    const carry = (lane: Lane, delivery: () => void, mayDouble: boolean = false): void => {
      const copies = mayDouble && chance() < duplicates ? 2 : 1;
      for (let copy = 0; copy < copies; copy++) lane.post(() => whole && delivery());
    };
    const cut = (silent: boolean): void => {
      if (whole && !silent) clock.after(0, () => listener.closed());
      whole = false;
    };
    cutLatest = cut;
    const spare = cutEveryMs ? clock.after(2 * cutEveryMs * chance(), () => cut(chance() < 0.5)) : undefined;
    const link = inner.connect({
      opened: () => carry(down, () => listener.opened()),
      closed: (farewell) => carry(down, () => listener.closed(farewell)),
      message(bytes) {
        if (whole) totals.received += bytes.length;
        carry(down, () => listener.message(bytes), true);
      },
    });
    return {
      send(bytes): void {
        totals.sent += bytes.length;
        carry(up, () => link.send(bytes), true);
      },
      close(): void {
        spare?.();
        carry(up, () => link.close());
      },
    };
  }

  const transport: FaultyTransport = {
    connect,
    cut: ({ silent = false } = {}) => cutLatest?.(silent),
    offline: false,
    totals,
  };
  return transport;
}
