import { quote } from '../../errors/suggest.js';
import { decodeOpening, type Opening } from '../replay/opening.js';
import type { Message } from '../wire/messages.js';
import type { CheckpointDesk } from './checkpoint-desk.js';
import { NO_SEAT, type Peer } from './peer.js';
import { claimOf, type Room } from './room.js';
import type { Sequencer } from './sequencer.js';

/** One who is further behind than this is given a checkpoint. */
const MOST_CAUGHT_UP_TICKS = 450;

/** Lets peers in: checks their build and fingerprint, gives each its seat, and has the first player found the match. */
export class Door {
  private founder: Peer | undefined;
  private opened: boolean = false;
  private firstHelloAt: number | undefined;

  constructor(
    private readonly room: Room,
    private readonly sequencer: Sequencer,
    private readonly desk: CheckpointDesk,
    private readonly changed: () => void,
  ) {}

  /** Takes the start of the match from an opening that is in the journal. */
  adopt({ fingerprint, start }: Opening): void {
    const { room } = this;
    this.opened = true;
    room.fingerprint = fingerprint;
    room.log.start = start.tick;
    room.agree(start.tick, start.root);
    this.desk.keep(start);
  }

  /** For a link that has not yet spoken. */
  knock(peer: Peer, isSpectator: boolean): void {
    const { room } = this;
    const others = [...room.peers].filter((other) => other.seat === peer.seat);
    room.peers.add(peer);
    if (isSpectator) {
      if (others.length < room.limits.maxSpectators) return;
      return room.refuse(peer, { code: 'match-full', message: `The match has its ${others.length} spectators.` });
    }
    if (!room.humans.includes(peer.seat)) {
      return room.refuse(peer, { code: 'seat-invalid', message: `The match has no human's seat ${quote(peer.seat)}.` });
    }
    for (const other of others) if (other.stage === 'greeting') room.part(other);
  }

  greet(peer: Peer, hello: Message<'hello'>): void {
    const { room } = this;
    const { build } = room.setup;
    if (peer.stage !== 'greeting') return;
    peer.hello = hello;
    if (hello.build !== build) {
      const message = `The match needs build ${quote(build)}, and this is build ${quote(hello.build)}.`;
      return room.refuse(peer, { code: 'build-differs', message, build });
    }
    if (!this.fits(peer)) return;
    const older = peer.seat === NO_SEAT ? undefined : room.peerAt(peer.seat);
    // An older link of the same session is half open, or has overtaken this one: either way, that session tries again.
    if (older?.hello?.session === hello.session) room.part(older);
    else if (older) room.refuse(older, { code: 'seat-taken', message: 'The seat has been taken up somewhere else.' });
    peer.stage = 'waiting';
    if (peer.seat !== NO_SEAT) this.firstHelloAt ??= room.clock.now();
    room.emit({ type: 'joined', seat: claimOf(peer) });
    if (room.fingerprint) this.admit(peer);
  }

  update(now: number): void {
    const { room } = this;
    if (this.opened || room.finishing || this.founder?.stage === 'waiting') return;
    const waited = now - (this.firstHelloAt ?? now) >= room.rules.startWaitMs;
    const founder = (waited ? room.humans : room.humans.slice(0, 1)).map((seat) => room.peerAt(seat)).find(Boolean);
    this.founder = founder;
    if (!founder) return;
    const transfer = room.nextTransfer();
    founder.transfers.expect(transfer, room.limits.maxCheckpointBytes, (bytes) => this.found(founder, bytes));
    founder.send({ type: 'wantOpening', transfer });
  }

  private found(founder: Peer, bytes: Uint8Array): void {
    const { room } = this;
    const opening = decodeOpening(bytes);
    const seats = room.setup.seats.length;
    if (opening.players !== seats) {
      const message = `The match has ${seats} seats, and this simulation has ${opening.players} players.`;
      return room.refuse(founder, { code: 'players-differ', message });
    }
    if (room.finishing) return;
    const { tick, root } = opening.start;
    founder.hello = { ...(founder.hello as Message<'hello'>), tick, root };
    this.opened = true;
    room.journal.records.add('opening', bytes);
    room.journal.commit(() => {
      this.adopt(opening);
      for (const peer of room.peers) if (peer.stage === 'waiting' && this.fits(peer)) this.admit(peer);
      this.changed();
    });
  }

  private fits(peer: Peer): boolean {
    const { fingerprint } = this.room;
    if (!fingerprint || peer.hello?.fingerprint === fingerprint.digest) return true;
    const message = "The game, its settings or its level differ from the match's.";
    this.room.refuse(peer, { code: 'fingerprint-differs', message, fingerprint });
    return false;
  }

  private admit(peer: Peer): void {
    const { room } = this;
    const { log, limits, setup } = room;
    const { seat } = peer;
    const { tick, root } = peer.hello as Message<'hello'>;
    const [taken, journalled] =
      seat === NO_SEAT ? [0, 0] : [this.sequencer.takenFrom(seat), log.serials.get(seat) ?? 0];
    peer.send({ type: 'welcome', setup, player: seat, start: log.start, taken, journalled, limits });
    const continues = root === '' && log.isBoundary(tick);
    const sound = continues || room.agreedRoots.get(tick) === root;
    // A finished match has nobody to give a checkpoint, and owes its last turns to one who was in it.
    if ((sound && log.end - tick <= MOST_CAUGHT_UP_TICKS) || (continues && room.finishing)) room.play(peer, tick);
    else this.desk.request(peer, 0, sound ? tick : undefined);
  }
}
