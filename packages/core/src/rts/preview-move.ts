import type { Command } from '../kernel/content/command.js';
import type { View } from '../kernel/view.js';
import type { Destination, FormationPlan } from '../movement/formations/plan.js';
import { planFormation } from '../movement/formations/planner.js';
import { formationSeam } from '../movement/formations/shapes.js';
import { enlist } from '../rules/brokers/dispatch.js';
import { expand, type Selection } from '../rules/brokers/expand.js';
import { move } from './move.js';
import { MOST_CARRIED_PLACES, toInputPlace } from './move-plan.js';

export interface MoveRequest extends Destination {
  /** Whose order it would be. Units that this player may not command are left out. */
  readonly player: number;
  /** All go at the speed of the slowest. */
  readonly keepPace?: boolean;
  readonly queue?: boolean;
}

export interface MovePreview extends FormationPlan {
  /** The order to submit. */
  readonly command: Command;
  /** Whether the command carries the places. Above 256 units it does not, and the planner runs again in the tick. */
  readonly carried: boolean;
}

/** Where a selection would stand, and the command that sends it there. It changes nothing. */
export function previewMove(view: View, selection: Selection, request: MoveRequest): MovePreview {
  const { player, point, end, formation, keepPace, queue } = request;
  const { performers } = enlist(view, move, { target: point, queue }, expand(view, selection, move, player));
  const plan = planFormation(view, performers, request);
  const carried = performers.length <= MOST_CARRIED_PLACES && plan.places.length > 0;
  const turns = request.facing !== undefined || end !== undefined || !view.seam(formationSeam, formation).gathers;
  const aimed = turns ? { point: plan.centre, facing: plan.facing } : point;
  const input = carried ? { places: plan.places.map(toInputPlace) } : { formation };
  const target = end && !carried ? { point, end } : aimed;
  return {
    ...plan,
    carried,
    command: move.order(selection, { target, queue, input: keepPace ? { ...input, keepPace } : input }),
  };
}
