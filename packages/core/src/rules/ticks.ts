import { quote } from '../errors/suggest.js';
import type { ContentReport } from '../state/authored.js';

/** About 100 days, which is half of what a timer can reach. */
export const LONGEST_WAIT = 1 << 28;

/** Reports a count, such as of ticks, that is given and is not a whole number from 1 up. */
export function checkCount(value: unknown, place: string, report: ContentReport, most: number = LONGEST_WAIT): void {
  if (value === undefined || (Number.isInteger(value) && (value as number) >= 1 && (value as number) <= most)) return;
  report.error(place, `is ${quote(value)}`, `Give a whole number from 1 to ${most}.`);
}
