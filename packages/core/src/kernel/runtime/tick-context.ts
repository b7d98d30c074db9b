import { DrumlineError } from '../../errors/drumline-error.js';
import { quote } from '../../errors/suggest.js';
import { nextUint32, Random, seedStream } from '../../math/random.js';
import { misfitError } from '../../state/codec.js';
import { type Entity, NO_ENTITY } from '../../state/entity.js';
import type { Fields } from '../../state/field-types.js';
import type { Patch, Patches } from '../../state/inferred-types.js';
import type { Place } from '../../state/layout.js';
import type { Modifier } from '../../state/modifiers.js';
import type { Table } from '../../state/table.js';
import type { Command, Rejection } from '../content/command.js';
import type { EventType } from '../content/event.js';
import type { Job } from '../content/job.js';
import type { RandomStream } from '../content/random-stream.js';
import type { Component, FieldRef, Part, Schema } from '../content/schema.js';
import { PHASES } from '../content/system.js';
import type { Template } from '../content/template.js';
import { type Timer, Timers } from '../content/timer.js';
import type { Context, SpawnOptions } from '../context.js';
import { Clock } from '../kernel-state.js';
import type { World } from './world.js';
import { WorldView } from './world-view.js';

const NO_PARTS: readonly Part[] = [];
const LAST_TIMER_TICK = (1 << 29) - 1;

/** Made anew for each tick, so that one kept from an earlier tick can tell. */
export class TickContext extends WorldView implements Context {
  override get world(): World {
    this.assertWritable();
    return this.target;
  }

  get canSpawn(): boolean {
    return this.world.pool.hasRoom;
  }

  override assertWritable(): void {
    if (this.target.context === this) return;
    const remedy = 'Use the context that each call is given, and keep handles rather than facades.';
    throw new DrumlineError('outside-tick', 'A context, or something got from one, was kept past its tick.', remedy);
  }

  spawn(template: Template | string | null = null, options?: SpawnOptions): Entity {
    const id = typeof template === 'string' || template === null ? template : template.id;
    return this.world.lifecycle.spawn(id, options?.owner ?? 0, options?.with ?? NO_PARTS);
  }

  destroy(entity: Entity): boolean {
    return this.world.lifecycle.destroy(entity);
  }

  setOwner(entity: Entity, player: number): void {
    this.world.lifecycle.setOwner(entity, player);
  }

  add<Members extends Fields>(entity: Entity, component: Component<Members>, values?: Patches<Members>): void {
    this.world.lifecycle.add(entity, component, values);
  }

  remove(entity: Entity, component: Component): boolean {
    const { world } = this;
    return world.lifecycle.remove(entity, world.componentTable(component));
  }

  set<Members extends Fields>(key: number, { id }: Schema<Members>, values: Patches<Members>): void {
    const table = this.world.store.table(id);
    writeChecked(table, key, table.layout.row, values);
  }

  write<Type>(key: number, { schema, path }: FieldRef<Type>, value: Patch<Type>): void {
    const table = this.world.store.table(schema);
    writeChecked(table, key, table.layout.place(path), value);
  }

  modify(key: number, { schema, path }: FieldRef<unknown>, modifier: Modifier | null): void {
    const table = this.world.store.table(schema);
    table.modify(table.requireRow(key), table.layout.place(path), modifier);
  }

  random({ id }: RandomStream): Random {
    const words = this.world.store.table(id).data;
    return new Random(() => {
      this.assertWritable();
      if ((words[0] | words[1] | words[2] | words[3]) === 0) seedStream(words, 0, this.singleton(Clock).seed, id);
      return nextUint32(words, 0);
    });
  }

  emit<Members extends Fields>(event: EventType<Members>, entity: Entity, payload: Patches<Members> = {}): void {
    const { world } = this;
    const codec = world.payloads.of(event);
    const found = codec.check(payload);
    if (found) throw misfitError(event.id, found);
    world.outbox.events.push({ type: event.id, tick: this.tick, entity, payload: codec.complete(payload) });
  }

  submit(player: number, command: Command): Rejection | undefined {
    return this.world.commands.submit(player, command, this.tick + 1, this.tick + 1);
  }

  startTimer(timer: Timer, delay: number, entity: Entity = NO_ENTITY, data: number = 0): number {
    const { game, timers } = this.world;
    const { id, phase } = game.get(Timers, timer.id);
    const due = this.tick + delay;
    if (!Number.isInteger(delay) || delay < 1 || due > LAST_TIMER_TICK || (data | 0) !== data) {
      const problem = `The timer ${id} was started with the delay ${quote(delay)} and the data ${quote(data)}.`;
      const remedy = `Give 1 or more whole ticks that end by tick ${LAST_TIMER_TICK}, and a 32-bit integer.`;
      throw new DrumlineError('timer-invalid', problem, remedy);
    }
    return timers.start(game.rankOf(Timers, id), due * PHASES.length + PHASES.indexOf(phase), entity, data);
  }

  cancelTimer(id: number): boolean {
    const { timers } = this.world;
    const row = timers.rowOf(id);
    if (row !== 0) timers.remove(row);
    return row !== 0;
  }

  run<Data, Scratch>(job: Job<Data, Scratch>, count: number, params?: ArrayLike<number>): Data {
    return this.world.jobs.run(job.id, count, params) as Data;
  }

  focus(entity: Entity): void {
    this.world.subject = entity;
  }
}

function writeChecked(table: Table, key: number, place: Place, patch: unknown): void {
  table.check(place, patch);
  table.write(table.requireRow(key), place, patch);
}
