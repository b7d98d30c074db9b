import { serveNodeJobs } from '@drumline/core/node';
import { squares } from './jobs.fixture.js';

serveNodeJobs([squares]);
