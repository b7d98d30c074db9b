import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';

export const program = fileURLToPath(new URL('../bin/drumline.js', import.meta.url));

/** A folder that lasts for one test and holds `files` (objects as JSON), with the built CLI to run in it. */
export function workspace(files: Record<string, string | Uint8Array | object> = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'drumline-cli-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const path = (name: string) => join(folder, name);
  const write = (name: string, data: string | Uint8Array | object) => {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(name), typeof data === 'string' || data instanceof Uint8Array ? data : JSON.stringify(data));
  };
  for (const [name, data] of Object.entries(files)) write(name, data);
  return {
    folder,
    path,
    write,
    read: (name: string) => readFileSync(path(name)),
    list: () => readdirSync(folder).sort(),
    drumline(...args: string[]) {
      const run = spawnSync(process.execPath, [program, ...args], { cwd: folder, encoding: 'utf8', timeout: 50_000 });
      return { status: run.status, stdout: run.stdout, stderr: run.stderr, json: () => JSON.parse(run.stdout) };
    },
  };
}
