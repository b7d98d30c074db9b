import type { View } from '../../kernel/view.js';
import { Capability } from '../../relations/capabilities.js';
import { relationsOf } from '../../relations/relations.js';
import type { Entity } from '../../state/entity.js';

/** Whether an entity is alive, and the player owns it or its owner has granted the player `ShareControl`. */
export function mayCommand(view: View, player: number, entity: Entity): boolean {
  if (!view.isAlive(entity)) return false;
  const owner = view.ownerOf(entity);
  return owner === player || relationsOf(view).grants(owner, player, Capability.ShareControl);
}
