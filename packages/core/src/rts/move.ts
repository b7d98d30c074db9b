import { Mover } from '../movement/components.js';
import { cancelMove } from '../movement/orders.js';
import { defineAbility } from '../rules/abilities/define-ability.js';
import { t } from '../state/field-types.js';
import { moveTo } from './move-to.js';

/** Goes to a point, turning at the end if it is given a facing, or goes up to an entity. Any other right click wins. */
export const move = defineAbility({
  id: 'Ability.Move',
  grantedBy: Mover,
  target: ['point', 'facing', 'entity'],
  input: {
    /** Whether the unit is to end exactly on `place`, and not anywhere in the crowd. */
    placed: t.flag(),
    place: t.vec2(),
    /** A speed limit; 0 for none. */
    pace: t.fixed(0, { min: 0 }),
    /** How near to an entity's edge is near enough. */
    range: t.fixed(0.5, { min: 0, max: 8192 }),
  },
  contextPriority: 0,
  steps: {
    start(run) {
      const { target, input } = run;
      const pace = input.pace || undefined;
      if (target.kind === 'entity') return run.until(moveTo(target.entity, { pace, range: input.range }), 'arrived');
      const facing = target.kind === 'facing' ? target.facing : undefined;
      run.until(moveTo(target.point, { pace, facing, place: input.placed ? input.place : undefined }), 'arrived');
    },
    arrived: (run) => (run.outcome === 'cancelled' ? run.cancel() : run.end()),
  },
});

/** Does nothing, and so replaces the primary ability and the queue. It also halts a move that no ability began. */
export const stop = defineAbility({
  id: 'Ability.Stop',
  grantedBy: Mover,
  steps: {
    start(run) {
      cancelMove(run.context, run.entity);
      run.end();
    },
  },
});
