import { DrumlineError, quote } from '@drumline/core';

export interface Bounds {
  readonly min: number;
  readonly max: number;
}

export function isWithin(value: unknown, { min, max }: Bounds): value is number {
  return Number.isInteger(value) && (value as number) >= min && (value as number) <= max;
}

export function boundsRemedy({ min, max }: Bounds): string {
  return `Give a whole number from ${min} to ${max}.`;
}

/** Throws `atb-<noun>-invalid` for a value that is given and out of bounds. */
export function requireWithin(noun: string, value: unknown, bounds: Bounds): void {
  if (value === undefined || isWithin(value, bounds)) return;
  throw new DrumlineError(`atb-${noun}-invalid`, `The ${noun} cannot be ${quote(value)}.`, boundsRemedy(bounds));
}
