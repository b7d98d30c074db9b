import { definePlugin, type Plugin } from '../kernel/content/plugin.js';
import { defineSetup } from '../kernel/content/system.js';
import { defineTags } from '../kernel/content/tag.js';
import { Capability, GrantSource, RelationSettings } from './capabilities.js';
import { CapabilityChanged } from './ledger.js';
import { Ledger, relationCache } from './relations.js';
import { setCapability } from './set-capability.js';
import { seedTeams } from './teams.js';

/** What each player lets each other player do. */
export const relations: Plugin = definePlugin({
  id: 'core.relations',
  provides: [
    ...defineTags(...Object.values(Capability), ...Object.values(GrantSource)),
    RelationSettings,
    Ledger,
    relationCache,
    CapabilityChanged,
    setCapability,
    defineSetup({ id: 'core.teams', priority: -1000, run: seedTeams }),
  ],
});
