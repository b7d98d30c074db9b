// Maps saved by Tiled: expected.json lists each with the tile and object counts that Tiled itself reports.
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { Case, Drumline, Suite } from '../suite.js';

interface Source {
  readonly tileLayers: readonly { readonly name: string; readonly nonEmpty: number; readonly gidSum: number }[];
  readonly objects: number;
}

interface Expected extends Source {
  readonly file: string;
  readonly orientation: string;
  readonly infinite: boolean;
  readonly width: number;
  readonly height: number;
}

interface Baked {
  readonly width: number;
  readonly height: number;
  readonly source?: Source;
}

const SQUARE_GRIDS = ['orthogonal', 'isometric'];
const UNREADABLE_INPUT = 2;

function compare(map: string, expected: Expected, drumline: Drumline): string[] {
  const folder = mkdtempSync(join(tmpdir(), 'drumline-bake-'));
  const { status, value, stderr } = drumline<Baked>('bake', map, '--folder', folder);
  rmSync(folder, { recursive: true });
  if (!SQUARE_GRIDS.includes(expected.orientation)) {
    const refused = status === UNREADABLE_INPUT && stderr.includes(`"${expected.orientation}"`);
    return refused ? [] : [`expected a refusal that names the orientation, found exit ${status}: ${stderr}`];
  }
  if (!value) return [stderr];
  const found: Record<string, unknown> = { ...value, ...value.source };
  // An infinite map's declared size does not bound its chunks.
  const keys = ['tileLayers', 'objects', ...(expected.infinite ? [] : ['width', 'height'])] as (keyof Expected)[];
  return keys
    .filter((key) => !isDeepStrictEqual(found[key], expected[key]))
    .map((key) => `${key}: found ${JSON.stringify(found[key])}, expected ${JSON.stringify(expected[key])}`);
}

export const suite: Suite = {
  cases: (folder: string): Case[] =>
    (JSON.parse(readFileSync(join(folder, 'expected.json'), 'utf8')) as Expected[]).map((expected) => ({
      name: expected.file,
      faults: (drumline: Drumline): string[] => compare(join(folder, expected.file), expected, drumline),
    })),
};
