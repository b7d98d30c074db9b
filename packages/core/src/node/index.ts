export { OutputFile, readInput, writeOutput } from './files.js';
export * from './load-level.js';
export { type NodeWorkerOptions, nodeWorkers, serveNodeJobs } from './workers.js';
