// Runs a built program of this repository in the folder where the user stood: npm and pnpm start scripts in the root.
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';

const program = resolve(process.argv[2]);
if (existsSync(program)) {
  process.argv.splice(1, 2, program);
  process.chdir(process.env.INIT_CWD ?? '.');
  await import(pathToFileURL(program).href);
} else {
  console.error(`${program} is not built yet.\nRun "pnpm build" first.`);
  process.exitCode = 2;
}
