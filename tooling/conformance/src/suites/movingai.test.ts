import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import type { Drumline } from '../suite.js';
import { suite } from './movingai.js';

const folder = mkdtempSync(join(tmpdir(), 'drumline-conformance-'));
afterAll(() => rmSync(folder, { recursive: true }));
writeFileSync(join(folder, 'a.map'), 'type octile\r\nheight 2\r\nwidth 3\r\nmap\r\n..T\r\n...\r\n');
writeFileSync(join(folder, 'a.map.scen'), 'version 1\n0 a.map 3 2 0 0 1 1 1.41421\n\n0 a.map 3 2 0 0 2 0 2\n');

const faultsFor = (lengths: (number | null)[]) =>
  suite.cases(folder)[0].faults((() => ({ status: 0, stderr: '', value: { lengths } })) as Drumline);

test('a length within 0.01 conforms, and a route with a blocked end must have none', () => {
  expect(faultsFor([1.42, null])).toEqual([]);
  expect(faultsFor([1.43, 2])).toEqual(['line 2: found 1.43, expected 1.41421', 'line 4: found 2, expected null']);
});

test('a missing route or a short answer is a fault', () => {
  expect(faultsFor([null, null])).toEqual(['line 2: found null, expected 1.41421']);
  expect(faultsFor([1.41421])).toEqual(['1 lengths for 2 routes']);
});
