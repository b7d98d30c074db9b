import { DrumlineError } from '../../errors/drumline-error.js';
import { quote } from '../../errors/suggest.js';
import type { Game } from '../../kernel/content/game.js';
import type { ContentReport } from '../../state/authored.js';
import { isRecord } from '../../state/json.js';
import { compareIds } from '../../state/names.js';
import { isAmount, type Resource, Resources } from './resource.js';

/** Whole numbers by the id of a resource, as in `{ Gold: 50, Wood: 10 }`. */
export type Amounts = Readonly<Record<string, number>>;

/** For a registry's `validate`. Income takes no supply, since entities provide that. */
export function checkAmounts(
  game: Game,
  amounts: Amounts,
  place: string,
  report: ContentReport,
  use: 'price' | 'income' = 'price',
): void {
  if (!isRecord(amounts)) return report.error(place, `is ${quote(amounts)}`, 'Write amounts as { Gold: 50 }.');
  for (const [id, amount] of Object.entries(amounts)) {
    if (!game.checkId(Resources, id, place, report)) continue;
    if (!isAmount(amount)) report.error(`${place}.${id}`, `is ${quote(amount)}`, 'Give a whole number, 0 or more.');
    if (use === 'income' && game.get(Resources, id).kind === 'supply') {
      report.error(`${place}.${id}`, 'is a supply', 'Let an entity provide it, or an effect modify its cap.');
    }
  }
}

/** In order of id. It throws if any entry is wrong, so a caller applies all or none. */
export function readAmounts(game: Game, amounts: Amounts, use: 'price' | 'income'): [Resource, number][] {
  const error = (place: string, problem: string, remedy: string): never => {
    throw new DrumlineError('amount-invalid', `The ${place} ${problem}.`, remedy);
  };
  checkAmounts(game, amounts, use, { error, warn: () => undefined }, use);
  return Object.keys(amounts)
    .sort(compareIds)
    .map((id) => [game.get(Resources, id), amounts[id]]);
}
