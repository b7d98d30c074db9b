import { readFileSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { DrumlineError } from '../errors/drumline-error.js';
import { bakeLayers, withBake, type BakeRequest, type BakeStatus } from '../level/bake.js';
import { writeLevel } from '../level/level-file.js';
import type { Level } from '../level/level.js';
import { fileTooLarge, MAX_LEVEL_FILE_BYTES } from '../level/text.js';
import { readAnyMap, type ImportedMap } from '../level/tiled/read-any-map.js';
import { writeWithFolders } from './files.js';

/** Where a level's baked layers are kept, and which. */
export interface BakeTarget {
  readonly folder: string;
  /** The level's file, whose last part starts the name of each layer's file. */
  readonly name: string;
  readonly layers: readonly BakeRequest[];
}

/** Reads a map file of any known format, and says which it was. */
export function loadMap(path: string): ImportedMap {
  return readAnyMap(path, readMapFile);
}

/** Reads a Drumline level, a Tiled map or a Moving AI map. */
export function loadLevel(path: string): Level {
  return loadMap(path).level;
}

/** Writes a level in Drumline's own format, all or nothing. */
export function saveLevel(path: string, level: Level): void {
  writeWithFolders(path, writeLevel(level));
}

/** Bakes a level's layers into a folder, and returns the path of each file by layer id. */
export function saveBake(level: Level, target: BakeTarget): Map<string, string> {
  const files = new Map<string, string>();
  for (const [id, bytes] of bakeLayers(level, target.layers)) {
    writeWithFolders(layerPath(target, id), bytes);
    files.set(id, layerPath(target, id));
  }
  return files;
}

/** The same level, holding those of its baked layers that are fresh, and how each one stands by layer id. */
export function loadBake(level: Level, target: BakeTarget): { level: Level; status: Map<string, BakeStatus> } {
  return withBake(level, target.layers, (id) => {
    try {
      return readFileSync(layerPath(target, id));
    } catch {
      return undefined;
    }
  });
}

function layerPath({ folder, name }: BakeTarget, id: string): string {
  return join(folder, `${basename(name)}.${id}.layer`);
}

function readMapFile(path: string): Uint8Array {
  let reason = 'it is not a file';
  try {
    const stats = statSync(path);
    if (stats.size > MAX_LEVEL_FILE_BYTES) throw fileTooLarge(path, stats.size);
    if (stats.isFile()) return readFileSync(path);
  } catch (error) {
    if (error instanceof DrumlineError) throw error;
    const { code, message } = error as NodeJS.ErrnoException;
    reason = code === 'ENOENT' ? 'there is no such file' : message;
  }
  throw new DrumlineError('level-unreadable', `${path} cannot be read: ${reason}.`, 'Check the path.');
}
