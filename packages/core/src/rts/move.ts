import { Mover } from '../movement/components.js';
import { cancelMove } from '../movement/orders.js';
import { defineAbility } from '../rules/abilities/define-ability.js';
import { checkPlace, claimPlace, moveInput, planMove } from './move-plan.js';
import { moveTo } from './move-to.js';

/** Goes to a point, in formation if it is told to, or goes up to an entity. Any other right click wins. */
export const move = defineAbility({
  id: 'Ability.Move',
  grantedBy: Mover,
  target: ['point', 'facing', 'line', 'entity'],
  input: moveInput,
  contextPriority: 0,
  check: checkPlace,
  plan: planMove,
  uniform: true,
  steps: {
    start(run) {
      const { context, entity, target, input } = run;
      const pace = input.pace || undefined;
      if (target.kind === 'entity') return run.until(moveTo(target.entity, { pace, range: input.range }), 'arrived');
      const facing = target.kind === 'facing' ? target.facing : undefined;
      const own = claimPlace(context, entity, input);
      run.until(moveTo(target.point, { pace, facing, place: own?.position }), 'arrived');
    },
    arrived(run) {
      if (run.outcome === 'cancelled') return run.cancel();
      // The slot may have come free since, as when two of one order trade places.
      if (run.outcome === 'completed') claimPlace(run.context, run.entity, run.input);
      run.end();
    },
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
