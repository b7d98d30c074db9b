import { fileURLToPath } from 'node:url';
import { createSave, DrumlineError } from '@drumline/core';
import { type OutputFile } from '@drumline/core/node';
import { MAX_SCENARIO_TICKS, type ScenarioRun } from '@drumline/core/scenario';
import type { Command } from 'commander';
import { wholeNumber, workersOption } from '../arguments.js';
import { pluginsOf, type Feature } from '../features.js';
import { withOutputs } from '../output-files.js';
import { printResult, type OutputOptions } from '../output.js';
import { Canvas } from '../picture/canvas.js';
import { MarchPicture } from '../picture/march.js';
import { openScenario } from '../playing/open-scenario.js';
import { play } from '../playing/play.js';
import { reportLines, reportOf, type Report } from '../playing/report.js';

interface DemoOptions extends OutputOptions {
  readonly ticks?: number;
  readonly workers: number;
  readonly png?: string;
}

interface March {
  readonly report: Report;
  readonly save: Uint8Array;
}

// The build copies it beside the program.
const SCENARIO = new URL('scenarios/two-armies.json', import.meta.url);
/** The moments in the picture, as shares of the march. */
const MOMENTS = [0, 0.2, 0.4, 1];
const PANEL_SIDE = 1024;
const GUTTER = 8;

function twoByTwo(panels: readonly Canvas[]): Canvas {
  const [across, down] = [panels[0].width + GUTTER, panels[0].height + GUTTER];
  const sheet = new Canvas(2 * across - GUTTER, 2 * down - GUTTER);
  panels.forEach((panel, index) => sheet.paste(panel, (index % 2) * across, (index >> 1) * down));
  return sheet;
}

async function march(run: ScenarioRun, end: number, saveAt: number, png: OutputFile | undefined): Promise<March> {
  const picture = png && new MarchPicture(run, PANEL_SIDE);
  const panels: Canvas[] = [];
  let save: Uint8Array = new Uint8Array();
  const times = await play(run, end, 'marching', () => {
    if (run.sim.tick === saveAt) save = createSave(run.sim);
    picture?.see();
    for (const moment of MOMENTS) if (picture && run.sim.tick === Math.round(moment * end)) panels.push(picture.draw());
  });
  png?.write(twoByTwo(panels).toPng());
  return { report: reportOf(run, times), save };
}

async function rootAfterRestore(run: ScenarioRun, { report, save }: March): Promise<string> {
  run.load(save);
  await play(run, report.tick, 'again from the save');
  return run.sim.root();
}

async function demo(options: DemoOptions, features: readonly Feature[]): Promise<void> {
  const open = (): Promise<ScenarioRun> =>
    openScenario(fileURLToPath(SCENARIO), { workers: options.workers, plugins: pluginsOf(features) });
  const first = await open();
  const end = options.ticks ?? first.scenario.ticks;
  const tick = Math.round(MOMENTS[2] * end);
  if (!options.json) console.error(`Two armies, ${first.tally().units} units in all, swap sides in ${end} ticks.`);
  const marched = await withOutputs([options.png], ([png]) => march(first, end, tick, png)).finally(() =>
    first.sim.dispose(),
  );
  const second = await open();
  const root = await rootAfterRestore(second, marched).finally(() => second.sim.dispose());
  if (root !== marched.report.root) {
    const problem = `The march ended on the root ${marched.report.root}, and from the save of tick ${tick} on ${root}.`;
    throw new DrumlineError('restore-diverged', problem, 'This is a fault in Drumline: please report it.');
  }
  printResult(options, { ...marched.report, restored: { tick, root } }, [
    ...reportLines(marched.report),
    `restored ${root}: the same, from a save of tick ${tick} in a fresh simulation`,
    ...(options.png === undefined ? [] : [`picture  ${options.png}`]),
  ]);
}

export function addDemoCommand(program: Command, features: readonly Feature[]): void {
  program
    .command('demo')
    .description('march two armies past each other, and prove that a save from mid-march ends the same')
    .option('--ticks <n>', 'stop at this tick', wholeNumber(MAX_SCENARIO_TICKS))
    .addOption(workersOption())
    .option('--png <file>', 'write a picture of four moments of the march')
    .action((options: DemoOptions) => demo(options, features));
}
