import type { Command } from '../kernel/content/command.js';
import type { View } from '../kernel/view.js';
import { degrees } from '../math/angle.js';
import { vec2 } from '../math/vec2.js';
import { formationSeam } from '../movement/formations/shapes.js';
import { move, stop } from '../rts/move.js';
import type { Entity } from '../state/entity.js';
import type { ScenarioMove, ScenarioStop } from './scenario.js';

/** The command that gives an order to a group's units: the one that a player's click would. */
export function commandFor(view: View, order: ScenarioMove | ScenarioStop, units: readonly Entity[]): Command {
  if ('stop' in order) return stop.order(units);
  const { formation = 'blob', facing, queue } = order;
  const point = vec2(...order.move);
  const target = facing === undefined ? point : { point, facing: degrees(facing) };
  const standard = formation === view.game.choiceOf(formationSeam);
  return move.order(units, { queue, target, input: standard ? undefined : { formation } });
}
