import { stanceBetween } from '../../relations/stance.js';
import { defineMatchRule, type MatchRule } from './match-rule.js';
import { allPlayers, isEliminated, playersLeft } from './state.js';

/** Once somebody has been eliminated, those who are left win together as soon as all of them are mutual allies. */
export const lastSideStanding: MatchRule = defineMatchRule({
  id: 'core.last-side-standing',
  winners(view) {
    const left = playersLeft(view);
    const united = left.every((a) => left.every((b) => stanceBetween(view, a, b) === 'friendly'));
    return united && allPlayers(view).some((player) => isEliminated(view, player)) ? left : undefined;
  },
});

/** A player is defeated on owning nothing that has this tag. */
export function defeatWithout(tag: string): MatchRule {
  return defineMatchRule({
    id: `core.defeat-without/${tag}`,
    tags: [tag],
    isDefeated: (view, player) =>
      !view.entities().some((each) => view.ownerOf(each) === player && view.tags.has(each, tag)),
  });
}
