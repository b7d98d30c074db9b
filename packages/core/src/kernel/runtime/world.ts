import { DrumlineError } from '../../errors/drumline-error.js';
import type { Capacity } from '../../state/capacity.js';
import { ComponentTable } from '../../state/component-table.js';
import { type Entity, NO_ENTITY, SLOT_MASK } from '../../state/entity.js';
import { EntityPool } from '../../state/entity-pool.js';
import type { Columns } from '../../state/inferred-types.js';
import { type Capacities, Store } from '../../state/store.js';
import type { Table } from '../../state/table.js';
import type { CompiledGame } from '../content/compiled-game.js';
import type { Definition } from '../content/registry.js';
import type { Component } from '../content/schema.js';
import type { Memory } from '../content/service.js';
import type { Context } from '../context.js';
import { Clock, Entities, Limits, PlayerTags, Pool, Seat, TimerHeader, TimerRows } from '../kernel-state.js';
import type { LevelData } from '../view.js';
import { JobRunner } from '../workers/job-runner.js';
import { CommandQueue } from './command-queue.js';
import { Lifecycle } from './lifecycle.js';
import { Notifier } from './notifier.js';
import { Outbox } from './outbox.js';
import { Payloads } from './payloads.js';
import { Queries } from './queries.js';
import { ServiceSet } from './services.js';
import type { TagHolders } from './tag-access.js';
import { TagRanges, TagStore } from './tag-store.js';
import { TimerQueue } from './timer-queue.js';
import { WorldView } from './world-view.js';

export interface WorldOptions {
  readonly game: CompiledGame;
  readonly level: LevelData | undefined;
  readonly playerCount: number;
  readonly memory: Memory;
  readonly warn: (message: string) => void;
}

function capacitiesOf({ game, playerCount }: WorldOptions): Capacities {
  const limits = game.settings(Limits);
  const limit = (name: keyof typeof limits, extra: number = 0): Capacity => ({
    size: limits[name] + extra,
    setting: `${Limits.id}.${name}`,
  });
  return {
    lists: limit('maxListWords'),
    rows({ id, scope }): Capacity {
      if (scope === 'component') return limit('maxEntities');
      if (scope === 'array') return limit(id === TimerRows.id ? 'maxTimers' : 'maxEntities', 1);
      return { size: scope === 'player' ? playerCount + 1 : 1, setting: 'players' };
    },
  };
}

/** The parts of one running simulation, wired together. Game code reaches them through a view or a context. */
export class World {
  readonly game: CompiledGame;
  readonly store: Store;
  readonly slots: Table;
  readonly seats: Table;
  readonly identity: Columns<typeof Entities.fields, Int32Array>;
  readonly clock: Columns<typeof Clock.fields, Int32Array>;
  readonly pool: EntityPool;
  readonly timers: TimerQueue;
  readonly entityTags: TagHolders<Entity>;
  readonly playerTags: TagHolders<number>;
  readonly lifecycle: Lifecycle;
  readonly notifier: Notifier;
  readonly queries: Queries = new Queries(this);
  readonly outbox: Outbox = new Outbox();
  readonly payloads: Payloads;
  readonly view: WorldView;
  readonly commands: CommandQueue;
  readonly services: ServiceSet;
  readonly jobs: JobRunner;

  /** The context of the tick under way. */
  context: Context | undefined;
  pass: number = 0;
  /** What is being worked on within the running system, for the error if it throws. */
  subject: Entity = NO_ENTITY;
  task: Definition | string | undefined;

  constructor(readonly options: WorldOptions) {
    const { game, memory } = options;
    const store = new Store(game.layout, capacitiesOf(options), (words) => memory.allocate(Int32Array, words));
    this.game = game;
    this.store = store;
    this.slots = store.table(Entities.id);
    this.seats = store.table(Seat.id);
    this.identity = this.slots.columns as World['identity'];
    this.clock = store.table(Clock.id).columns as World['clock'];
    this.pool = new EntityPool(this.slots, store.table(Pool.id));
    this.timers = new TimerQueue(store.table(TimerRows.id), store.table(TimerHeader.id));
    this.lifecycle = new Lifecycle(this);
    this.notifier = new Notifier(this);
    const ranges = new TagRanges(game);
    this.entityTags = {
      store: new TagStore(this.slots, ranges),
      rowOf: (entity): number => (this.pool.holds(entity) ? entity & SLOT_MASK : -1),
      requireRow: (entity): number => this.lifecycle.requireSlot(entity),
      changed: (entity, tag, held): void => this.notifier.entity('tagChanged', entity, tag, held),
    };
    this.playerTags = {
      store: new TagStore(store.table(PlayerTags.id), ranges),
      rowOf: (player): number => this.seats.rowOf(player),
      requireRow: (player): number => this.seats.requireRow(player),
      changed: (player, tag, held): void => this.notifier.playerTag(player, tag, held),
    };
    this.payloads = new Payloads(game);
    this.view = new WorldView(this);
    this.commands = new CommandQueue(store, this.view, this.payloads, this.outbox);
    this.services = new ServiceSet(this.view, memory);
    this.services.startAll();
    this.jobs = new JobRunner(this.view, memory);
  }

  componentTable({ id }: Component): ComponentTable {
    const table = this.store.table(id);
    if (table instanceof ComponentTable) return table;
    throw new DrumlineError('not-a-component', `${id} is not a component.`, 'Reach it with singleton() or record().');
  }

  isAlive(entity: Entity): boolean {
    return this.pool.holds(entity) && this.lifecycle.doomed[entity & SLOT_MASK] === 0;
  }

  requireContext(): Context {
    if (this.context) return this.context;
    const remedy = 'Use the context that each call is given. From outside a tick, submit a command.';
    throw new DrumlineError('outside-tick', 'State can change only inside a tick, through its own context.', remedy);
  }

  /** The end of a system, command or timer: the point at which the dead go and rows move. */
  settle(): void {
    this.subject = NO_ENTITY;
    this.task = undefined;
    this.lifecycle.settle();
    this.pass++;
  }

  /** After the store has been cleared or loaded. */
  stateReplaced(): void {
    this.lifecycle.forget();
    this.outbox.take();
    this.settle();
    this.services.restoreAll();
  }
}
