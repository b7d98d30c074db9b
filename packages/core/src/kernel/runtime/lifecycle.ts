import { DrumlineError } from '../../errors/drumline-error.js';
import { ComponentTable } from '../../state/component-table.js';
import { type Entity, formatEntity, NO_ENTITY, SLOT_MASK } from '../../state/entity.js';
import type { Component, Part } from '../content/schema.js';
import { BARE_ENTITY, planSpawn, type SpawnPlan } from './spawn-plan.js';
import type { World } from './world.js';

/** Entities and their components coming and going. */
export class Lifecycle {
  /** By slot: 1 from `destroy` until the entity is taken apart. Between systems, all zero. */
  readonly doomed: Uint8Array;
  readonly tables: readonly ComponentTable[];
  private readonly dying: Entity[] = [];
  private readonly holed: ComponentTable[] = [];
  /** Components whose observers are being told of their removal, and so cannot be removed again. */
  private readonly leaving: [Entity, ComponentTable][] = [];
  private readonly plans: Map<string, SpawnPlan> = new Map();
  /** How many are dead and not yet taken apart. */
  dyingCount: number = 0;
  private dismantling: Entity = NO_ENTITY;

  constructor(private readonly world: World) {
    this.doomed = new Uint8Array(world.slots.capacity.size);
    this.tables = world.store.tables.filter((table) => table instanceof ComponentTable);
  }

  spawn(template: string | null, owner: number, parts: readonly Part[]): Entity {
    const { world } = this;
    const plan = template === null ? BARE_ENTITY : this.planOf(template);
    world.seats.requireRow(owner);
    for (const { schema, values } of parts) {
      const table = world.componentTable(schema as Component);
      table.check(table.layout.row, values);
    }
    const entity = world.pool.create();
    const slot = entity & SLOT_MASK;
    world.identity.owner[slot] = owner;
    world.identity.template[slot] = plan.rank;
    world.entityTags.store.reset(slot, plan.tags);
    for (const { table, words, withLists } of plan.rows) {
      const row = table.insert(entity, words);
      if (withLists) table.write(row, table.layout.row, withLists);
    }
    let { tables } = plan;
    for (const { schema, values } of parts) {
      const table = world.componentTable(schema as Component);
      let row = table.rowOf(entity);
      if (row < 0) {
        row = table.insert(entity, table.layout.initial);
        tables = [...tables, table];
      }
      table.write(row, table.layout.row, values);
    }
    world.notifier.components('added', entity, tables);
    world.notifier.entity('spawned', entity);
    return entity;
  }

  destroy(entity: Entity): boolean {
    if (!this.world.isAlive(entity)) return false;
    this.doomed[entity & SLOT_MASK] = 1;
    this.dying.push(entity);
    this.dyingCount++;
    return true;
  }

  setOwner(entity: Entity, player: number): void {
    const { world } = this;
    const slot = this.requireSlot(entity);
    const previous = world.identity.owner[slot];
    world.identity.owner[slot] = world.seats.requireRow(player);
    if (previous !== player) world.notifier.entity('ownerChanged', entity, previous);
  }

  add(entity: Entity, component: Component, values: object | undefined): void {
    const table = this.world.componentTable(component);
    this.requireSlot(entity === this.dismantling ? NO_ENTITY : entity, entity);
    if (table.rowOf(entity) >= 0) {
      const problem = `Entity ${formatEntity(entity)} has ${table.layout.schema.id} already.`;
      throw new DrumlineError('component-present', problem, 'Ask with has() first, or change it with set().');
    }
    if (values) table.check(table.layout.row, values);
    const row = table.insert(entity, table.layout.initial);
    if (values) table.write(row, table.layout.row, values);
    this.world.notifier.components('added', entity, [table]);
    this.world.notifier.entity('componentAdded', entity, component);
  }

  remove(entity: Entity, table: ComponentTable): boolean {
    const row = table.rowOf(entity);
    if (row < 0 || entity === this.dismantling) return false;
    for (const [other, from] of this.leaving) if (other === entity && from === table) return false;
    this.leaving.push([entity, table]);
    this.world.notifier.components('removed', entity, [table]);
    this.leaving.pop();
    this.vacate(table, row);
    return true;
  }

  /** Takes the dead apart, in the order of their deaths and with those that they take along, then closes the holes. */
  settle(): void {
    if (this.dying.length + this.holed.length === 0) return;
    for (const entity of this.dying) this.dismantle(entity);
    this.dying.length = 0;
    for (const table of this.holed) table.settle();
    this.holed.length = 0;
  }

  /** Drops what a failed tick left half done. */
  forget(): void {
    for (const entity of this.dying) this.doomed[entity & SLOT_MASK] = 0;
    this.dying.length = this.holed.length = this.leaving.length = this.dyingCount = 0;
    this.dismantling = NO_ENTITY;
  }

  requireSlot(entity: Entity, named: Entity = entity): number {
    if (this.world.pool.holds(entity)) return entity & SLOT_MASK;
    throw new DrumlineError('entity-gone', `Entity ${formatEntity(named)} is gone.`, 'Ask with isAlive() first.');
  }

  private dismantle(entity: Entity): void {
    const { world } = this;
    const slot = entity & SLOT_MASK;
    world.notifier.entity('destroyed', entity);
    this.dismantling = entity;
    world.notifier.entity('removed', entity);
    this.dismantling = NO_ENTITY;
    for (const table of this.tables) {
      const row = table.count > 0 ? table.rowOf(entity) : -1;
      if (row >= 0) this.vacate(table, row);
    }
    world.entityTags.store.reset(slot, BARE_ENTITY.tags);
    world.identity.owner[slot] = world.identity.template[slot] = this.doomed[slot] = 0;
    world.pool.release(entity);
    this.dyingCount--;
  }

  private vacate(table: ComponentTable, row: number): void {
    if (table.vacate(row)) this.holed.push(table);
  }

  private planOf(template: string): SpawnPlan {
    const { world } = this;
    let plan = this.plans.get(template);
    if (!plan) {
      plan = planSpawn(world.game.template(template), world.game, (component) => world.componentTable(component));
      this.plans.set(template, plan);
    }
    return plan;
  }
}
