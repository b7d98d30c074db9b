import { expect, test } from 'vitest';
import { workspace } from '../cli.fixture.js';
import { stroll } from './scenes.fixture.js';

test('two saves differ by entity, component and field, and a save equals itself', () => {
  const { drumline } = workspace({ 's.json': stroll });
  drumline('run', 's.json', '--ticks', '0', '--save', 'a');
  drumline('run', 's.json', '--ticks', '20', '--save', 'b');
  expect(drumline('diff', 'a', 'a', '--json').json()).toEqual({ same: true, count: 0, differences: [] });
  const { status, stdout } = drumline('diff', 'a', 'b');
  expect(status).toBe(1);
  expect(stdout).toMatch(/^entity \S+ core\.Transform\.position\.x: 2\.5 -> \d/m);
  expect(drumline('diff', 'a', 's.json')).toMatchObject({ stdout: '', stderr: expect.stringContaining('s.json') });
});
