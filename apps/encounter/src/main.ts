import { randomInt } from 'node:crypto';
import { Command, InvalidArgumentError } from 'commander';
import { createTournament, type Tally } from './balance.js';
import { type Tactic, TACTICS } from './rules/game.js';
import { Session, type SessionOptions } from './session.js';
import { play, type PlayOptions } from './terminal/play.js';

function within(least: number, most: number): (text: string) => number {
  return (text: string): number => {
    const value = /^\d+$/.test(text) ? Number(text) : NaN;
    if (value >= least && value <= most) return value;
    throw new InvalidArgumentError(`Give a whole number from ${least} to ${most}.`);
  };
}

async function playBattle(given: Partial<SessionOptions> & Omit<PlayOptions, 'seed'>, command: Command): Promise<void> {
  const options = { seed: randomInt(1_000_000), ...given };
  const session = await Session.start(options);
  if (process.stdin.isTTY && process.stdout.isTTY) return play(session, options);
  if (!options.auto) command.error('Playing needs a terminal.\nAdd --auto to print a battle that plays itself.');
  while (!session.ended) session.step();
  console.log(session.log.join('\n'));
}

function tallyLine({ tactic, battles, wins, draws, winRate, interval, meanTurns }: Tally): string {
  const [rate, low, high] = [winRate, ...interval].map((share) => `${(100 * share).toFixed(1)}%`);
  const counts = `${wins} of ${battles} won, ${draws} drawn, ${meanTurns.toFixed(1)} turns a battle`;
  return `${tactic.padEnd(8)} ${rate.padStart(6)}  (95% interval ${low} to ${high})  ${counts}`;
}

async function balance({ battles, seed, json }: { battles: number; seed: number; json?: boolean }): Promise<void> {
  const tallies: Tally[] = [];
  if (!json) console.log(`The party's win rate by its tactics, on seeds ${seed} to ${seed + battles - 1}:`);
  for (const tactic of Object.keys(TACTICS) as Tactic[]) {
    const tally = (await createTournament(tactic))(battles, seed);
    tallies.push(tally);
    if (!json) console.log(tallyLine(tally));
  }
  if (json) console.log(JSON.stringify({ tallies }));
}

const seedParser = within(0, 2 ** 32);
const program = new Command('encounter')
  .description('A small party battle on the active-time battle engine.')
  .exitOverride((error) => process.exit(error.exitCode === 0 ? 0 : 2));
program
  .command('play', { isDefault: true })
  .description('Play in the terminal.')
  .option('--seed <n>', 'the same seed and choices give the same battle (default: a random one)', seedParser)
  .option('--speed <n>', 'how many times as fast as normal', within(1, 30), 1)
  .option('--active', 'let time run on while you choose, so that poison still bites')
  .option('--auto', 'watch the party play itself')
  .option('--save <file>', 'the file for the keys s and l', 'encounter.save')
  .action(playBattle);
program
  .command('balance')
  .description('Play seeded battles with no human, and print win rates.')
  .option('--battles <n>', 'for each tactic', within(1, 1_000_000), 2000)
  .option('--seed <n>', 'the first seed', seedParser, 1)
  .option('--json', 'print one JSON value and nothing else')
  .action(balance);
await program.parseAsync();
