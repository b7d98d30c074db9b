import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll, expect, test } from 'vitest';
import { writeLevel } from '../level/index.js';
import { fullLevel, refusal } from '../level/level.fixture.js';
import { sightLayer } from '../vision/sight-layer.js';
import { loadBake, loadLevel, loadMap, saveBake, saveLevel } from './load-level.js';

const maps = fileURLToPath(new URL('../../../../maps', import.meta.url));
const folder = mkdtempSync(join(tmpdir(), 'drumline-level-'));
afterAll(() => rmSync(folder, { recursive: true }));

test('the shipped level saves back byte for byte', () => {
  const file = join(maps, 'two-rivers.level.json');
  expect(writeLevel(loadLevel(file))).toBe(readFileSync(file, 'utf8'));
});

test('the shipped Tiled map has its bridge, its hill and its lookout', () => {
  const level = loadLevel(join(maps, 'outpost/outpost.tmx'));
  expect([level.isBlocked(12, 6), level.isBlocked(12, 7), level.isBlocked(16, 3)]).toEqual([true, false, true]);
  expect(level.heights[level.cellAt(19, 2)]).toBe(32);
  expect(level.entities).toMatchObject([{ template: 'Tower', owner: 2, at: [19.5, 2.5] }]);
});

test('a format is told by content, whatever the name', () => {
  const file = join(folder, 'level.tmx');
  saveLevel(file, fullLevel());
  expect(loadMap(file)).toEqual({ format: 'level', level: fullLevel() });
  writeFileSync(file, readFileSync(join(maps, 'keep.map')));
  expect(loadMap(file)).toMatchObject({ format: 'moving-ai', level: { width: 48, height: 32 } });
});

test('what is no map is refused by name', () => {
  const file = join(folder, 'notes.json');
  expect(refusal(() => loadLevel(file))).toContain(`${file} cannot be read: there is no such file`);
  expect(refusal(() => loadLevel(folder))).toContain('it is not a file');
  writeFileSync(file, '{ "ticks": 1 }');
  expect(refusal(() => loadLevel(file))).toContain(`${file} is in no known map format`);
});

test('a bake goes into the given folder, and is stale once the level changes', () => {
  const target = { folder: join(folder, 'baked'), name: 'maps/a.tmx', layers: [sightLayer] };
  const statusOf = (level = fullLevel()) => loadBake(level, target).status.get('core.sight');
  expect(statusOf()).toBe('missing');
  saveBake(fullLevel(), target);
  expect(readdirSync(target.folder)).toEqual(['a.tmx.core.sight.layer']);
  expect([statusOf(), statusOf(fullLevel().with({ walls: undefined }))]).toEqual(['fresh', 'stale']);
});
