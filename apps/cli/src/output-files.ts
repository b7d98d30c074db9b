import { realpathSync } from 'node:fs';
import { resolve } from 'node:path';
import { DrumlineError } from '@drumline/core';
import { OutputFile } from '@drumline/core/node';

/** The values of some options, each undefined where it was not given. */
type Paths = readonly (string | undefined)[];

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

function realPathOf(path: string): string {
  try {
    return realpathSync(path);
  } catch {
    return resolve(path);
  }
}

function firstAmong(paths: Paths, others: Paths): string | undefined {
  const taken = others.map((other) => other && realPathOf(other));
  return paths.find((path) => path && taken.includes(realPathOf(path)));
}

function requireDistinct(paths: Paths): void {
  const twice = paths.find((path, index) => firstAmong([path], paths.slice(0, index)));
  if (twice === undefined) return;
  throw new DrumlineError('usage', `Two outputs are both to be written to ${twice}.`, 'Give each a file of its own.');
}

/** Refuses an output that is one of the command's inputs, by any name. */
export function protectInputs(inputs: Paths, outputs: Paths): void {
  const lost = firstAmong(inputs, outputs);
  if (lost === undefined) return;
  throw new DrumlineError('usage', `An output would replace ${lost}, which is an input.`, 'Give it another path.');
}

/**
 * Opens a file for each path that is given, and commits them once `work` is done. If it throws or the user interrupts
 * it, what was at those paths stays.
 */
export async function withOutputs<Result>(
  paths: Paths,
  work: (files: readonly (OutputFile | undefined)[]) => Promise<Result>,
): Promise<Result> {
  const files: (OutputFile | undefined)[] = [];
  const discard = (): void => files.forEach((file) => file?.discard());
  const interrupt = (signal: NodeJS.Signals): void => {
    discard();
    process.kill(process.pid, signal);
  };
  requireDistinct(paths);
  for (const signal of SIGNALS) process.once(signal, interrupt);
  process.once('exit', discard);
  try {
    for (const path of paths) files.push(path === undefined ? undefined : new OutputFile(path));
    const result = await work(files);
    for (const file of files) file?.commit();
    return result;
  } finally {
    discard();
    process.off('exit', discard);
    for (const signal of SIGNALS) process.off(signal, interrupt);
  }
}
