// Moving AI's grid benchmarks: each NAME.map.scen lists routes on NAME.map with their optimal lengths.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Case, Drumline, Suite } from '../suite.js';

const TOLERANCE = 0.01;
const MAP_HEADER_LINES = 4;

interface Route {
  readonly line: number;
  /** Null where an end is blocked: some published rows are, and give a length all the same. */
  readonly length: number | null;
}

function linesOf(path: string): string[] {
  return readFileSync(path, 'utf8').split(/\r?\n/);
}

// The files are read here without the product's readers, so that a fault in those cannot hide itself.
function routesOf(map: string): Route[] {
  const rows = linesOf(map).slice(MAP_HEADER_LINES);
  const isOpen = (x: number, y: number): boolean => /[.GS]/.test(rows[y]?.[x] ?? '');
  return linesOf(`${map}.scen`).flatMap((text, index) => {
    if (/^\s*(version\b|$)/.test(text)) return [];
    const [startX, startY, goalX, goalY, length] = text.trim().split(/\s+/).slice(-5).map(Number);
    return [{ line: index + 1, length: isOpen(startX, startY) && isOpen(goalX, goalY) ? length : null }];
  });
}

function compare(map: string, drumline: Drumline): string[] {
  const routes = routesOf(map);
  const { value, stderr } = drumline<{ lengths: (number | null)[] }>('path', map, '--scen', `${map}.scen`);
  if (!value) return [stderr];
  if (value.lengths.length !== routes.length) return [`${value.lengths.length} lengths for ${routes.length} routes`];
  return routes.flatMap(({ line, length }, index) => {
    const found = value.lengths[index];
    const agrees = found === null || length === null ? found === length : Math.abs(found - length) <= TOLERANCE;
    return agrees ? [] : [`line ${line}: found ${found}, expected ${length}`];
  });
}

export const suite: Suite = {
  cases: (folder: string): Case[] =>
    readdirSync(folder)
      .filter((file) => file.endsWith('.map.scen'))
      .map((file) => file.slice(0, -'.scen'.length))
      .map((name) => ({ name, faults: (drumline: Drumline): string[] => compare(join(folder, name), drumline) })),
};
