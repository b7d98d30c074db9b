import { existsSync, readFileSync, statSync } from 'node:fs';
import { DrumlineError } from '@drumline/core';
import { writeOutput } from '@drumline/core/node';
import type { Session } from '../session.js';

const MOST_BYTES = 1 << 20;

function attempt(verb: string, path: string, action: () => string): string {
  try {
    return action();
  } catch (error) {
    if (error instanceof DrumlineError) return error.problem;
    return `Cannot ${verb} ${path}: ${(error as NodeJS.ErrnoException).code ?? String(error)}.`;
  }
}

/** Writes the file whole or not at all, and gives a line for the log. */
export function saveTo(session: Session, path: string): string {
  return attempt('write', path, () => {
    writeOutput(path, session.save());
    return `Saved to ${path}.`;
  });
}

/** A file that cannot be loaded leaves the battle as it was. Gives a line for the log. */
export function loadFrom(session: Session, path: string): string {
  return attempt('read', path, () => {
    if (!existsSync(path)) return `There is no ${path} yet: press s to save.`;
    if (statSync(path).size > MOST_BYTES) return `${path} is over 1 MiB, so it is no save of this game.`;
    session.load(readFileSync(path), path);
    return `Loaded ${path}.`;
  });
}
