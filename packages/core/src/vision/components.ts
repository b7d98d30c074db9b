import { defineComponent } from '../kernel/content/schema.js';
import { defineSettings } from '../kernel/content/settings.js';
import { t } from '../state/field-types.js';
import { SIGHT_SHAPES } from './forms.js';
import { sightLayer } from './sight-layer.js';

/** How many layers of stealth there are. Sets of them are bit masks. */
export const STEALTH_LAYERS = 8;

const ALL_LAYERS = (1 << STEALTH_LAYERS) - 1;

/** Lets its owner see round an entity. A rectangle and a cone turn with its heading. */
export const Sight = defineComponent('core.Sight', {
  shape: t.enum(SIGHT_SHAPES),
  /** The radius of a circle or a cone, or half the length of a rectangle. */
  range: t.fixed(10),
  /** Of a rectangle. */
  halfWidth: t.fixed(5),
  /** The whole opening of a cone. */
  arc: t.angle(90),
  /** Above its elevation. It sees over whatever is no higher than its eye. */
  eyeHeight: t.fixed(1.5),
  /** The layers of stealth that it sees through, as bits. */
  detects: t.int(0, { min: 0, max: ALL_LAYERS }),
});

/** Makes an entity's footprint block sight, up to `height` above its elevation. */
export const SightBlocker = defineComponent('core.SightBlocker', { height: t.fixed(4) });

/** Hides an entity from all viewers but those that detect one of its layers. With no layers it hides nothing. */
export const Stealth = defineComponent('core.Stealth', { layers: t.int(1, { min: 0, max: ALL_LAYERS }) });

/** Leaves a ghost where a player last saw the entity. The ghost keeps `look`, such as a stage of building or damage. */
export const Remembered = defineComponent('core.Remembered', { look: t.int() });

/** The fog's resolution and pace. */
export const VisionSettings = defineSettings('core.vision', {
  /** Level cells along the side of one fog cell. */
  cellSize: t.int(sightLayer.defaults.cellSize, { min: 1, max: 64 }),
  /** Each viewer is looked at once in this many ticks. */
  staggerTicks: t.int(4, { min: 1, max: 32 }),
  /** How far the level's walls rise above their ground. */
  wallHeight: t.fixed(sightLayer.defaults.wallHeight, { min: 0, max: 2047 }),
});
