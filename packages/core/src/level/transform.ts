import { defineComponent } from '../kernel/content/schema.js';
import { t } from '../state/field-types.js';

/** Where an entity is, and which way it faces. */
export const Transform = defineComponent('core.Transform', {
  position: t.vec2(),
  heading: t.angle(),
  /** Its height above the level's zero, not above the ground. */
  elevation: t.fixed(),
});
