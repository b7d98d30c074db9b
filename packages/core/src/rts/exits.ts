// @kernel
import type { View } from '../kernel/view.js';
import { outerRadius, traceEntity } from '../level/extent.js';
import { Footprint } from '../level/footprint.js';
import { Outline } from '../level/outline.js';
import { entitiesWithin } from '../level/spatial-index.js';
import { Transform } from '../level/transform.js';
import { Fixed } from '../math/fixed.js';
import type { Vec2 } from '../math/vec2.js';
import { Body, Mover } from '../movement/components.js';
import { agentProfile } from '../navigation/profile.js';
import { Navigation } from '../navigation/service.js';
import type { Entity } from '../state/entity.js';
import type { Values } from '../state/inferred-types.js';

/** What is to come out: from a template, or copied from an entity. */
export interface Leaver {
  readonly footprint: Values<typeof Footprint.fields> | undefined;
  readonly mover: Pick<Values<typeof Mover.fields>, 'travelsOn' | 'forbidden'> | undefined;
}

/** The default first: down the map. */
const SIDES = [
  [0, 1],
  [1, 0],
  [-1, 0],
  [0, -1],
  [1, 1],
  [-1, 1],
  [1, -1],
  [-1, -1],
];
const LEAST_SPACING = Fixed.ONE / 4;
const WIDEST_AGENT = 16 * Fixed.ONE;

/** The radius of the circle round a footprint; 0 for none. */
export function radiusOf(footprint: Leaver['footprint']): Fixed {
  if (!footprint) return Fixed.ZERO;
  const { shape, radius, halfSize } = footprint;
  return outerRadius(
    { shape: [shape === 'box' ? 1 : 0], radius: [radius], halfSize: { x: [halfSize.x], y: [halfSize.y] } },
    0,
  ) as Fixed;
}

export function leaverOf(view: View, entity: Entity): Leaver {
  const footprint = view.has(entity, Footprint) ? view.copy(entity, Footprint) : undefined;
  return { footprint, mover: view.find(entity, Mover) };
}

/**
 * Free ground within `range` of an entity's edge, on the side toward a point if there is room there. A side from
 * which the leaver would have to cross a wall comes after all the others.
 */
export function findExit(view: View, from: Entity, leaver: Leaver, range: Fixed, toward?: Vec2): Vec2 | undefined {
  const { position } = view.get(from, Transform);
  if (!leaver.footprint) return position;
  const radius = Math.min(WIDEST_AGENT, radiusOf(leaver.footprint)) as Fixed;
  const { travelsOn, forbidden } = leaver.mover ?? {};
  const profile = agentProfile(radius, { layers: travelsOn, forbidden });
  const navigation = view.service(Navigation);
  const outline = traceEntity(view, from, new Outline());
  const gapAt = ({ x, y }: Vec2): number => new Outline().setCircle(x, y, radius).gapTo(outline);
  const beyond = radiusOf(leaverOf(view, from).footprint) + radius;

  // Where the leaver touches the outline on that side.
  function doorAt([dx, dy]: readonly number[]): Vec2 | undefined {
    const length = Math.sqrt(dx * dx + dy * dy);
    if (length === 0) return undefined;
    const along = (distance: number): Vec2 => ({
      x: Fixed.fromRaw(position.x + (dx / length) * distance),
      y: Fixed.fromRaw(position.y + (dy / length) * distance),
    });
    return navigation.nearestFree(profile, along(beyond - Math.max(0, gapAt(along(beyond)))));
  }

  const isBody = (entity: Entity): boolean => view.has(entity, Mover) || view.has(entity, Body);
  // A spot out of range ends the search, so a crowd round the door costs no more than the range holds.
  const accept = (x: Fixed, y: Fixed): boolean =>
    gapAt({ x, y }) > range || !entitiesWithin(view, { x, y }, radius, { edges: true }).some(isBody);
  const spacing = Math.max(LEAST_SPACING, Math.round(2.25 * radius)) as Fixed;
  const placeBy = (door: Vec2): Vec2 | undefined =>
    navigation.places(profile, door, { count: 1, spacing, accept }).find((place) => gapAt(place) <= range);

  const cutOff: Vec2[] = [];
  for (const side of toward ? [[toward.x - position.x, toward.y - position.y], ...SIDES] : SIDES) {
    const door = doorAt(side);
    if (!door || gapAt(door) > range) continue;
    if (gapAt(door) >= Fixed.ONE) {
      cutOff.push(door);
      continue;
    }
    const place = placeBy(door);
    if (place) return place;
  }
  return cutOff.reduce<Vec2 | undefined>((place, door) => place ?? placeBy(door), undefined);
}
