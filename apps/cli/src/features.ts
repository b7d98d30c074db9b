import { existsSync, readdirSync } from 'node:fs';
import type { Plugin } from '@drumline/core';
import type { Command } from 'commander';

/** Adds one command to the program, which then gives it `--json` and `--help`. */
export type AddCommand = (program: Command, features: readonly Feature[]) => void;

/** What one extension brings to the CLI: the export `feature` of `features/<extension>/feature.ts`. */
export interface Feature {
  readonly commands?: readonly AddCommand[];
  /** Added to a scenario that is run without `--game`, such as for the movement modes that it may name. */
  readonly plugins?: readonly Plugin[];
}

export function pluginsOf(features: readonly Feature[]): Plugin[] {
  return features.flatMap((feature) => feature.plugins ?? []);
}

function isAbsent(error: unknown, extension: string): boolean {
  const { code, message } = error as NodeJS.ErrnoException;
  return code === 'ERR_MODULE_NOT_FOUND' && message.includes(`'@drumline/${extension}'`);
}

/** The features in `folder` whose extensions are installed. */
export async function loadFeatures(folder: URL): Promise<Feature[]> {
  const features: Feature[] = [];
  for (const extension of existsSync(folder) ? readdirSync(folder).sort() : []) {
    try {
      features.push(((await import(new URL(`${extension}/feature.js`, folder).href)) as { feature: Feature }).feature);
    } catch (error) {
      if (!isAbsent(error, extension)) throw error;
    }
  }
  return features;
}
