// @kernel
import type { Refusal } from '../../kernel/content/command.js';
import type { Context } from '../../kernel/context.js';
import type { View } from '../../kernel/view.js';
import { SCALE } from '../../math/exact.js';
import { Fixed } from '../../math/fixed.js';
import { t } from '../../state/field-types.js';
import type { Value } from '../../state/inferred-types.js';
import { type Amounts, readAmounts } from './amounts.js';
import { balanceOf } from './balance.js';
import { MOST, Resources } from './resource.js';

/** A field that keeps a receipt in a schema. Its initial value refunds nothing. */
export const receiptField = t.struct({
  payer: t.int(),
  paid: t.list(t.struct({ resource: t.ref(Resources), amount: t.long() })),
});

/** Who paid, and exactly what. */
export type Receipt = Value<typeof receiptField>;

/** Why a player cannot pay a price: the first resource, in order of id, that is short. */
export function shortfall(view: View, player: number, price: Amounts): Refusal | undefined {
  for (const [resource, needed] of readAmounts(view.game, price, 'price')) {
    const { available } = balanceOf(view, player, resource);
    if (needed <= available) continue;
    const message = `It needs ${needed} ${resource.id}, and there is ${available}.`;
    return { reason: 'cannot-afford', message, params: { resource: resource.id, needed, available } };
  }
  return undefined;
}

/** Takes the whole price, or nothing. A supply in a price must be free, and is not taken. */
export function spend(context: Context, payer: number, price: Amounts): Receipt | undefined {
  if (shortfall(context, payer, price)) return undefined;
  const stocks = readAmounts(context.game, price, 'price').filter(
    ([{ kind }, amount]) => kind === 'stock' && amount > 0,
  );
  for (const [{ account }, amount] of stocks) context.record(payer, account).stock -= amount;
  return { payer, paid: stocks.map(([{ id }, amount]) => ({ resource: id, amount })) };
}

// Rounded down. Each product is under 2^53, for a safe amount and a share of at most 1.
function shareOf(amount: number, share: Fixed): number {
  const high = Math.floor(amount / SCALE);
  return high * share + Math.floor(((amount - high * SCALE) * share) / SCALE);
}

/** Gives back to whoever paid, even over a cap. A share, from 0 to 1, rounds down. Clear a stored receipt once it is used. */
export function refund(context: Context, { payer, paid }: Receipt, share: Fixed = Fixed.ONE): void {
  for (const { resource, amount } of paid) {
    // An old save may name a resource that is no more.
    if (resource === null) continue;
    const account = context.record(payer, context.game.get(Resources, resource).account);
    account.stock = Math.min(MOST, account.stock + shareOf(amount, Fixed.clamp(share, Fixed.ZERO, Fixed.ONE)));
  }
}
