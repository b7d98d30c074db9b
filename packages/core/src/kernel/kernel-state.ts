import { SLOT_MASK } from '../state/entity.js';
import { ENTITY_TABLE, POOL_FIELDS, SLOT_FIELDS } from '../state/entity-pool.js';
import { t } from '../state/field-types.js';
import { definePlayerRecord, defineSchema, defineSingleton } from './content/schema.js';
import { defineSettings } from './content/settings.js';
import { Templates } from './content/template.js';
import { Timers } from './content/timer.js';

/** Players are numbered from 1 up to this. 0 is nobody: the owner of what is neutral, and the host as a sender. */
export const MAX_PLAYERS = 64;

export const TIMER_ROW_BITS = 21;

/** Capacities. Each is reserved once, and running out is an error that names it. */
export const Limits = defineSettings('core.limits', {
  maxEntities: t.int(65_535, { min: 1, max: SLOT_MASK }),
  maxTimers: t.int(131_071, { min: 1, max: (1 << TIMER_ROW_BITS) - 1 }),
  /** For all lists and tags together, in words of 4 bytes. */
  maxListWords: t.int(4_194_304, { min: 0, max: 1 << 28 }),
  /** Waiting commands, for each player. */
  maxPendingCommands: t.int(4096, { min: 1, max: 1 << 20 }),
});

/** Who sits at each player's place. Team 0 is no team. */
export const Seat = definePlayerRecord('core.Seat', {
  kind: t.enum(['human', 'bot', 'open', 'spectator']),
  team: t.int(0, { min: 0, max: MAX_PLAYERS }),
});

export const Clock = defineSingleton('core.Clock', { tick: t.int(), seed: t.long() });

const tagGrants = t.list(t.struct({ count: t.int(), source: t.int(), tag: t.tag() }));

export const Entities = defineSchema(ENTITY_TABLE, 'array', {
  ...SLOT_FIELDS,
  owner: t.int(),
  template: t.ref(Templates),
  tags: tagGrants,
});
export const Pool = defineSingleton('core.Pool', POOL_FIELDS);
export const PlayerTags = definePlayerRecord('core.PlayerTags', { tags: tagGrants });

/** A row is one timer. The column `heap` is indexed by place in the heap instead, and holds rows. */
export const TimerRows = defineSchema('core.Timers', 'array', {
  timer: t.ref(Timers),
  entity: t.entity(),
  data: t.int(),
  /** Four times the tick, plus the index of the phase. */
  due: t.int(),
  order: t.int(),
  /** Its place in the heap; in a free row, the next free row, negated. */
  place: t.int(),
  heap: t.int(),
});
export const TimerHeader = defineSingleton('core.TimerHeap', { size: t.int(), firstFree: t.int(), started: t.int() });
