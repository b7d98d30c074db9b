import { defineObserver } from '../../kernel/content/observer.js';
import { definePlugin, type Plugin } from '../../kernel/content/plugin.js';
import { defineSystem } from '../../kernel/content/system.js';
import type { Context } from '../../kernel/context.js';
import type { Entity } from '../../state/entity.js';
import { actions } from './actions.js';
import { Steps } from './engine.js';
import { Latents, ReportNames } from './latent.js';
import { takeFrom } from './pocket.js';
import { StepNames } from './script.js';
import { RUN, Running, Schedule, Watched } from './state.js';
import { alarmTimer, callOffWaits } from './waits.js';

/** Runs what was woken before the pass began. What these steps wake is for the next pass, so a pass always ends. */
function runWokenSteps(context: Context): void {
  if (context.table(Schedule).columns.woken.length[0] === 0) return;
  const { game } = context;
  const engine = context.service(Steps);
  const schedule = context.singleton(Schedule);
  const woken = schedule.woken.toArray();
  schedule.woken.resize(0);
  engine.hold();
  for (const { entity, run: serial, ticket, step, report, ...source } of woken) {
    const latent = source.latent === null ? undefined : game.get(Latents, source.latent);
    const result = takeFrom(context, latent?.results, entity, source.result) ?? {};
    const record = context.isAlive(entity) ? engine.runs.find(entity, serial) : 0;
    if (record === 0 || engine.runs.words[record + RUN.ticket] !== ticket) continue;
    const run = engine.runAt(context, entity, record);
    context.focus(entity);
    // One is missing only in an old save, which named a step, an action or an outcome that is no more.
    if (step === null || report === null || !latent) run?.cancel();
    else run?.enter(game.get(StepNames, step).name, { latent, outcome: game.get(ReportNames, report).name, result });
  }
  engine.release(context);
}

function cancelRuns(context: Context, entity: Entity): void {
  const engine = context.service(Steps);
  const { runs } = engine;
  if (runs.next(entity, 0) === 0) return;
  for (const script of engine.scriptsOf(entity))
    engine.runAt(context, entity, engine.recordOf(entity, script))?.cancel();
  // What is left is from an old save, whose script is no more.
  for (let record = runs.next(entity, 0); record !== 0; record = runs.next(entity, record)) {
    callOffWaits(engine, context, entity, runs.words[record + RUN.serial]);
  }
}

/** Named steps and what they wait for, which abilities and missions share. */
export const steps: Plugin = definePlugin({
  id: 'core.steps',
  provides: [
    ...[Running, Watched, Schedule, Steps, alarmTimer, ...actions],
    defineSystem({ id: 'core.steps', phase: 'AbilityExecution', priority: 10, run: runWokenSteps }),
    defineObserver({ id: 'core.steps.death', priority: -100, component: Running, destroyed: cancelRuns }),
  ],
});
