import type { Angle } from '../../math/angle.js';
import { Vec2 } from '../../math/vec2.js';
import { type Entity, NO_ENTITY } from '../../state/entity.js';
import { t } from '../../state/field-types.js';

export const TARGET_KINDS = ['none', 'entity', 'point', 'facing', 'line'] as const;

/** `facing` is a point with a direction, and `line` runs from `point` to `end`. */
export type TargetKind = (typeof TARGET_KINDS)[number];

/** What an ability is aimed at. The members that its kind does not use are zero. */
export interface Target {
  readonly kind: TargetKind;
  readonly entity: Entity;
  readonly point: Vec2;
  readonly facing: Angle;
  readonly end: Vec2;
}

/** A target as an order gives it. */
export type TargetLike =
  | Entity
  | Vec2
  | { readonly point: Vec2; readonly facing: Angle }
  | { readonly point: Vec2; readonly end: Vec2 }
  | Target;

export const targetField = t.struct({
  kind: t.enum(TARGET_KINDS),
  entity: t.entity(),
  point: t.vec2(),
  facing: t.angle(),
  end: t.vec2(),
});

export const NO_TARGET: Target = Object.freeze({
  kind: 'none',
  entity: NO_ENTITY,
  point: Vec2.ZERO,
  facing: 0 as Angle,
  end: Vec2.ZERO,
});

// Written out, since a spread costs a microsecond and every order passes here several times.
function targetOf(kind: TargetKind, { entity, point, facing, end }: Partial<Target>): Target {
  return {
    kind,
    entity: (kind === 'entity' ? entity : undefined) ?? NO_ENTITY,
    point: (kind === 'entity' ? undefined : point) ?? Vec2.ZERO,
    facing: (kind === 'facing' ? facing : undefined) ?? NO_TARGET.facing,
    end: (kind === 'line' ? end : undefined) ?? Vec2.ZERO,
  };
}

/** A whole target, with nothing in the members that its kind does not use. */
export function toTarget(given: TargetLike | undefined): Target {
  if (given === undefined) return NO_TARGET;
  if (typeof given === 'number') return targetOf('entity', { entity: given });
  if ('x' in given) return targetOf('point', { point: given });
  const kind = 'kind' in given ? given.kind : 'end' in given ? 'line' : 'facing';
  return kind === 'none' ? NO_TARGET : targetOf(kind, given);
}
