import type { Refusal } from '../../kernel/content/command.js';
import { RELAY_LIMITS, type RelayLimits } from '../match.js';
import { Allowance, costOf, SESSION_BURST_SECONDS, UNCONFIRMED_SECONDS } from '../wire/allowance.js';

/** What an order's message takes besides its body. */
const FRAMING_BYTES = 16;

export interface OwnOrder {
  /** 0 until it is first sent. */
  serial: number;
  readonly body: Uint8Array;
}

/** This peer's orders that are not yet known to be in the journal. They are sent again over each new link. */
export class OwnOrders {
  unconfirmed: OwnOrder[] = [];
  private serial: number = 0;
  private limits: RelayLimits = RELAY_LIMITS;
  private allowance: Allowance = new Allowance(RELAY_LIMITS.commandRate, SESSION_BURST_SECONDS);
  private post: ((order: OwnOrder) => void) | undefined;

  /** It refuses what the relay would drop this peer for. */
  add(body: Uint8Array, now: number): Refusal | undefined {
    const { maxMessageBytes, commandRate } = this.limits;
    const most = Math.min(maxMessageBytes - FRAMING_BYTES, commandRate * SESSION_BURST_SECONDS * 1024 - 1);
    if (body.length > most) {
      return { reason: 'too-large', message: `It takes ${body.length} bytes, and the most is ${most}. Split it up.` };
    }
    const waiting = this.unconfirmed.reduce((sum, order) => sum + costOf(order.body), costOf(body));
    if (waiting > commandRate * UNCONFIRMED_SECONDS) {
      return { reason: 'too-many-commands', message: 'Too many orders still wait for their turn.' };
    }
    if (!this.allowance.take(now, costOf(body))) {
      return { reason: 'too-many-commands', message: `The relay takes ${commandRate} orders a second.` };
    }
    const order = { serial: 0, body };
    this.unconfirmed.push(order);
    this.send(order);
    return undefined;
  }

  linked(taken: number, limits: RelayLimits, post: (order: OwnOrder) => void): void {
    const { commandRate } = limits;
    if (commandRate !== this.limits.commandRate) this.allowance = new Allowance(commandRate, SESSION_BURST_SECONDS);
    [this.serial, this.limits, this.post] = [Math.max(this.serial, taken), limits, post];
    for (const order of this.unconfirmed) this.send(order);
  }

  unlinked(): void {
    this.post = undefined;
  }

  confirm(serial: number): void {
    this.unconfirmed = this.unconfirmed.filter((order) => order.serial === 0 || order.serial > serial);
  }

  private send(order: OwnOrder): void {
    if (!this.post) return;
    order.serial ||= ++this.serial;
    this.post(order);
  }
}
