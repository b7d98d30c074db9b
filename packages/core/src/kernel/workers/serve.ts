import type { Game } from '../content/game.js';
import { type Job, Jobs } from '../content/job.js';
import { BoundJob } from './bound-job.js';
import { JobBoard } from './job-board.js';

/** The one message that a worker gets: the board, and each job's id and data in the order of its index. */
export interface Briefing {
  readonly board: Int32Array;
  readonly jobs: readonly (readonly [id: string, data: unknown])[];
}

/** A game, or just some jobs. */
export type JobSource = Game | readonly Job[];

/** Answers with the ids of the jobs that this worker knows, then works until the board is closed. */
export function serve(source: JobSource, briefing: Briefing, reply: (known: string[]) => void): void {
  const offered = 'plugins' in source ? source.entries(Jobs) : source;
  const board = new JobBoard(briefing.board);
  const jobs = briefing.jobs.map(([id, data]) => {
    const job = offered.find((each) => each.id === id);
    return job && new BoundJob(job, data);
  });
  reply(offered.map(({ id }) => id));
  while (board.awaitWork()) board.work(jobs);
}
