import type { Dissent } from './ballots.js';
import type { CheckpointDesk } from './checkpoint-desk.js';
import { NO_SEAT, type Peer } from './peer.js';
import { claimOf, type Room } from './room.js';

/** Testifying stalls a peer that has done no wrong, so a match asks for it only so often. */
const MOST_INQUESTS = 8;
const MOST_RESTORES = 5;
const TESTIMONY_SILENCES = 3;
const NO_TESTIMONY = new Uint8Array(0);

interface Inquest {
  readonly peer: Peer;
  readonly witness: Peer;
  readonly transfer: number;
  readonly until: number;
}

/** Tells a peer that it has diverged, brings it a witness's account of that tick, and has it restored. */
export class Inquests {
  private readonly open: Set<Inquest> = new Set();
  private held: number = 0;
  /** By seat; for a spectator, by link. */
  private readonly restores: Map<number | Peer, number> = new Map();

  constructor(
    private readonly room: Room,
    private readonly desk: CheckpointDesk,
  ) {}

  get busy(): boolean {
    return this.open.size > 0;
  }

  begin({ peer, tick, compared, backers }: Dissent): void {
    const { room } = this;
    if (peer.stage !== 'playing') return;
    room.emit({ type: 'desync', tick, seats: [claimOf(peer)] });
    const key = peer.seat === NO_SEAT ? peer : peer.seat;
    const restores = this.restores.get(key) ?? 0;
    this.restores.set(key, restores + 1);
    if (restores >= MOST_RESTORES) {
      const message = `This peer has diverged ${restores + 1} times, the last at tick ${tick}.`;
      return room.refuse(peer, { code: 'desync-repeated', message });
    }
    const witnesses = this.held < MOST_INQUESTS ? backers.map((seat) => room.peerAt(seat)) : [];
    const witness = witnesses.find((other) => other?.stage === 'playing' && other !== peer);
    const transfer = room.nextTransfer();
    peer.send({ type: 'desync', transfer, tick, compared, witness: witness?.seat ?? NO_SEAT });
    if (witness) {
      const inquest = { peer, witness, transfer, until: room.clock.now() + TESTIMONY_SILENCES * room.limits.silenceMs };
      this.held++;
      this.open.add(inquest);
      witness.transfers.expect(transfer, room.limits.maxCheckpointBytes, (bytes) => this.close(inquest, bytes));
      witness.send({ type: 'wantTestimony', transfer, tick, compared });
    } else {
      peer.transfers.send(transfer, NO_TESTIMONY);
    }
    this.desk.request(peer, compared);
  }

  update(now: number): void {
    for (const inquest of this.open) {
      if (inquest.witness.stage === 'gone' || now > inquest.until) this.close(inquest, NO_TESTIMONY);
    }
  }

  private close(inquest: Inquest, testimony: Uint8Array): void {
    this.open.delete(inquest);
    inquest.witness.transfers.forget(inquest.transfer);
    inquest.peer.transfers.send(inquest.transfer, testimony);
  }
}
