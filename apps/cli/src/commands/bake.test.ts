import { readdirSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { decode } from 'fast-png';
import { expect, test } from 'vitest';
import { workspace } from '../cli.fixture.js';

const outpost = fileURLToPath(new URL('../../../../maps/outpost/outpost.tmx', import.meta.url));
const map = (row: string) => `type octile\nheight 2\nwidth 6\nmap\n${row}\n......\n`;

test('a Tiled map gives its counts, a picture, and the same bytes from itself and from its level file', () => {
  const { drumline, read, path } = workspace();
  const first = drumline('bake', outpost, '--out', 'a.json', '--png', 'a.png', '--folder', 'one', '--json').json();
  expect(first).toMatchObject({ width: 24, height: 16, spawnPoints: 2, entities: 1, source: { objects: 5 } });
  expect(first.source.tileLayers[1]).toEqual({ name: 'Bridge, rocks and trees', nonEmpty: 28, gidSum: 142 });
  expect(decode(read('a.png'))).toMatchObject({ width: 24 * 32, height: 16 * 32 });

  expect(drumline('bake', 'a.json', '--out', 'b.json', '--folder', 'two', '--json').json().blocked).toBe(first.blocked);
  expect(read('b.json')).toEqual(read('a.json'));
  const layers = (folder: string) => readdirSync(path(folder)).map((file) => read(`${folder}/${file}`).toString('hex'));
  expect(layers('one')).toHaveLength(2);
  expect(layers('two')).toEqual(layers('one'));
});

test('a run ends the same with no bake, a fresh one or a stale one, which is noticed', () => {
  const groups = [{ id: 'a', player: 1, count: 1, at: [0.5, 0.5], radius: 0.4, speed: 4 }];
  const scenario = { map: 'a.map', ticks: 40, groups, orders: [{ tick: 0, group: 'a', move: [5.5, 0.5] }] };
  const { drumline, write } = workspace({ 'a.map': map('..@T..'), 'a.json': scenario });
  const run = () => drumline('run', 'a.json', '--json');
  const { root } = run().json();
  expect(drumline('bake', 'a.map', '--json').json()).toMatchObject({ width: 6, height: 2, blocked: 2 });
  const fresh = run();
  expect([fresh.json().root, fresh.stderr, drumline('bake', 'a.map', '--check').status]).toEqual([root, '', 0]);

  write('a.map', map('......'));
  drumline('bake', 'a.map');
  write('a.map', map('..@T..'));
  const stale = run();
  expect([stale.json().root, drumline('bake', 'a.map', '--check').status]).toEqual([root, 1]);
  expect(stale.stderr).toContain('is stale');
});

test('a bad map, or an output that would replace the map, is refused and nothing is written', () => {
  const { drumline, list, read } = workspace({ 'a.map': map('......'), 'ragged.map': map('...') });
  expect(drumline('bake', 'ragged.map', '--out', 'a.json')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('ragged.map:5:4'),
  });
  expect(drumline('bake', 'a.map', '--out', './a.map').status).toBe(2);
  expect([list(), read('a.map').toString()]).toEqual([['a.map', 'ragged.map'], map('......')]);
});
