import { expect, test } from 'vitest';
import { workspace } from '../../cli.fixture.js';
import { readScript } from './script.js';

const script = {
  steps: [
    { op: 'rate', id: 7, percent: 999 },
    { op: 'add', id: 7, active: 99, events: ['recorded'] },
    { op: 'schedule', label: 'döner', delay: 20, effect: 1 },
    { op: 'beat', times: 20 },
    { op: 'destroy', id: 7 },
  ],
};
const read = (steps: unknown) => readScript(Buffer.from(JSON.stringify({ steps })), 'a.json');

test('atb prints its own results for each step, whatever the script recorded', () => {
  const { steps } = workspace({ 'a.json': script }).drumline('atb', 'a.json', '--json').json();
  expect(steps[0].charge).toEqual({});
  expect(steps[1]).toEqual({ op: 'add', id: 7, events: [], active: null, ready: [], charge: { 7: 0 } });
  expect(steps[3].events).toEqual([
    { beat: 20, type: 'Callback', label: 'döner' },
    { beat: 20, type: 'BecameReady', id: 7 },
    { beat: 20, type: 'BecameActive', id: 7 },
  ]);
  expect([steps[4].active, steps[4].charge]).toEqual([7, {}]);
});

test('a script that is no JSON exits with 2 and names its line', () => {
  const { status, stderr } = workspace({ 'a.json': '{\n"steps": [1 2]}' }).drumline('atb', 'a.json');
  expect([status, stderr]).toEqual([2, expect.stringContaining('a.json:2 is not valid JSON')]);
});

test('a byte order mark and UTF-16 read as a clean file does', () => {
  const text = JSON.stringify(script);
  const wide = [`\uFEFF${text}`, text].map((each) => Buffer.from(each, 'utf16le'));
  for (const bytes of [Buffer.from(`\uFEFF${text}\r\n`), ...wide, ...wide.map((each) => Buffer.from(each).swap16())]) {
    expect(readScript(bytes, 'a.json')).toEqual(script.steps);
  }
});

test.each([
  [[{ op: 'freze', id: 1 }], /steps\[0\]\.op is "freze".\nDid you mean "freeze"/],
  [[{ op: 'add', id: 0 }], /steps\[0\]\.id is 0/],
  [[{ op: 'beat' }], /times is missing/],
  [[{ op: 'beat', time: 1 }], /Did you mean "times"/],
  [[{ op: 'schedule', label: 'a', delay: -1 }], /delay is -1/],
  [[{ op: 'schedule', label: 'a', delay: 1, owner: 1, effect: 1 }], /both an owner and an effect/],
  [Array(11).fill({ op: 'beat', times: 1e6 }), /11000000 beats/],
  [Array(20_001).fill({ op: 'schedule', label: 'a', delay: 1 }), /20001 callbacks/],
  [{}, /no list of steps/],
])('a bad script is refused with the place and the remedy: %#', (steps, message) => {
  expect(() => read(steps)).toThrow(message);
});
