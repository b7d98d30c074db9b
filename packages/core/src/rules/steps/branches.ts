import type { Context } from '../../kernel/context.js';
import type { Entity } from '../../state/entity.js';
import type { Engine } from './engine.js';
import { BRANCH, WAIT } from './state.js';

/** Gives one report of a wait a step of its own. Both are ranks. */
export function addBranch(
  { waits, branches }: Engine,
  context: Context,
  entity: Entity,
  wait: number,
  report: number,
  step: number,
): void {
  const { words } = waits;
  words[wait + WAIT.branched] = 1;
  const branch = branches.open(context, entity, words[wait + WAIT.serial]);
  words[branch + BRANCH.report] = report;
  words[branch + BRANCH.step] = step;
}

/**
 * The rank of the step that a report wakes, or undefined for none. It is 0 where an old save has lost the step, or has
 * lost an outcome that this one may be the new name of. `isCaught` says whether `otherwise` takes the report.
 */
export function stepFor(
  { waits, branches }: Engine,
  entity: Entity,
  wait: number,
  report: number,
  isCaught: boolean,
): number | undefined {
  const { words } = waits;
  let lost = false;
  for (let at = words[wait + WAIT.branched] && branches.next(entity, 0); at !== 0; at = branches.next(entity, at)) {
    if (words[at + BRANCH.serial] !== words[wait + WAIT.serial]) continue;
    if (words[at + BRANCH.report] === report) return words[at + BRANCH.step];
    lost ||= words[at + BRANCH.report] === 0;
  }
  if (!isCaught) return undefined;
  if (words[wait + WAIT.catchesAll] !== 0) return words[wait + WAIT.otherwise];
  return lost ? 0 : undefined;
}

export function dropBranches({ waits, branches }: Engine, entity: Entity, wait: number): void {
  if (waits.words[wait + WAIT.branched] === 0) return;
  const serial = waits.words[wait + WAIT.serial];
  for (let at = branches.find(entity, serial); at !== 0; at = branches.find(entity, serial)) branches.vacate(at);
}
