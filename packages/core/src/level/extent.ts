// @kernel
import type { View } from '../kernel/view.js';
import type { Fixed } from '../math/fixed.js';
import type { Entity } from '../state/entity.js';
import type { Columns, ReadonlyColumn } from '../state/inferred-types.js';
import { Footprint } from './footprint.js';
import { Outline } from './outline.js';
import { Transform } from './transform.js';

export type FootprintColumns = Columns<typeof Footprint.fields, ReadonlyColumn>;

/** The radius of the circle round a row's footprint. */
export function outerRadius({ shape, radius, halfSize }: FootprintColumns, row: number): number {
  if (shape[row] === 0) return radius[row];
  return Math.ceil(Math.sqrt(halfSize.x[row] * halfSize.x[row] + halfSize.y[row] * halfSize.y[row])) | 0;
}

/** Lays an entity's footprint, or a point if it has none, over `outline`. Throws if it has no `Transform`. */
export function traceEntity(view: View, entity: Entity, outline: Outline): Outline {
  const transforms = view.table(Transform);
  const place = transforms.rowOf(entity);
  if (place < 0) view.get(entity, Transform);
  const { position, heading } = transforms.columns;
  const footprints = view.table(Footprint);
  const row = footprints.rowOf(entity);
  const { shape, radius, halfSize } = footprints.columns;
  if (row < 0 || shape[row] === 0)
    return outline.setCircle(position.x[place], position.y[place], row < 0 ? 0 : radius[row]);
  return outline.setBox(position.x[place], position.y[place], halfSize.x[row], halfSize.y[row], heading[place]);
}

/** The distance between the edges of two entities' footprints; negative where they overlap. */
export function gapBetween(view: View, a: Entity, b: Entity): Fixed {
  return traceEntity(view, a, new Outline()).gapTo(traceEntity(view, b, new Outline())) as Fixed;
}
