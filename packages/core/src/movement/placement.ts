// @kernel
import { DrumlineError } from '../errors/drumline-error.js';
import { quote } from '../errors/suggest.js';
import type { View } from '../kernel/view.js';
import { SpatialIndex } from '../level/spatial-index.js';
import type { Fixed } from '../math/fixed.js';
import type { Vec2 } from '../math/vec2.js';
import { agentProfile } from '../navigation/profile.js';
import type { Entity } from '../state/entity.js';
import { isPoint } from './check-order.js';
import { Moves } from './moves.js';

/** A group to find room for. */
export interface PlaceRequest {
  readonly at: Vec2;
  readonly count: number;
  readonly radius: Fixed;
  /** Between centres: 2.25 radii unless given, and never under two. */
  readonly spacing?: Fixed;
  /** As in `Mover`. */
  readonly travelsOn?: number;
  readonly forbidden?: number;
}

const LEAST_SPACING = 0x400;

/**
 * Places clear of walls, of each other and of every body in the world, nearest to a point by walking first. There are
 * fewer than `count` if the ground runs out.
 */
export function findPlaces(view: View, request: PlaceRequest): Vec2[] {
  const { at, count, radius, spacing = Math.round(2.25 * radius), travelsOn, forbidden } = request;
  const profile = agentProfile(radius, { layers: travelsOn, forbidden });
  if (!isPoint(at) || !Number.isInteger(count) || count < 0 || !Number.isInteger(spacing)) {
    const problem = `Cannot find ${quote(count)} places ${quote(spacing)} apart round (${quote(at?.x)}, ${quote(at?.y)}).`;
    throw new DrumlineError(
      'places-invalid',
      problem,
      'Give a whole count, a spacing from fx() and a point from vec2().',
    );
  }
  const { navigation, motions } = view.service(Moves);
  const index = view.service(SpatialIndex);
  const accept = (x: Fixed, y: Fixed): boolean => {
    for (let near = index.collect(view, x, y, radius, true); near > 0; near--) {
      if (motions.rowOf(index.found[near - 1] as Entity) >= 0) return false;
    }
    return true;
  };
  const origin = navigation.nearestFree(profile, at);
  return origin
    ? navigation.places(profile, origin, {
        count,
        spacing: Math.max(spacing, 2 * radius, LEAST_SPACING) as Fixed,
        accept,
      })
    : [];
}
