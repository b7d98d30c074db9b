import { defineCommand, type Command, type Refusal } from '../kernel/content/command.js';
import { defineComponent } from '../kernel/content/schema.js';
import type { Context } from '../kernel/context.js';
import type { View } from '../kernel/view.js';
import { degrees } from '../math/angle.js';
import { vec2 } from '../math/vec2.js';
import { beginMove, cancelMove, defineMoveListener, moveStatus } from '../movement/index.js';
import type { Entity } from '../state/entity.js';
import { t } from '../state/field-types.js';
import type { Values } from '../state/inferred-types.js';
import type { ScenarioMove, ScenarioStop } from './scenario.js';

const leg = t.struct({ to: t.vec2(), turns: t.flag(), facing: t.angle() });

/** The moves that wait behind a unit's present one. */
const Queued = defineComponent('core.scenario.Queued', { legs: t.list(leg) });

function begin(
  context: Context,
  units: Entity | readonly Entity[],
  { to, turns, facing }: Values<typeof leg.fields>,
): void {
  beginMove(context, units, { to, facing: turns ? facing : undefined, listener: nextLeg });
}

const nextLeg = defineMoveListener({
  id: 'core.scenario.nextLeg',
  ended(context, unit, outcome) {
    const legs = context.find(unit, Queued)?.legs;
    if (!legs) return;
    const next = legs.at(0);
    legs.removeAt(0);
    if (outcome === 'cancelled' || legs.length === 0) context.remove(unit, Queued);
    if (outcome !== 'cancelled') begin(context, unit, next);
  },
});

function notOwned(view: View, { units }: { readonly units: readonly Entity[] }, player: number): Refusal | undefined {
  const foreign = units.some((unit) => view.isAlive(unit) && view.ownerOf(unit) !== player);
  return foreign ? { reason: 'not-owner', message: 'A unit belongs to another player.' } : undefined;
}

const move = defineCommand({
  id: 'Command.Scenario.Move',
  payload: { units: t.list(t.entity()), leg, queue: t.flag() },
  check: notOwned,
  apply(context, { units, leg: next, queue }) {
    const ready: Entity[] = [];
    for (const unit of units) {
      if (!queue || !context.isAlive(unit) || moveStatus(context, unit).state !== 'moving') ready.push(unit);
      else if (context.has(unit, Queued)) context.get(unit, Queued).legs.push(next);
      else context.add(unit, Queued, { legs: [next] });
    }
    begin(context, ready, next);
  },
});

const stop = defineCommand({
  id: 'Command.Scenario.Stop',
  payload: { units: t.list(t.entity()) },
  check: notOwned,
  apply: (context, { units }) => cancelMove(context, units),
});

/** What a game needs in order to obey `commandFor`'s commands. */
export const orderDefinitions = [Queued, nextLeg, move, stop] as const;

/** The command that gives an order to a group's units. */
export function commandFor(view: View, order: ScenarioMove | ScenarioStop, units: readonly Entity[]): Command {
  if ('stop' in order) return stop({ units });
  const { formation = 'blob', facing, queue = false } = order;
  if (formation !== 'blob') view.warn(`The formation "${formation}" is not in this build; units gather as a blob.`);
  return move({
    units,
    queue,
    leg: { to: vec2(...order.move), turns: facing !== undefined, facing: degrees(facing ?? 0) },
  });
}
