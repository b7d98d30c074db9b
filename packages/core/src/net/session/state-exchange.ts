import { MAX_SAVE_BYTES } from '../../kernel/saves/save-file.js';
import { desyncIncident, type Incident, type Scene } from '../desync/incident.js';
import { onFork, testify } from '../desync/retelling.js';
import { loadCheckpoint, takeCheckpoint } from '../replay/checkpoint.js';
import { encodeOpening } from '../replay/opening.js';
import type { Message } from '../wire/messages.js';
import type { Connection } from './connection.js';
import type { Timeline } from './timeline.js';

const NOTHING = new Uint8Array(0);

export interface ExchangeListener {
  restored(): void;
  incident(incident: Incident): void;
}

/** A session's dealings in whole states: giving one when asked, taking one when told, and explaining a desync. */
export class StateExchange {
  /** False from a desync or the offer of a checkpoint until one has loaded. */
  sound: boolean = true;
  maxBytes: number = Infinity;
  private lastRequest: string = '';
  private readonly inquiries: Set<(testimony: Uint8Array) => void> = new Set();

  constructor(
    private readonly timeline: Timeline,
    private readonly connection: Connection,
    private readonly listener: ExchangeListener,
  ) {}

  /** Whether this is the request before, come twice. */
  isRepeat({ type, transfer }: { readonly type: string; readonly transfer: number }): boolean {
    const before = this.lastRequest;
    this.lastRequest = `${type} ${transfer}`;
    return before === this.lastRequest;
  }

  /** No testimony will come now, so each desync is reported with what this peer knows. */
  unlinked(): void {
    this.lastRequest = '';
    for (const conclude of this.inquiries) conclude(NOTHING);
  }

  giveOpening({ transfer }: Message<'wantOpening'>): void {
    this.timeline.restart();
    this.connection.transfers.send(transfer, encodeOpening(this.timeline.sim));
  }

  giveCheckpoint({ transfer, tick, root }: Message<'wantCheckpoint'>): void {
    const snapshot = this.sound ? this.timeline.snapshotAt(tick) : undefined;
    const checkpoint = snapshot && onFork(this.timeline.sim, snapshot, takeCheckpoint);
    this.give(transfer, checkpoint?.root === root ? checkpoint.save : undefined);
  }

  giveTestimony({ transfer, tick, compared }: Message<'wantTestimony'>): void {
    const stretch = this.sound ? this.timeline.stretchTo(compared) : undefined;
    this.give(transfer, stretch && testify(this.timeline.sim, stretch, tick));
  }

  takeCheckpoint({ transfer, tick, root }: Message<'checkpoint'>): void {
    const { connection, timeline } = this;
    this.sound = false;
    connection.transfers.expect(transfer, MAX_SAVE_BYTES, (save) => {
      const before = timeline.sim.snapshot();
      try {
        this.sound = loadCheckpoint(timeline.sim, { tick, root, save });
      } catch {
        // It came from another peer, so anything may be wrong with it; the relay finds another.
      }
      if (this.sound) timeline.restart();
      else timeline.sim.restore(before);
      connection.send({ type: 'restored', transfer, sound: Number(this.sound) });
      if (this.sound) this.listener.restored();
    });
  }

  inquire(scene: Scene, verdict: Message<'desync'>): void {
    const stretch = this.timeline.stretchTo(verdict.compared);
    const conclude = (testimony: Uint8Array): void => {
      if (this.inquiries.delete(conclude)) this.listener.incident(desyncIncident(scene, verdict, stretch, testimony));
    };
    this.sound = false;
    this.inquiries.add(conclude);
    this.connection.transfers.expect(verdict.transfer, MAX_SAVE_BYTES, conclude);
  }

  private give(transfer: number, bytes: Uint8Array = NOTHING): void {
    this.connection.transfers.send(transfer, bytes.length > this.maxBytes ? NOTHING : bytes);
  }
}
