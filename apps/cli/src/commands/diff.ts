import { diffSaves, formatDifference, MAX_SAVE_BYTES } from '@drumline/core';
import { readInput } from '@drumline/core/node';
import type { Command } from 'commander';
import { wholeNumber } from '../arguments.js';
import { CHECK_FAILED } from '../failure.js';
import { printResult, type OutputOptions } from '../output.js';

interface DiffOptions extends OutputOptions {
  readonly limit?: number;
}

async function diff(left: string, right: string, options: DiffOptions): Promise<void> {
  const [ours, theirs] = [left, right].map((path) => readInput(path, MAX_SAVE_BYTES >> 20));
  const differences = await diffSaves(ours, theirs, [left, right]);
  const count = differences.length;
  const shown = differences.slice(0, options.limit);
  const omitted = shown.length < count ? `, of which ${shown.length} are shown` : '';
  const summary =
    count === 0
      ? 'The saves hold the same state.'
      : `${count} ${count === 1 ? 'difference' : 'differences'}${omitted}.`;
  printResult(options, { same: count === 0, count, differences: shown }, [...shown.map(formatDifference), summary]);
  if (count > 0) process.exitCode = CHECK_FAILED;
}

export function addDiffCommand(program: Command): void {
  program
    .command('diff')
    .description('name the entities, components and fields in which two saves differ')
    .argument('<left>', 'a save')
    .argument('<right>', 'another save')
    .option('--limit <n>', 'list only the first n differences', wholeNumber(Number.MAX_SAFE_INTEGER))
    .action(diff);
}
