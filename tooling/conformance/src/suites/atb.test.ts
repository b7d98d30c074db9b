import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import type { Drumline } from '../suite.js';
import { suite } from './atb.js';

test('a trace conforms only if every observed field of every step is equal', () => {
  const traces = mkdtempSync(join(tmpdir(), 'drumline-traces-'));
  onTestFinished(() => rmSync(traces, { recursive: true }));
  const step = { events: [], active: null, ready: [1, 2], charge: { 1: 80 } };
  writeFileSync(join(traces, 'a.json'), JSON.stringify({ steps: [step] }));
  const faultsFor = (...steps: object[]) => suite.cases(traces)[0].faults((() => ({ value: { steps } })) as Drumline);

  expect(faultsFor(step)).toEqual([]);
  expect(faultsFor({ ...step, ready: [2, 1] })).toEqual(['steps[0].ready: found [2,1], expected [1,2]']);
  expect(faultsFor()).toEqual(['0 results for 1 steps']);
});
