import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll, expect, test } from 'vitest';

const folder = mkdtempSync(join(tmpdir(), 'drumline-conformance-'));
afterAll(() => rmSync(folder, { recursive: true }));

// As pnpm starts it: in the package, with the user's folder in INIT_CWD.
function conformance(data: string) {
  const cwd = fileURLToPath(new URL('..', import.meta.url));
  const env = { ...process.env, INIT_CWD: folder };
  return spawnSync(process.execPath, ['../config/launch.js', 'dist/main.js', data], { cwd, env, encoding: 'utf8' });
}

test('a case that differs from its reference fails the run, and is named', () => {
  const suite = join(folder, 'data/movingai');
  mkdirSync(suite, { recursive: true });
  for (const [name, length] of Object.entries({ right: 2, wrong: 3 })) {
    writeFileSync(join(suite, `${name}.map`), 'type octile\nheight 1\nwidth 3\nmap\n...\n');
    writeFileSync(join(suite, `${name}.map.scen`), `version 1\n0\ta.map\t3\t1\t0\t0\t2\t0\t${length}\n`);
  }
  const { status, stdout } = conformance('data');
  expect(stdout).toMatch(/^ok +movingai\/right\.map\nFAIL movingai\/wrong\.map\n.*line 2.*\n1 of 2 cases conform\n$/);
  expect(status).toBe(1);
});

test('a folder with nothing to check is no pass', () => {
  expect(conformance('absent')).toMatchObject({ status: 2, stderr: expect.stringContaining(join(folder, 'absent')) });
});
