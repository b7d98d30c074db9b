import type { Job } from '../content/job.js';

const DEFAULT_GRAIN = 512;

/** A job with its data, on one thread. */
export class BoundJob {
  private readonly grain: number;
  private scratch: unknown;

  constructor(
    readonly job: Job,
    readonly data: unknown,
  ) {
    this.grain = Math.max(1, Math.floor(job.grain ?? DEFAULT_GRAIN));
  }

  chunksOf(count: number): number {
    return Math.ceil(count / this.grain);
  }

  runChunk(chunk: number, count: number, params: Int32Array): void {
    const { job, data, grain } = this;
    this.scratch ??= job.scratch?.(data);
    job.run(data, chunk * grain, Math.min(count, (chunk + 1) * grain), params, this.scratch);
  }
}
