// All that the fog declares. What is visible follows from the stamps alone, and is derived.
import { definePlayerRecord, defineSingleton } from '../kernel/content/schema.js';
import { Templates } from '../kernel/content/template.js';
import { Footprint } from '../level/footprint.js';
import { t } from '../state/field-types.js';

/** Viewers and blockers as they were when the fog last looked at them. Places are fog cells, and heights are steps. */
export const FogStamps = defineSingleton('core.FogStamps', {
  /** That of the grid to which the stamps and the explored tiles refer; 0 before the first update. */
  cellSize: t.int(),
  /** By entity slot. `place` is x + 65,536 y, and `player` is -1 where there is no viewer. */
  viewers: t.list(t.struct({ detects: t.int(), eye: t.int(), form: t.int(), place: t.int(), player: t.int(-1) })),
  blockers: t.list(t.struct({ ...Footprint.fields, heading: t.angle(), position: t.vec2(), top: t.int() })),
});

export const FogMemory = definePlayerRecord('core.FogMemory', {
  /** Each tile's rows of bits. A tile that has never been seen is empty, so memory grows with what is explored. */
  explored: t.list(t.list(t.int())),
  /** By player: whether what that player sees is in `explored` already, and only its changes need adding. */
  sources: t.list(t.flag()),
  ghosts: t.list(
    t.struct({
      entity: t.entity(),
      footprint: t.struct({ ...Footprint.fields, heading: t.angle(), position: t.vec2() }),
      look: t.int(),
      owner: t.int(),
      stealth: t.int(),
      template: t.ref(Templates),
    }),
  ),
});
