import { Mover } from '../movement/components.js';
import { reserve } from '../movement/formations/reservations.js';
import { cancelMove } from '../movement/orders.js';
import { defineAbility } from '../rules/abilities/define-ability.js';
import { checkPlace, moveInput, planMove } from './move-plan.js';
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
      const own = input.places.length > 0 ? input.places.find(({ unit }) => unit === entity) : undefined;
      if (own && own.provider !== null) reserve(context, entity, own.provider, own, own.position);
      run.until(moveTo(target.point, { pace, facing, place: own?.position }), 'arrived');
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
