import { InvalidArgumentError } from 'commander';

/** A parser for an option whose value is a whole number from 0 to `most`. */
export function wholeNumber(most: number): (text: string) => number {
  return (text: string): number => {
    if (/^\d+$/.test(text) && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from 0 to ${most}.`);
  };
}
