import { readFileSync } from 'node:fs';
import { Command } from 'commander';
import { commands } from './commands/index.js';
import { reportFailure } from './failure.js';
import { loadFeatures } from './features.js';
import { reserveStdout, writeStdout } from './output.js';

function version(): string {
  return (JSON.parse(readFileSync(new URL('../package.json', import.meta.url), 'utf8')) as { version: string }).version;
}

async function main(): Promise<void> {
  reserveStdout();
  const program = new Command('drumline')
    .description('Runs and inspects Drumline simulations.')
    .configureOutput({ writeOut: writeStdout })
    .version(version())
    .showHelpAfterError('Add --help to see how it is used.')
    .exitOverride();
  const features = await loadFeatures(new URL('features/', import.meta.url));
  for (const add of [...commands, ...features.flatMap((feature) => feature.commands ?? [])]) add(program, features);
  for (const command of program.commands) command.option('--json', 'print one JSON value and nothing else');
  await program.parseAsync();
}

// A reader that has seen enough, such as `head`, is no fault.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') process.exitCode = reportFailure(error, false);
});

const json = process.argv.includes('--json');

// Such as from a promise that a game's code left behind.
process.on('uncaughtException', (error) => process.exit(reportFailure(error, json && process.exitCode === undefined)));

process.exitCode = await main().then(
  () => process.exitCode ?? 0,
  (error: unknown) => reportFailure(error, json),
);
