import type { AddCommand } from '../features.js';
import { addPathCommand } from './path.js';

/** Core's commands, in the order that --help lists them. */
export const commands: readonly AddCommand[] = [addPathCommand];
