import { InvalidArgumentError, Option } from 'commander';

const MOST_WORKERS = 64;

/** A parser for an option whose value is a whole number from 0 to `most`. */
export function wholeNumber(most: number): (text: string) => number {
  return (text: string): number => {
    if (/^\d+$/.test(text) && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from 0 to ${most}.`);
  };
}

export function workersOption(): Option {
  return new Option('--workers <n>', 'threads beside the main one').argParser(wholeNumber(MOST_WORKERS)).default(0);
}
