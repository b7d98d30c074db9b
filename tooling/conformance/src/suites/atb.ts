// Traces of the original Seerin engine: each NAME.json is a script, with what that engine did after every step.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { Case, Drumline, Suite } from '../suite.js';

const OBSERVED = ['events', 'active', 'ready', 'charge'] as const;

interface Trace {
  readonly steps: readonly Readonly<Record<string, unknown>>[];
}

function compare(file: string, drumline: Drumline): string[] {
  const { steps } = JSON.parse(readFileSync(file, 'utf8')) as Trace;
  const { value, stderr } = drumline<Trace>('atb', file);
  if (!value) return [stderr];
  if (value.steps.length !== steps.length) return [`${value.steps.length} results for ${steps.length} steps`];
  return steps.flatMap((expected, index) =>
    OBSERVED.filter((field) => !isDeepStrictEqual(value.steps[index][field], expected[field])).map(
      (field) =>
        `steps[${index}].${field}: found ${JSON.stringify(value.steps[index][field])}, expected ${JSON.stringify(expected[field])}`,
    ),
  );
}

export const suite: Suite = {
  extension: 'seerin-atb',
  cases: (folder: string): Case[] =>
    readdirSync(folder)
      .filter((file) => file.endsWith('.json'))
      .map((name) => ({ name, faults: (drumline: Drumline): string[] => compare(join(folder, name), drumline) })),
};
