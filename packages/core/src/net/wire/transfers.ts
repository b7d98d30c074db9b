import { DrumlineError } from '../../errors/drumline-error.js';
import { ByteWriter, malformed } from './bytes.js';
import type { Message, TransferMessage } from './messages.js';

export const CHUNK_BYTES = 32_768;
/** Little is on its way at once, so that turns and orders never queue behind much. */
const WINDOW_BYTES = 8 * CHUNK_BYTES;

interface Outgoing {
  readonly bytes: Uint8Array;
  sent: number;
  acknowledged: number;
}

interface Incoming {
  readonly limit: number;
  readonly parts: ByteWriter;
  readonly done: (bytes: Uint8Array) => void;
}

/** Moves what is too large for a message over one link, either way. Nothing is taken that was not expected. */
export class Transfers {
  /** Rises whenever one gets further. */
  progress: number = 0;
  private readonly outgoing: Map<number, Outgoing> = new Map();
  private readonly incoming: Map<number, Incoming> = new Map();

  constructor(private readonly post: (message: TransferMessage) => void) {}

  get busy(): boolean {
    return this.outgoing.size + this.incoming.size > 0;
  }

  send(transfer: number, bytes: Uint8Array): void {
    if (this.outgoing.has(transfer)) return;
    const outgoing = { bytes, sent: 0, acknowledged: 0 };
    this.outgoing.set(transfer, outgoing);
    if (bytes.length === 0) this.post({ type: 'chunk', transfer, total: 0, offset: 0, bytes });
    this.fillWindow(transfer, outgoing);
  }

  expect(transfer: number, limit: number, done: (bytes: Uint8Array) => void): void {
    if (!this.incoming.has(transfer)) this.incoming.set(transfer, { limit, parts: new ByteWriter(), done });
  }

  forget(transfer: number): void {
    this.incoming.delete(transfer);
  }

  /** Returns whether the message got a transfer further. */
  receive(message: TransferMessage): boolean {
    const further = message.type === 'chunk' ? this.take(message) : this.acknowledge(message);
    if (further) this.progress++;
    return further;
  }

  private take({ transfer, total, offset, bytes }: Message<'chunk'>): boolean {
    const incoming = this.incoming.get(transfer);
    if (incoming?.parts.length !== offset) return false;
    const { limit, parts, done } = incoming;
    if (total > limit) {
      const problem = `A state of ${total} bytes is over the limit of ${limit}.`;
      throw new DrumlineError('checkpoint-too-large', problem, "Raise the relay's maxCheckpointBytes.");
    }
    if (bytes.length !== Math.min(CHUNK_BYTES, total - offset)) throw malformed('is a chunk of the wrong size');
    parts.raw(bytes);
    this.post({ type: 'got', transfer, offset: parts.length });
    if (parts.length < total) return true;
    this.incoming.delete(transfer);
    done(parts.finish());
    return true;
  }

  private acknowledge({ transfer, offset }: Message<'got'>): boolean {
    const outgoing = this.outgoing.get(transfer);
    if (!outgoing || offset !== Math.min(outgoing.acknowledged + CHUNK_BYTES, outgoing.bytes.length)) return false;
    outgoing.acknowledged = offset;
    if (offset === outgoing.bytes.length) this.outgoing.delete(transfer);
    else this.fillWindow(transfer, outgoing);
    return true;
  }

  private fillWindow(transfer: number, outgoing: Outgoing): void {
    const total = outgoing.bytes.length;
    while (outgoing.sent < Math.min(total, outgoing.acknowledged + WINDOW_BYTES)) {
      const offset = outgoing.sent;
      outgoing.sent = Math.min(total, offset + CHUNK_BYTES);
      this.post({ type: 'chunk', transfer, total, offset, bytes: outgoing.bytes.subarray(offset, outgoing.sent) });
    }
  }
}
