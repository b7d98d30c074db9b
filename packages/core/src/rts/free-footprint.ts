// @kernel
import type { Refusal } from '../kernel/content/command.js';
import { Templates } from '../kernel/content/template.js';
import type { View } from '../kernel/view.js';
import { traceEntity } from '../level/extent.js';
import { Footprint } from '../level/footprint.js';
import { Outline } from '../level/outline.js';
import { entitiesWithin } from '../level/spatial-index.js';
import { AgentLayer } from '../level/terrain.js';
import type { Angle } from '../math/angle.js';
import { SCALE } from '../math/exact.js';
import { Fixed } from '../math/fixed.js';
import { Vec2 } from '../math/vec2.js';
import { Body, Mover } from '../movement/components.js';
import { Blocker } from '../navigation/blockers.js';
import { isWall } from '../navigation/ground/grid.js';
import { Navigation } from '../navigation/service.js';
import type { Attempt } from '../rules/abilities/ability.js';
import { type Gate, GateOrder } from '../rules/abilities/gate.js';
import type { Entity } from '../state/entity.js';
import { needsTarget } from './gates.js';

/** Shapes may overlap by this much, so that rounding never refuses two that only touch. */
const GRAZE = SCALE / 128;

/** What ground counts as free. */
export interface FootprintRules {
  /** The `AgentLayer` bits, one of which each cell must admit; ground unless given. */
  readonly layers?: number;
  /** Whether movers are in the way too. Otherwise movement puts them out from under what is placed. */
  readonly movers?: boolean;
}

// `reach` is at most 182 cells and the point is within the level, so every coordinate fits 32 bits.
function meetsWall(view: View, outline: Outline, reach: number, layers: number): boolean {
  const { grid } = view.service(Navigation);
  const cell = new Outline();
  for (let y = Math.floor((outline.y - reach) / SCALE); y * SCALE <= outline.y + reach; y++) {
    for (let x = Math.floor((outline.x - reach) / SCALE); x * SCALE <= outline.x + reach; x++) {
      if (!isWall(grid, layers, 0, x, y)) continue;
      cell.setBox((x + 0.5) * SCALE, (y + 0.5) * SCALE, SCALE / 2, SCALE / 2, 0);
      if (outline.gapTo(cell) < -GRAZE) return true;
    }
  }
  return false;
}

/** Why a template's footprint cannot stand at a place: for a placement preview, and for `freeFootprint`. */
export function checkFootprint(
  view: View,
  template: string,
  { point, facing = 0 as Angle }: { readonly point: Vec2; readonly facing?: Angle },
  { layers = AgentLayer.ground, movers = false }: FootprintRules = {},
): Refusal | undefined {
  const footprint = view.game.template(template).get(Footprint);
  const { grid } = view.service(Navigation);
  if (isWall(grid, layers, 0, point.x >> 16, point.y >> 16)) return { reason: 'footprint-blocked' };
  const outline = new Outline().setCircle(point.x, point.y, footprint?.radius ?? 0);
  const box = footprint?.shape === 'box' ? footprint.halfSize : undefined;
  if (box) outline.setBox(point.x, point.y, box.x, box.y, facing);
  const reach = box ? Vec2.length(box) : (footprint?.radius ?? Fixed.ZERO);
  // The grid learns of a blocker only late in its tick, so two placed in one tick are told apart by their shapes.
  const other = new Outline();
  const isInTheWay = (entity: Entity): boolean =>
    (view.has(entity, Mover) ? movers : view.has(entity, Blocker) || view.has(entity, Body)) &&
    outline.gapTo(traceEntity(view, entity, other)) < -GRAZE;
  const entity = entitiesWithin(view, point, reach, { edges: true }).find(isInTheWay);
  if (entity !== undefined) return { reason: 'footprint-blocked', params: { entity } };
  return meetsWall(view, outline, reach, layers) ? { reason: 'footprint-blocked' } : undefined;
}

/** Refuses a point at which a template, named or taken from the attempt, would overlap a wall or an obstacle. */
export function freeFootprint(
  template: string | ((view: View, attempt: Attempt) => string | null | undefined),
  rules: FootprintRules = {},
): Gate {
  return {
    id: 'core.footprint',
    order: GateOrder.footprint,
    params: { template, ...rules },
    check(view, attempt): Refusal | undefined {
      const id = typeof template === 'string' ? template : template(view, attempt);
      const { target } = attempt;
      if (!id || target.kind === 'none' || target.kind === 'entity') return undefined;
      return checkFootprint(view, id, target, rules);
    },
    validate(ability, game, place, report): void {
      needsTarget('point', 'facing')(ability, game, place, report);
      if (typeof template === 'string') game.checkId(Templates, template, place, report);
    },
  };
}
