import { nodeWorkers } from '@drumline/core/node';
import { march } from './march.js';

console.log(JSON.stringify(await march(nodeWorkers(Number(process.argv[2])))));
