import { DrumlineError } from '../../errors/drumline-error.js';
import { Jobs, MOST_JOB_PARAMS } from '../content/job.js';
import type { Memory } from '../content/service.js';
import type { View } from '../view.js';
import { BoundJob } from './bound-job.js';
import { WorkerPool, type Workers } from './worker-pool.js';

/** Runs a simulation's jobs: on its workers where they know the job, and else in the same chunks on this thread. */
export class JobRunner {
  private readonly jobs: readonly BoundJob[];
  private params: Int32Array = new Int32Array(MOST_JOB_PARAMS);
  private pool: WorkerPool | undefined;

  constructor(
    private readonly view: View,
    memory: Memory,
  ) {
    this.jobs = view.game.entries(Jobs).map((job) => new BoundJob(job, job.bind(view, memory)));
  }

  get workerCount(): number {
    return this.pool?.count ?? 0;
  }

  startWorkers(workers: Workers): Promise<void> {
    this.pool = new WorkerPool(workers, this.jobs);
    this.params = this.pool.board.params;
    return this.pool.start();
  }

  assertWorkersAlive(): void {
    this.pool?.assertAlive();
  }

  stopWorkers(): void {
    this.pool?.stop();
  }

  run(id: string, count: number, params: ArrayLike<number> | undefined): unknown {
    const { game } = this.view;
    const index = game.rankOf(Jobs, game.get(Jobs, id).id) - 1;
    const bound = this.jobs[index];
    if ((count | 0) !== count || count < 0 || (params && params.length > MOST_JOB_PARAMS)) {
      const problem = `The job ${id} was run on ${count} items with ${params?.length ?? 0} parameters.`;
      throw new DrumlineError('job-invalid', problem, `Give a whole count, and up to ${MOST_JOB_PARAMS} integers.`);
    }
    this.params.fill(0);
    if (params) this.params.set(params);
    const chunks = bound.chunksOf(count);
    if (chunks > 1 && this.pool?.canRun(index)) this.pool.run(index, count, chunks);
    else for (let chunk = 0; chunk < chunks; chunk++) bound.runChunk(chunk, count, this.params);
    return bound.data;
  }
}
