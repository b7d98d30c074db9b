import { serveNodeJobs } from '@drumline/core/node';
import { scenarioGame } from '@drumline/core/scenario';
import { importWorkersGame } from './game-module.js';

serveNodeJobs(scenarioGame(0, { game: await importWorkersGame() }));
