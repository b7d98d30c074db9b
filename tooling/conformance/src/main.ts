import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join, resolve } from 'node:path';
import { Command } from 'commander';
import type { Case, Outcome, Suite } from './suite.js';

const MOST_FAULTS_SHOWN = 5;
const suitesFolder = new URL('suites/', import.meta.url);
const cliFolder = dirname(createRequire(import.meta.url).resolve('@drumline/cli/package.json'));

function drumline<Value>(...args: string[]): Outcome<Value> {
  const run = spawnSync(process.execPath, [join(cliFolder, 'bin/drumline.js'), ...args, '--json'], {
    encoding: 'utf8',
    maxBuffer: 256 * 1024 * 1024,
    timeout: 600_000,
  });
  const value = run.status === 0 ? (JSON.parse(run.stdout) as Value) : undefined;
  return { status: run.status, value, stderr: run.error?.message ?? run.stderr.trim() };
}

function faultsOf(check: Case): string[] {
  try {
    return check.faults(drumline);
  } catch (error) {
    return [String(error)];
  }
}

function casesOf(suite: Suite, folder: string): Case[] {
  try {
    const cases = suite.cases(folder);
    return cases.length > 0 ? cases : [{ name: '', faults: (): string[] => ['There is nothing to check in it.'] }];
  } catch (error) {
    return [{ name: '', faults: (): string[] => [String(error)] }];
  }
}

function holds(suiteName: string, check: Case): boolean {
  const faults = faultsOf(check);
  console.log(`${faults.length > 0 ? 'FAIL' : 'ok  '} ${suiteName}/${check.name}`);
  for (const fault of faults.slice(0, MOST_FAULTS_SHOWN)) console.log(`       ${fault}`);
  if (faults.length > MOST_FAULTS_SHOWN) console.log(`       and ${faults.length - MOST_FAULTS_SHOWN} more`);
  return faults.length === 0;
}

async function checkAll(data: string, only: string | undefined, _options: object, command: Command): Promise<void> {
  const known = readdirSync(suitesFolder).flatMap((file) => (file.endsWith('.js') ? [file.slice(0, -3)] : []));
  const names = known.filter((name) => name === (only ?? name) && existsSync(join(data, name)));
  if (names.length === 0) {
    command.error(`There is nothing to check in ${resolve(data, only ?? '')}.\nThe suites are: ${known.join(', ')}.`);
  }
  const results: boolean[] = [];
  for (const name of names) {
    const { suite } = (await import(new URL(`${name}.js`, suitesFolder).href)) as { suite: Suite };
    if (suite.extension && !existsSync(join(cliFolder, 'dist/features', suite.extension))) {
      console.log(`skip ${name}: @drumline/${suite.extension} is not in this build`);
    } else {
      results.push(...casesOf(suite, resolve(data, name)).map((check) => holds(name, check)));
    }
  }
  const failed = results.filter((passed) => !passed).length;
  console.log(`${results.length - failed} of ${results.length} cases conform`);
  process.exitCode = failed > 0 ? 1 : 0;
}

await new Command('conformance')
  .description('Checks the drumline command against reference data.')
  .argument('<dir>', 'a folder with a subfolder for each suite')
  .argument('[suite]', 'check only this one')
  .exitOverride((error) => process.exit(error.exitCode === 0 ? 0 : 2))
  .action(checkAll)
  .parseAsync();
