import { DrumlineError } from '../errors/drumline-error.js';

/** Room that is reserved once, and the setting that says how much. */
export interface Capacity {
  readonly size: number;
  readonly setting: string;
}

export function outOfRoom(what: string, capacity: Capacity): DrumlineError {
  return new DrumlineError(
    'capacity-exceeded',
    `There is no room for ${what}: the setting ${capacity.setting} is ${capacity.size}.`,
    `Raise ${capacity.setting}.`,
  );
}

/** Reserves zeroed words, in shared memory where there are workers. */
export type Reserve = (words: number) => Int32Array;

export const reservePrivately: Reserve = (words) => new Int32Array(words);
