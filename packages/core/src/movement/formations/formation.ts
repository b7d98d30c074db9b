import type { Fixed } from '../../math/fixed.js';
import type { Vec2 } from '../../math/vec2.js';

/** A shape for a group to stand in. It knows nothing of terrain, nor of who goes where. */
export interface Formation {
  /** Ordered to a bare point with no preview, units just gather round it, which costs nothing to plan. */
  readonly gathers?: boolean;
  /**
   * A centre for each disc, with +x to the front and +y to the right; the planner centres and turns them. `radii`
   * ascend, and include the gaps. `frontage` is the length of the player's drag, if there was one.
   */
  arrange(radii: readonly Fixed[], frontage: Fixed | undefined): Vec2[];
}
