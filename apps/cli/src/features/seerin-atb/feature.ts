import { readInput } from '@drumline/core/node';
import type { Command } from 'commander';
import type { Feature } from '../../features.js';
import { type OutputOptions, printResult } from '../../output.js';
import { type PlayedStep, playScript } from './play-script.js';
import { readScript, SCRIPT_LIMIT_MIB } from './script.js';

function linesOf({ events, active, ready, charge, op, ...given }: PlayedStep): string[] {
  const pairs = (values: object): string =>
    Object.entries(values)
      .map(([name, value]) => `${name}=${value}`)
      .join(' ');
  return [
    `${`${op} ${pairs(given)}`.padEnd(40)} active ${active ?? '-'}  ready [${ready.join(' ')}]  charge ${pairs(charge)}`,
    ...events.map((event) => `  beat ${event.beat}: ${event.type} ${'id' in event ? event.id : event.label}`),
  ];
}

function addAtbCommand(program: Command): void {
  program
    .command('atb')
    .description('Play a script of inputs on the active-time battle engine.')
    .argument('<script>', `a JSON file, { "steps": [{ "op": "add", "id": 1 }, ...] }, of up to ${SCRIPT_LIMIT_MIB} MiB`)
    .addHelpText(
      'after',
      '\nOps: add, finish, freeze, thaw, destroy, clearTurn (id); beat (times); canCharge (id, value);\nrate (id, percent); schedule (label, delay, and owner or effect).',
    )
    .action(async (file: string, options: OutputOptions) => {
      const steps = await playScript(readScript(readInput(file, SCRIPT_LIMIT_MIB), file));
      printResult(options, { steps }, options.json ? [] : steps.flatMap(linesOf));
    });
}

export const feature: Feature = { commands: [addAtbCommand] };
