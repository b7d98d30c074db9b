import { DrumlineError } from '../errors/drumline-error.js';
import { type Entity, formatEntity, NO_ENTITY } from '../state/entity.js';
import type { Command, Rejection } from './content/command.js';
import type { Game } from './content/game.js';
import type { System } from './content/system.js';
import type { Fingerprint } from './fingerprint.js';
import type { StepResult } from './runtime/outbox.js';
import type { View } from './view.js';

/** A copy of all canonical state, for a simulation with the same fingerprint. To keep a state, use a save. */
export interface Snapshot {
  readonly tick: number;
  /** The digest of the simulation's fingerprint. */
  readonly fingerprint: string;
  readonly words: Int32Array;
}

/** One running game. Commands go in; a view and visual events come out. */
export interface Simulation {
  readonly game: Game;
  readonly fingerprint: Fingerprint;
  /** The number of steps made. */
  readonly tick: number;
  readonly view: View;
  /** The worker threads at work, which is 0 where threads are not to be had. */
  readonly workerCount: number;

  /**
   * Queues a command for the step that begins at `tick`: the next, unless given. It never throws for a bad command.
   * One that is malformed is rejected at once, and one that is refused in its turn comes back from `step`.
   */
  submit(player: number, command: Command, tick?: number): Rejection | undefined;
  /** Runs one tick. `afterSystem` may read, hash and snapshot the state as each system leaves it. */
  step(afterSystem?: (system: System) => void): StepResult;
  /** A 128-bit hash of all canonical state, as 32 hex digits. */
  root(): string;
  /** An old snapshot that is given up here lends its memory, which is several times faster. */
  snapshot(reuse?: Snapshot): Snapshot;
  /** All or nothing. It also revives a simulation whose step has failed. */
  restore(snapshot: Snapshot): void;
  /** Back to tick 0, exactly as if newly created; with another seed, if one is given. */
  reset(seed?: number): void;
  /** An independent simulation in the same state, with no workers. */
  fork(): Simulation;
  /** Stops the workers. Nothing but the view can be used afterwards. */
  dispose(): void;
}

/** Game code threw. The state is half changed, so the simulation goes no further until it is restored or reset. */
export class TickError extends DrumlineError {
  constructor(
    readonly system: string,
    /** The null handle if none was being worked on. */
    readonly entity: Entity,
    readonly tick: number,
    task: string | undefined,
    cause: unknown,
  ) {
    const details = [task && `in ${task}`, entity !== NO_ENTITY && `on entity ${formatEntity(entity)}`].filter(Boolean);
    const what = cause instanceof DrumlineError ? cause.problem : String(cause);
    const remedy = cause instanceof DrumlineError ? cause.remedy : 'Mend that code; the cause has its stack.';
    super('tick-failed', `${[system, ...details].join(', ')} failed at tick ${tick}: ${what}`, remedy, { cause });
  }
}
