import { defineJob, type Job } from '../../kernel/content/job.js';
import { defineSeam, type Seam, type SeamChoice } from '../../kernel/content/seam.js';
import { defineService, type Service } from '../../kernel/content/service.js';
import { Limits } from '../../kernel/kernel-state.js';
import { Navigation } from '../../navigation/service.js';
import { type Crowd, reserveCrowd } from './crowd.js';
import { Pushing } from './pushing.js';
import { Steering } from './steering.js';
import { Walls } from './walls.js';

/** Neighbour work, of which each thread has its own instance. */
export interface CrowdStage {
  /** Reads any body, and writes the results of the ranks from `start` up to `end`, and no others. */
  run(start: number, end: number): void;
}

/** A stage as a job, or null for none. */
export type CrowdJob = Job<Crowd, CrowdStage> | null;

export const SharedCrowd: Service<Crowd> = defineService({
  id: 'core.movement.crowd',
  create(view, memory) {
    const grid = { ...view.service(Navigation).grid, weights: memory.allocate(Uint16Array, 0) };
    return reserveCrowd(view.settings(Limits).maxEntities, grid, (words) => memory.allocate(Int32Array, words));
  },
  // Every tick writes it afresh.
  restored: () => undefined,
});

// Pairs across the border of a chunk are measured twice, so chunks are long.
const GRAIN = 2048;

function crowdJob(id: string, create: (crowd: Crowd) => CrowdStage): Job<Crowd, CrowdStage> {
  return defineJob<Crowd, CrowdStage>({
    id,
    grain: GRAIN,
    bind: (view) => view.service(SharedCrowd),
    scratch: create,
    run: (_crowd, start, end, _params, stage) => stage.run(start, end),
  });
}

/** How units steer round and brake for each other. With the fallback they do neither. */
export const avoidanceSeam: Seam<CrowdJob> = defineSeam<CrowdJob>({
  id: 'core.avoidance',
  standard: 'steering',
  fallback: null,
});

/** How overlapping bodies part. With the fallback they pass through each other; walls hold all the same. */
export const collisionSeam: Seam<CrowdJob> = defineSeam<CrowdJob>({
  id: 'core.collision',
  standard: 'pushing',
  fallback: null,
});

function stageChoice(seam: Seam<CrowdJob>, id: string, create: (crowd: Crowd) => CrowdStage): SeamChoice<CrowdJob> {
  const job = crowdJob(`${seam.id}.${id}`, create);
  return seam.choice(id, job, [job]);
}

/** An avoidance, which writes `steer` and `braking` for the bodies that are `looking`. */
export function defineAvoidance(id: string, create: (crowd: Crowd) => CrowdStage): SeamChoice<CrowdJob> {
  return stageChoice(avoidanceSeam, id, create);
}

/** A collision, which writes `pushX` and `pushY`, and `contact` so that a crowd knows when it has gathered. */
export function defineCollision(id: string, create: (crowd: Crowd) => CrowdStage): SeamChoice<CrowdJob> {
  return stageChoice(collisionSeam, id, create);
}

export const steering = defineAvoidance('steering', (crowd) => new Steering(crowd));
export const pushing = defineCollision('pushing', (crowd) => new Pushing(crowd));
export const wallsJob = crowdJob('core.movement.walls', (crowd) => new Walls(crowd));

/** The jobs that core's worker entries run. */
export const movementJobs = [steering.implementation, pushing.implementation, wallsJob] as readonly Job[];
