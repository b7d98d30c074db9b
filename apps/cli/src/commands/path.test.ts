import { expect, test } from 'vitest';
import { workspace } from '../cli.fixture.js';

const map = 'type octile\nheight 3\nwidth 5\nmap\n.@.@.\n...@.\n...@.\n';
const scen = (...rows: string[]) => ['version 1', ...rows.map((row) => `0\tmy maps/a.map\t${row}\t0`), ''].join('\n');
const routes = scen('5 3 0 0 2 0', '5 3 0 1 1 2', '5 3 0 0 4 0', '5 3 1 0 0 0', '5 3 2 2 2 2');

test.each([
  ['a clean file', routes],
  ['UTF-16 with CRLF and blank lines', Buffer.from(`\uFEFF${routes.replaceAll('\n', ' \r\n\r\n')}`, 'utf16le')],
])('path gives each row of %s its length, cutting no corner, or null', (_, file) => {
  const run = workspace({ 'a.map': map, 'a.scen': file }).drumline('path', 'a.map', '--scen', 'a.scen', '--json');
  expect(run.json()).toEqual({
    lengths: [4, Math.SQRT2, null, null, 0],
    searchMs: expect.any(Number),
    prepareMs: expect.any(Number),
  });
});

test.each([
  [scen('5 3 0 0 2 0', '5 3 0 x 2 0'), /a\.scen:3: start y is "x"/],
  [scen('512 512 0 0 2 0'), /a\.scen:2: .* 512 x 512, not 5 x 3/],
  [scen('5 3 0 0 9 0'), /a\.scen:2: .* leaves the map/],
  [map, /a\.scen:1: this row has 2 fields/],
  ['', /a\.scen is empty/],
])('path names the place of a fault in its scenario file (%#)', (file, message) => {
  const run = workspace({ 'a.map': map, 'a.scen': file }).drumline('path', 'a.map', '--scen', 'a.scen', '--json');
  expect([run.status, run.json().error.code]).toEqual([2, 'routes-invalid']);
  expect(run.stderr).toMatch(message);
});
