import { Footprint } from '../level/footprint.js';
import { Transform } from '../level/transform.js';
import type { View } from '../kernel/view.js';
import { Mover } from '../movement/index.js';
import { hashBytes, type Hasher, hashJson } from '../state/hasher.js';
import { Roster } from './roster.js';
import type { ScenarioGroup } from './scenario.js';

type Muster = Pick<ScenarioGroup, 'player' | 'count'>;

/** As many hex digits as a safe integer holds. */
const ORIGIN_DIGITS = 13;

/** A hash of the seed and of the units as just placed, so that spelling out a default does not change it. */
export function originOf(view: View, seed: number, hasher: Hasher): number {
  const transforms = view.table(Transform);
  const footprints = view.table(Footprint);
  const movers = view.table(Mover);
  const { position, heading } = transforms.columns;
  const hashOf = (column: ArrayLike<number>, length: number): string =>
    hashBytes(
      hasher,
      new Int32Array(length).map((_, row) => column[row]),
    );
  const hash = hashJson(hasher, [
    seed,
    [position.x, position.y, heading].map((column) => hashOf(column, transforms.count)),
    hashOf(footprints.columns.radius, footprints.count),
    hashOf(movers.columns.speed, movers.count),
  ]);
  return parseInt(hash.slice(0, ORIGIN_DIGITS), 16);
}

function describe(group: Muster | undefined): string {
  if (!group) return 'absent';
  return `${group.count} ${group.count === 1 ? 'unit' : 'units'} of player ${group.player}`;
}

/** The first of a loaded save's groups that is not as the scenario has it, in words. */
export function foreignGroup(view: View, groups: readonly Muster[]): string | undefined {
  const saved = view.singleton(Roster).groups.toArray();
  for (let index = 0; index < Math.max(saved.length, groups.length); index++) {
    const [theirs, ours] = [describe(saved[index]), describe(groups[index])];
    if (theirs !== ours) return `groups[${index}] is ${theirs} there, and ${ours} here`;
  }
  return undefined;
}
