/* global postMessage */
import { webWorkers } from '@drumline/core';
import { march } from './march.js';

postMessage(await march(webWorkers(2)).catch(String));
