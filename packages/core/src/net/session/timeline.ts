import type { StepResult } from '../../kernel/runtime/outbox.js';
import type { Simulation, Snapshot } from '../../kernel/simulation.js';
import type { Stretch } from '../desync/retelling.js';
import { ByteWriter } from '../wire/bytes.js';
import { type CommandTable, commandTableOf, submitTurn } from '../wire/commands.js';
import type { Message } from '../wire/messages.js';
import { addToTrail, TRAIL_BYTES } from '../wire/trail.js';
import { type Turn, turnIndexAt } from '../wire/turn.js';

/** A verdict, or a request for a checkpoint, comes within a few comparisons. */
const KEPT_SNAPSHOTS = 6;

/** The confirmed simulation, the turns that lie before it, and its recent past. */
export class Timeline {
  readonly table: CommandTable;
  /** Where the turns that have arrived end. */
  end: number;
  /** From the oldest snapshot on. */
  turns: Turn[] = [];
  private snapshots: Snapshot[] = [];
  private trail: ByteWriter = new ByteWriter();
  private schedule: { start: number; interval: number; traced: boolean } = { start: 0, interval: 1, traced: false };

  constructor(
    readonly sim: Simulation,
    private readonly stepSim: () => StepResult,
    private readonly report: (roots: Message<'roots'>) => void,
  ) {
    this.table = commandTableOf(sim.game);
    this.end = sim.tick;
  }

  compareRoots(start: number, interval: number, traced: boolean): void {
    this.schedule = { start, interval, traced };
    if (this.snapshots.length === 0) this.restart();
  }

  /** Forgets all but the state as it stands. */
  restart(): void {
    this.end = this.sim.tick;
    this.turns = [];
    this.snapshots = [this.sim.snapshot()];
    this.trail = new ByteWriter();
  }

  /** Returns false for any turn but the next. */
  add(turn: Turn): boolean {
    if (turn.tick !== this.end) return false;
    this.turns.push(turn);
    this.end += turn.ticks;
    return true;
  }

  turnAt(tick: number): Turn | undefined {
    return this.turns[turnIndexAt(this.turns, tick)];
  }

  step(): StepResult {
    const { sim, schedule } = this;
    submitTurn(sim, this.table, this.turnAt(sim.tick) as Turn);
    const result = this.stepSim();
    const compared = (sim.tick - schedule.start) % schedule.interval === 0;
    const root = compared || schedule.traced ? sim.root() : '';
    if (schedule.traced) addToTrail(this.trail, root);
    if (compared) this.compare(root);
    return result;
  }

  /** Its memory is used again later, so it must not be kept. */
  snapshotAt(tick: number): Snapshot | undefined {
    return this.snapshots.find((snapshot) => snapshot.tick === tick);
  }

  /** A copy of what led up to a comparison, if that is still known. */
  stretchTo(compared: number): Stretch | undefined {
    const last = this.snapshotAt(compared);
    const first = this.snapshotAt(compared - this.schedule.interval);
    const copy = (snapshot: Snapshot): Snapshot => ({ ...snapshot, words: snapshot.words.slice() });
    return first && last && { first: copy(first), last: copy(last), turns: this.turnsIn(first.tick, compared) };
  }

  /** The latest snapshot, and the turns from it to that of a tick. */
  leadUpTo(tick: number): Omit<Stretch, 'last'> {
    const first = this.snapshots[this.snapshots.length - 1];
    return { first, turns: this.turnsIn(first.tick, tick + 1) };
  }

  private turnsIn(from: number, until: number): Turn[] {
    return this.turns.filter(({ tick }) => tick >= from && tick < until);
  }

  private compare(root: string): void {
    const { sim, snapshots, trail, schedule } = this;
    snapshots.push(sim.snapshot(snapshots.length < KEPT_SNAPSHOTS ? undefined : snapshots.shift()));
    this.turns.splice(0, turnIndexAt(this.turns, snapshots[0].tick));
    const whole = trail.length === schedule.interval * TRAIL_BYTES;
    this.trail = new ByteWriter();
    this.report({ type: 'roots', tick: sim.tick, root, trail: trail.view(0, whole ? trail.length : 0) });
  }
}
