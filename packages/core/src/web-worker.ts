import { coreJobs } from './core-jobs.js';
import { serveWebJobs } from './kernel/workers/web-workers.js';

serveWebJobs(coreJobs);
