import { defineObserver } from '../../kernel/content/observer.js';
import { definePlugin, type Plugin } from '../../kernel/content/plugin.js';
import { production } from '../production/plugin.js';
import { build, cancelSite, construct } from './abilities.js';
import { Construction, ConstructionChanged, JobCount, jobOf, StageReached } from './construction.js';
import { cancelConstruction, queueConstruction } from './jobs.js';
import { Builder } from './sites.js';

const jobs = defineObserver({
  id: 'core.construction',
  priority: -200,
  component: Construction,
  added(context, entity) {
    if (context.get(entity, Construction).startQueued) queueConstruction(context, entity);
  },
  removed: (context, entity) => void cancelConstruction(context, jobOf(context, entity)),
});

/** Construction jobs, and builders that place sites and work on them. */
export const construction: Plugin = definePlugin({
  id: 'core.construction',
  requires: [production],
  provides: [Construction, JobCount, Builder, ConstructionChanged, StageReached, jobs, build, construct, cancelSite],
});
