import { expect, test } from 'vitest';
import { workspace } from './cli.fixture.js';
import { printable } from './output.js';
import { Progress } from './progress.js';

test('a command has help, which offers --json', () => {
  expect(workspace().drumline('run', '--help')).toMatchObject({ status: 0, stdout: expect.stringContaining('--json') });
});

test.each([
  [['rnu'], 'Did you mean run?'],
  [['run', 's.json', '--ticks', '-1'], 'Give a whole number'],
  [['run', 'absent.json'], 'Cannot read absent.json'],
])('%j exits with 2 and says why, with no stack trace', (args, message) => {
  const { status, stdout, stderr } = workspace().drumline(...args);
  expect([status, stdout]).toEqual([2, '']);
  expect(stderr).toContain(message);
  expect(stderr).not.toMatch(/^\s+at /m);
});

test('progress is drawn on a terminal, and nowhere else', () => {
  const drawn = (isTTY: boolean) => {
    let text = '';
    const progress = new Progress('marching', 10, { isTTY, write: (more) => (text += more) });
    progress.update(5);
    progress.end();
    return text;
  };
  expect(drawn(true)).toMatch(/marching \[#{15}\.{15}\] 5\/10/);
  expect(drawn(false)).toBe('');
});

test("a file's control characters are shown, not obeyed", () => {
  expect(printable('ä\x1b[2J\n')).toBe('ä\\x1b[2J\n');
});
