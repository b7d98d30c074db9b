import { DrumlineError } from '../errors/drumline-error.js';
import type { Arena } from './arena.js';
import type { FieldType } from './field-types.js';

/** Why a value does not fit its field. `path` leads from the value to the culprit, as in `.orders[2].goal`. */
export interface Misfit {
  readonly path: string;
  readonly problem: string;
  readonly remedy: string;
}

/**
 * Moves values of one field type in and out of 32-bit words. Word `n` of a value is `data[at + n * stride]`: in a
 * table the stride is a column's length, and in a list it is 1.
 */
export interface Codec {
  readonly type: FieldType;
  /** The words of the initial value. */
  readonly initial: readonly number[];
  readonly holdsLists: boolean;
  check(value: unknown): Misfit | undefined;
  /** A checked patch as a whole value, with sorted keys, which shares nothing with the patch. */
  complete(patch: unknown): unknown;
  read(lists: Int32Array, data: Int32Array, at: number, stride: number): unknown;
  /** Stores a checked patch. */
  write(arena: Arena, data: Int32Array, at: number, stride: number, patch: unknown): void;
  /** Gives the value's lists back to the arena. */
  release(arena: Arena, data: Int32Array, at: number, stride: number): void;
}

export function misfit(problem: string, remedy: string): Misfit {
  return { path: '', problem, remedy };
}

export function within(step: string, inner: Misfit): Misfit {
  return { ...inner, path: step + inner.path };
}

export function misfitError(place: string, found: Misfit): DrumlineError {
  return new DrumlineError('value-invalid', `${place}${found.path} ${found.problem}.`, found.remedy);
}
