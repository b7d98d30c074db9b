import { diffSnapshots } from '../../kernel/diagnose.js';
import type { StepResult } from '../../kernel/runtime/outbox.js';
import { type Simulation, type Snapshot, TickError } from '../../kernel/simulation.js';
import { SyncError } from './sync-error.js';

/** A twin that lived for ever would gather the same hidden state as the original. */
const TWIN_TICKS = 30;

/**
 * Gives a function to call in place of `sim.step()`. It runs each tick again from a snapshot, in a twin with cold
 * caches, and throws a `SyncError` that names the first system whose result differs. For development: it is slow.
 */
export function createSyncTest(sim: Simulation): () => StepResult {
  let twin: Simulation | undefined;
  let before: Snapshot | undefined;
  let steps = 0;
  const afterSystems: Snapshot[] = [];

  function repeat(copy: Simulation, roots: readonly string[]): void {
    const { tick } = copy;
    let found: SyncError | undefined;
    let index = 0;
    try {
      copy.step(({ id }) => {
        if (!found && copy.root() !== roots[index]) {
          found = new SyncError(id, tick, diffSnapshots(copy, afterSystems[index], copy.snapshot()));
        }
        index++;
      });
    } catch (cause) {
      if (!(cause instanceof TickError)) throw cause;
      found ??= new SyncError(cause.system, tick, [], { cause });
    }
    if (found) throw found;
  }

  return () => {
    if (!twin || steps++ % TWIN_TICKS === 0) {
      twin?.dispose();
      twin = sim.fork();
    }
    before = sim.snapshot(before);
    const roots: string[] = [];
    const result = sim.step(() => {
      afterSystems[roots.length] = sim.snapshot(afterSystems[roots.length]);
      roots.push(sim.root());
    });
    twin.restore(before);
    repeat(twin, roots);
    return result;
  };
}
