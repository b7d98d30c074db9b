import { defineSeam, type Seam } from '../kernel/content/seam.js';
import type { View } from '../kernel/view.js';
import { Capability } from '../relations/capabilities.js';
import { relationsOf } from '../relations/relations.js';

/** Whether one player's idle units let another's moving units push them aside. It must depend on state alone. */
export type GiveWayPolicy = (view: View, idleOwner: number, moverOwner: number) => boolean;

/** Who gives way to whom: by default, a player to those it grants `GiveWay`. With the fallback, units give way only to their own player's. */
export const giveWaySeam: Seam<GiveWayPolicy> = defineSeam<GiveWayPolicy>({
  id: 'core.give-way',
  standard: 'own-side',
  fallback: (_view, idleOwner, moverOwner) => idleOwner === moverOwner,
});

export const ownSide = giveWaySeam.choice('own-side', (view, idleOwner, moverOwner) =>
  relationsOf(view).grants(idleOwner, moverOwner, Capability.GiveWay),
);
