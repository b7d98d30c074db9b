import { decode } from 'fast-png';
import { expect, test } from 'vitest';
import { workspace } from '../cli.fixture.js';

test('the demo needs no files, and ends on the same root from a save of mid-march', () => {
  const { drumline, read } = workspace();
  const report = drumline('demo', '--ticks', '20', '--png', 'p', '--json').json();
  expect(report).toMatchObject({ tick: 20, units: 10_000, restored: { root: report.root } });
  expect(report.restored.tick).toBeGreaterThan(0);
  expect(decode(read('p')).width).toBeGreaterThan(2000);
});
