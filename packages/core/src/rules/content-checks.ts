import { quote, suggest } from '../errors/suggest.js';
import type { Game } from '../kernel/content/game.js';
import type { Registry } from '../kernel/content/registry.js';
import type { ContentReport } from '../state/authored.js';
import { type Amounts, checkAmounts } from './economy/amounts.js';

/** About 100 days, which is half of what a timer can reach. */
export const LONGEST_WAIT = 1 << 28;

/** Checks the members of one definition, which may have come from a file. A member that is not given passes. */
export class ContentChecks {
  constructor(
    readonly game: Game,
    readonly place: string,
    readonly report: ContentReport,
  ) {}

  error(name: string, problem: string, remedy: string): void {
    this.report.error(`${this.place}${name && '.'}${name}`, problem, remedy);
  }

  keys(name: string, value: object, known: readonly string[]): void {
    for (const key of Object.keys(value)) {
      if (!known.includes(key)) this.error(name, `has the key ${quote(key)}`, suggest(key, known));
    }
  }

  count(name: string, value: unknown, most: number = LONGEST_WAIT): void {
    if (value === undefined || (Number.isInteger(value) && (value as number) >= 1 && (value as number) <= most)) return;
    this.error(name, `is ${quote(value)}`, `Give a whole number from 1 to ${most}.`);
  }

  option(name: string, value: unknown, options: readonly (string | boolean)[]): void {
    if (value === undefined || options.includes(value as string)) return;
    this.error(name, `is ${quote(value)}`, suggest(typeof value === 'string' ? value : '', options.map(String)));
  }

  id(name: string, value: unknown, registry: Registry): boolean {
    return value !== undefined && this.game.checkId(registry, value as string, `${this.place}.${name}`, this.report);
  }

  /** The items of a list; none if it is not one. */
  list(name: string, value: unknown): readonly unknown[] {
    if (Array.isArray(value)) return value;
    if (value !== undefined) this.error(name, `is ${quote(value)}`, 'Write a list.');
    return [];
  }

  ids(name: string, value: unknown, registry: Registry): void {
    for (const id of this.list(name, value)) this.id(name, id ?? null, registry);
  }

  amounts(name: string, value: Amounts | undefined, use: 'price' | 'income'): void {
    if (value !== undefined) checkAmounts(this.game, value, `${this.place}.${name}`, this.report, use);
  }
}
