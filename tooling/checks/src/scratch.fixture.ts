import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll } from 'vitest';

export const root = fileURLToPath(new URL('../../..', import.meta.url));

/** A folder outside the repository that lasts until the end of the test file or the `describe` that makes it. */
export function scratch(files: Record<string, string> = {}) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'drumline-check-')));
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  const place = (name: string) => {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    return join(folder, name);
  };
  const write = (name: string, text: string) => writeFileSync(place(name), text);
  for (const [name, text] of Object.entries(files)) write(name, text);
  return { folder, write, link: (name: string, target: string) => symlinkSync(target, place(name), 'junction') };
}
