import { defineObserver } from '../../kernel/content/observer.js';
import type { Definition } from '../../kernel/content/registry.js';
import { defineComponent } from '../../kernel/content/schema.js';
import { defineService } from '../../kernel/content/service.js';
import type { Context } from '../../kernel/context.js';
import type { View } from '../../kernel/view.js';
import { Absent } from '../../level/spatial-index.js';
import { Vec2 } from '../../math/vec2.js';
import { type Entity, NO_ENTITY } from '../../state/entity.js';
import { t } from '../../state/field-types.js';
import { type Claim, DestinationProviders } from './plan.js';

/** The slot that a unit holds, from the start of its move until it is sent elsewhere, stops short or dies. */
export const Reservation = defineComponent('core.Reservation', {
  provider: t.ref(DestinationProviders),
  site: t.entity(),
  slot: t.int(),
  position: t.vec2(),
});

/** Holders by site, and then by provider and slot. */
type Ledger = Map<Entity, Map<string, Entity>>;

function keyOf(provider: string | null, slot: number): string {
  return `${slot} ${provider}`;
}

function enter(ledger: Ledger, view: View, unit: Entity): void {
  const { provider, site, slot } = view.get(unit, Reservation);
  ledger.set(site, (ledger.get(site) ?? new Map<string, Entity>()).set(keyOf(provider, slot), unit));
}

const Holders = defineService<Ledger>({
  id: 'core.reservations',
  create: () => new Map(),
  restored(ledger, view) {
    ledger.clear();
    for (const unit of view.query(Reservation)) enter(ledger, view, unit);
  },
});

/** The unit that holds a provider's slot, or the null handle. */
export function holderOf(view: View, provider: string, { site, slot }: Claim): Entity {
  return view.service(Holders).get(site)?.get(keyOf(provider, slot)) ?? NO_ENTITY;
}

/** Takes the slot if it is sound and free, and says whether it did. Either way the unit may go there. */
export function reserve(context: Context, unit: Entity, provider: string, claim: Claim, position: Vec2): boolean {
  const held = holderOf(context, provider, claim) === unit;
  if (held && Vec2.equals(context.get(unit, Reservation).position, position)) return true;
  context.remove(unit, Reservation);
  const standing = claim.site === NO_ENTITY || context.isAlive(claim.site);
  if (!standing || holderOf(context, provider, claim) !== NO_ENTITY) return false;
  if (!context.game.get(DestinationProviders, provider).accepts?.(context, unit, claim, position)) return false;
  context.add(unit, Reservation, { provider, site: claim.site, slot: claim.slot, position });
  return true;
}

/** A unit that sets out for anywhere but its reserved place gives that up. */
export function releaseUnlessBound(context: Context, unit: Entity, place: Vec2 | undefined): void {
  const held = context.find(unit, Reservation);
  if (held && !(place && Vec2.equals(place, held.position))) context.remove(unit, Reservation);
}

export const reservationDefinitions: readonly Definition[] = [
  Reservation,
  Holders,
  defineObserver({
    id: 'core.reservations.holder',
    component: Reservation,
    priority: -900,
    added: (context, unit) => enter(context.service(Holders), context, unit),
    removed(context, unit) {
      const ledger = context.service(Holders);
      const { provider, site, slot } = context.get(unit, Reservation);
      ledger.get(site)?.delete(keyOf(provider, slot));
      if (ledger.get(site)?.size === 0) ledger.delete(site);
    },
  }),
  defineObserver({
    id: 'core.reservations.absent',
    component: Absent,
    added: (context, unit) => context.remove(unit, Reservation),
  }),
  defineObserver({
    id: 'core.reservations.site',
    destroyed(context, site) {
      const holders = context.service(Holders).get(site);
      // Sorted, since the ledger's own order depends on when it was rebuilt.
      for (const unit of holders ? [...holders.values()].sort((a, b) => a - b) : []) context.remove(unit, Reservation);
    },
  }),
];
