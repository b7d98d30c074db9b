import type { TagQuery } from '../kernel/content/tag.js';
import type { View } from '../kernel/view.js';
import { levelOf } from '../level/level-source.js';
import type { LevelPoint, Region } from '../level/places.js';
import { isInRegion, regionHolds } from '../level/regions.js';
import { entitiesInBox } from '../level/spatial-index.js';
import { Transform } from '../level/transform.js';
import { Fixed } from '../math/fixed.js';
import { Vec2, vec2 } from '../math/vec2.js';
import { type Action, defineLatent, type Wait } from '../rules/steps/latent.js';
import type { Entity } from '../state/entity.js';
import { t } from '../state/field-types.js';
import type { Values } from '../state/inferred-types.js';

/** Who counts, and how. */
export interface RegionWatch {
  readonly owner?: number;
  readonly tags?: TagQuery;
  /** Whether those who are inside from the first count as entering. */
  readonly already?: boolean;
  /** Gives the notice `each` for every entry, instead of finishing at the first. */
  readonly each?: boolean;
  /** Ticks between looks; 1 unless given. */
  readonly every?: number;
}

const ANYBODY = -1;
const tagList = t.list(t.tag());
const state = {
  /** The name, in UTF-16 code units: regions belong to the level, so no registry holds them. */
  region: t.list(t.int()),
  owner: t.int(),
  all: tagList,
  any: tagList,
  none: tagList,
  each: t.flag(),
  inside: t.list(t.entity()),
};

function cornersOf(region: Region): readonly LevelPoint[] {
  if (region.shape === 'polygon') return region.points;
  return [region.at, [region.at[0] + region.size[0], region.at[1] + region.size[1]]];
}

/** The entities whose positions are in a named region of the level, by ascending handle. */
export function entitiesInRegion(view: View, name: string): Entity[] {
  const level = levelOf(view);
  const regions = level.regions.filter((region) => region.name === name);
  // It throws, with the nearest name.
  if (regions.length === 0) isInRegion(level, name, Vec2.ZERO);
  const found = regions.flatMap((region) => {
    const corners = cornersOf(region);
    const extreme = (pick: (a: number, b: number) => number, beyond: number): Vec2 => {
      const [x, y] = corners.reduce((a, b) => [pick(a[0], b[0]), pick(a[1], b[1])]);
      return vec2(x + beyond, y + beyond);
    };
    return entitiesInBox(view, extreme(Math.min, -1), extreme(Math.max, 1)).filter((entity) => {
      const { x, y } = view.get(entity, Transform).position;
      return regionHolds(region, Fixed.toNumber(x), Fixed.toNumber(y));
    });
  });
  return [...new Set(found)].sort((a, b) => a - b);
}

function matching(view: View, { region, owner, all, any, none }: Values<typeof state>): Entity[] {
  const known = (tags: readonly (string | null)[]): string[] => tags.filter((tag) => tag !== null);
  const query = { all: known(all), any: known(any), none: known(none) };
  return entitiesInRegion(view, String.fromCharCode(...region)).filter(
    (entity) => (owner === ANYBODY || view.ownerOf(entity) === owner) && view.tags.matches(entity, query),
  );
}

function look(wait: Wait<'entered' | 'each', typeof state, typeof result>): void {
  const watch = wait.state;
  const inside = matching(wait.context, watch);
  const before = new Set(watch.inside);
  wait.update({ inside });
  for (const entity of inside) if (!before.has(entity)) wait.report(watch.each ? 'each' : 'entered', { entity });
}

const result = { entity: t.entity() };

/** For `run.result`, which gives the `entity` that entered. */
export const RegionEntry = defineLatent({
  id: 'core.RegionEntry',
  outcomes: ['entered'],
  notices: ['each'],
  state,
  result,
  begin(wait, { name, owner = ANYBODY, tags, already, each, every = 1 }: RegionWatch & { name: string }) {
    const region = name.split('').map((unit) => unit.charCodeAt(0));
    wait.update({ region, owner, each, ...tags });
    wait.setAlarm(every, true);
    if (already) look(wait);
    else wait.update({ inside: matching(wait.context, wait.state) });
  },
  alarm: look,
});

/** Finishes when an entity walks into a named region of the level, or is spawned or put there. */
export function regionEntered(name: string, watch: RegionWatch = {}): Action<'entered' | 'each'> {
  return { ...RegionEntry({ ...watch, name }), notice: watch.each ? 'each' : undefined };
}
