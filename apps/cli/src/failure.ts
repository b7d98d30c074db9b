import { DrumlineError } from '@drumline/core';
import { CommanderError } from 'commander';
import { printable, writeStdout } from './output.js';

/** The exit code when a check failed: something diverged, differs, is damaged or is invalid content. */
export const CHECK_FAILED = 1;
const BAD_INPUT = 2;

const FAILED_CHECKS = /-(damaged|diverged|failed)$|^content-invalid$/;

function asDrumlineError(error: unknown): DrumlineError {
  if (error instanceof DrumlineError) return error;
  const problem = error instanceof Error ? error.message : String(error);
  if (error instanceof CommanderError) return new DrumlineError('usage', problem, 'Add --help to see how it is used.');
  return new DrumlineError('command-failed', problem, 'Set DRUMLINE_DEBUG=1 to see where it was thrown.');
}

/** Prints an error as a few lines, with no stack trace, and gives the exit code for it. */
export function reportFailure(error: unknown, json: boolean): number {
  if (error instanceof CommanderError && error.exitCode === 0) return 0;
  const { code, problem, remedy } = asDrumlineError(error);
  // Commander has printed its own.
  if (!(error instanceof CommanderError)) console.error(printable(`error (${code}): ${problem}\n${remedy}`));
  if (process.env.DRUMLINE_DEBUG) console.error(error);
  if (json) writeStdout(`${JSON.stringify({ error: { code, problem, remedy } })}\n`);
  return FAILED_CHECKS.test(code) ? CHECK_FAILED : BAD_INPUT;
}
