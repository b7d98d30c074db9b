import { defineSettings } from '../kernel/content/settings.js';
import type { View } from '../kernel/view.js';
import { t } from '../state/field-types.js';

/** The standard capabilities, which A grants to B. A game's own is any other tag under `Capability`. */
export const Capability = {
  /** A counts B as its ally. Mutual allies are friendly, and can win together. */
  Ally: 'Capability.Ally',
  /** A's idle units step aside for B's. */
  GiveWay: 'Capability.GiveWay',
  /** B may give orders to A's entities. */
  ShareControl: 'Capability.ShareControl',
  /** B may use A's vision. */
  ShareVision: 'Capability.ShareVision',
} as const;

/** The kinds of source that the framework uses. A game's own is any other tag. */
export const GrantSource = {
  /** A player's own command; the id is that player. */
  Player: 'Source.Player',
  /** The start of the match; the id is the team. */
  Team: 'Source.Team',
} as const;

/** Who grants what with no rule of the game's. */
export const RelationSettings = defineSettings('core.relations', {
  /** Each entry replaces a standard capability's terms, or gives those of a game's own. */
  capabilities: t.list(t.struct({ tag: t.tag(), team: t.flag(), negotiable: t.flag() })),
  /** While this is on, a player's command cannot take back what its team was given at the start. */
  lockedTeams: t.flag(true),
});

export interface Terms {
  /** Team mates grant it to each other at the start. */
  readonly team: boolean;
  /** A player may grant and withdraw it by command. */
  readonly negotiable: boolean;
}

export function termsOf(view: View, capability: string): Terms {
  const stated = view.settings(RelationSettings).capabilities.filter(({ tag }) => tag === capability);
  const standard = Object.values<string>(Capability).includes(capability);
  return stated.pop() ?? { team: standard && capability !== Capability.ShareControl, negotiable: standard };
}
