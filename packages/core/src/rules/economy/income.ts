import type { Context } from '../../kernel/context.js';
import { type Amounts, readAmounts } from './amounts.js';
import { balanceOf } from './balance.js';

/** Adds to a player's stocks, each as far as its cap, and gives what was added. One bad entry throws before any is applied. */
export function grantIncome(context: Context, player: number, income: Amounts): Amounts {
  const granted = readAmounts(context.game, income, 'income').map(([resource, offered]): [string, number] => {
    const { amount, cap } = balanceOf(context, player, resource);
    const taken = Math.min(offered, Math.max(0, cap - amount));
    context.record(player, resource.account).stock = amount + taken;
    return [resource.id, taken];
  });
  return Object.fromEntries(granted);
}
