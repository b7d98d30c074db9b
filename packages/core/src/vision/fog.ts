import { defineSeam, Seams } from '../kernel/content/seam.js';
import type { Context } from '../kernel/context.js';
import type { View } from '../kernel/view.js';
import type { Footprint } from '../level/footprint.js';
import type { Angle } from '../math/angle.js';
import type { Vec2 } from '../math/vec2.js';
import type { Entity } from '../state/entity.js';
import type { Values } from '../state/inferred-types.js';

/** What a player knows of a place. */
export const FogState = { unexplored: 0, explored: 1, visible: 2 } as const;
export type FogState = (typeof FogState)[keyof typeof FogState];

/** An entity as a player last saw it. The entity itself may have moved, changed or gone since. */
export interface Ghost {
  readonly entity: Entity;
  readonly template: string | null;
  readonly owner: number;
  readonly position: Vec2;
  readonly heading: Angle;
  readonly footprint: Values<typeof Footprint.fields>;
  readonly look: number;
}

/** A `FogState` for each fog cell, row by row. */
export interface FogGrid {
  readonly width: number;
  readonly height: number;
  /** World units along the side of a fog cell. */
  readonly cellSize: number;
  readonly states: Uint8Array;
}

/** What each player sees, by its own viewers and by those of players who share their vision with it. */
export interface Fog {
  stateAt(player: number, place: Vec2): FogState;
  /** Whether a player may know where an entity is now. It always sees its own. */
  sees(player: number, entity: Entity): boolean;
  /** Whether nothing stands between two entities or places, whatever the range and whoever sees them. */
  hasLineOfSight(from: Entity | Vec2, to: Entity | Vec2): boolean;
  /** What a player remembers and does not see now. */
  ghosts(player: number): Ghost[];
  /** The whole fog, for drawing. An old grid that is given up here lends its memory. */
  grid(player: number, reuse?: FogGrid): FogGrid;
}

/** A kind of fog of war. Its state belongs in schemas, and its caches in a service, that come with its choice. */
export interface FogModel {
  of(view: View): Fog;
  /** Runs on each tick, after movement. With `everything`, no work may be left for a later tick. */
  update(context: Context, everything: boolean): void;
}

const LARGER_THAN_ANY_LEVEL = 32_768;

const noFog: FogModel = {
  of: (view) => ({
    stateAt: () => FogState.visible,
    sees: (_player, entity) => view.isAlive(entity),
    hasLineOfSight: () => true,
    ghosts: () => [],
    grid: () => ({ width: 1, height: 1, cellSize: LARGER_THAN_ANY_LEVEL, states: Uint8Array.of(FogState.visible) }),
  }),
  update: () => undefined,
};

/** Which fog of war runs. The fallback is none: everybody sees everything. */
export const fogSeam = defineSeam<FogModel>({ id: 'core.fog', standard: 'core.shadowcast', fallback: noFog });

/** The fog's queries; fetch them once a system, not once a unit. In a game without the plugin, all is visible. */
export function fogOf(view: View): Fog {
  return (view.game.find(Seams, fogSeam.id) ? view.seam(fogSeam) : noFog).of(view);
}

/** Brings all of the fog up to date now, such as at the end of `populate` or after a teleport. */
export function refreshFog(context: Context): void {
  context.seam(fogSeam).update(context, true);
}
