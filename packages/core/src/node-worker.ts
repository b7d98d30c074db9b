import { coreJobs } from './core-jobs.js';
import { serveNodeJobs } from './node/workers.js';

serveNodeJobs(coreJobs);
