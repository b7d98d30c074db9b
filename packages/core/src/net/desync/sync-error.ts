import { DrumlineError } from '../../errors/drumline-error.js';
import type { Difference } from '../../state/diff.js';
import { formatDifferences } from './report.js';

/** A sync test ran one step twice from one state, and got two results. */
export class SyncError extends DrumlineError {
  constructor(
    /** The first after which the two runs differ. */
    readonly system: string,
    /** The tick at which the step began. */
    readonly tick: number,
    /** The first run is on the left. There are none if only the second run threw. */
    readonly differences: readonly Difference[],
    options?: ErrorOptions,
  ) {
    const problem = `The system ${system} gave two results from one state, in the step from tick ${tick}.`;
    super(
      'sync-test-failed',
      [problem, ...formatDifferences(differences, differences.length)].join('\n'),
      'It reads something that no schema declares, such as a module variable, the time or a cache. Put that in state.',
      options,
    );
  }
}
