import { readFileSync } from 'node:fs';
import { Command } from 'commander';
import { commands } from './commands/index.js';
import { reportFailure } from './failure.js';
import { loadFeatures } from './features.js';

function version(): string {
  return (JSON.parse(readFileSync(new URL('../package.json', import.meta.url), 'utf8')) as { version: string }).version;
}

async function main(): Promise<void> {
  // Results go straight to stdout. Whatever a game logs must not get in among them.
  globalThis.console = new console.Console(process.stderr);
  const program = new Command('drumline')
    .description('Runs and inspects Drumline simulations.')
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

await main().catch((error: unknown) => {
  process.exitCode = reportFailure(error, process.argv.includes('--json'));
});
