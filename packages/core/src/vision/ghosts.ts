import type { Context } from '../kernel/context.js';
import type { ComponentView, TableView, View } from '../kernel/view.js';
import { type Entity, SLOT_MASK } from '../state/entity.js';
import { Remembered } from './components.js';
import { FogMemory } from './fog-state.js';
import type { Fog, Ghost } from './fog.js';
import { FOOTPRINT_WORDS, type Imprint } from './imprint.js';
import type { Scene } from './scene.js';
import type { Sightings } from './sightings.js';

// A ghost as the list holds it, with its fields in sorted order.
const ENTITY = 0;
const FOOTPRINT = 1;
const LOOK = FOOTPRINT + FOOTPRINT_WORDS;
const OWNER = LOOK + 1;
const STEALTH = LOOK + 2;
const TEMPLATE = LOOK + 3;
const GHOST_WORDS = LOOK + 4;

/** Each player's note of every remembered entity that it has seen. A note is a ghost while the entity is out of sight. */
export class Ghosts {
  /** By player: the index of each entity's note. */
  private indices: Map<number, number>[] = [];
  private readonly remembered: ComponentView<typeof Remembered.fields>;
  private readonly memory: TableView<typeof FogMemory.fields>;
  private readonly note = new Int32Array(GHOST_WORDS);
  private readonly imprint: Imprint;

  constructor(
    private readonly view: View,
    private readonly scene: Scene,
    private readonly sightings: Sightings,
    private readonly fog: Pick<Fog, 'sees'>,
  ) {
    this.remembered = view.table(Remembered);
    this.memory = view.table(FogMemory);
    this.imprint = scene.newImprint();
  }

  restore(): void {
    this.indices = Array.from({ length: this.view.playerCount + 1 }, (_, player) => {
      const { length } = this.memory.columns.ghosts;
      return new Map(Array.from({ length: length[player] }, (_, index) => [this.entityAt(player, index), index]));
    });
  }

  of(player: number): Ghost[] {
    return this.view
      .record(player, FogMemory)
      .ghosts.toArray()
      .filter(({ entity }, index) => !this.fog.sees(player, entity) && !this.seesPlace(player, index))
      .map(({ entity, template, owner, look, footprint: { position, heading, ...footprint } }) => {
        return { entity, template, owner, position, heading, footprint, look };
      });
  }

  /** Brings one cohort's notes up to date, or all for -1. */
  update(context: Context, cohort: number): void {
    const { remembered, scene } = this;
    for (let row = 0; row < remembered.count; row++) {
      const entity = remembered.entities[row];
      if (entity > 0 && (cohort < 0 || (entity & SLOT_MASK) % scene.turns === cohort))
        this.observe(context, entity, row);
    }
    for (let player = 1; player <= context.playerCount; player++) {
      for (let index = this.memory.columns.ghosts.length[player] - 1; index >= 0; index--) {
        const entity = this.entityAt(player, index);
        if (cohort >= 0 && (entity & SLOT_MASK) % scene.turns !== cohort) continue;
        // What is seen and still remembered has just been noted where it is.
        const isOutdated = this.fog.sees(player, entity)
          ? remembered.rowOf(entity) < 0 || scene.owners[entity & SLOT_MASK] === player
          : this.seesPlace(player, index);
        if (isOutdated) this.drop(context, player, index);
      }
    }
  }

  /** Those who watch an entity go keep no ghost of it. */
  depart(context: Context, entity: Entity): void {
    const { scene, note } = this;
    const place = scene.placeOf(entity);
    if (place < 0) return;
    scene.trace(entity, place, note, FOOTPRINT);
    for (let player = 1; player <= context.playerCount; player++) {
      const index = this.indices[player].get(entity);
      const stealth = this.sightings.stealthFrom(player, scene.owners[entity & SLOT_MASK], scene.stealthOf(entity));
      if (index !== undefined && this.sightings.seesFootprint(player, note, FOOTPRINT, stealth))
        this.drop(context, player, index);
    }
  }

  private observe(context: Context, entity: number, row: number): void {
    const { scene, note } = this;
    const place = scene.placeOf(entity);
    if (place < 0 || !context.isAlive(entity as Entity)) return;
    scene.trace(entity, place, note, FOOTPRINT);
    note[ENTITY] = entity;
    note[LOOK] = this.remembered.columns.look[row];
    note[OWNER] = scene.owners[entity & SLOT_MASK];
    note[STEALTH] = scene.stealthOf(entity);
    note[TEMPLATE] = scene.templates[entity & SLOT_MASK];
    const imprint = this.imprint.set(note, FOOTPRINT);
    for (let player = 1; player <= context.playerCount; player++) {
      const stealth = this.sightings.stealthFrom(player, note[OWNER], note[STEALTH]);
      if (player === note[OWNER] || !this.sightings.seesImprint(player, imprint, stealth)) continue;
      let index = this.indices[player].get(entity);
      if (index === undefined) {
        this.indices[player].set(entity, (index = this.indices[player].size));
        context.record(player, FogMemory).ghosts.resize(index + 1);
      }
      (context.lists as Int32Array).set(note, this.addressOf(player, index));
    }
  }

  private seesPlace(player: number, index: number): boolean {
    const { lists } = this.view;
    const at = this.addressOf(player, index);
    const stealth = this.sightings.stealthFrom(player, lists[at + OWNER], lists[at + STEALTH]);
    return this.sightings.seesFootprint(player, lists, at + FOOTPRINT, stealth);
  }

  private drop(context: Context, player: number, index: number): void {
    const { ghosts } = context.record(player, FogMemory);
    const last = ghosts.length - 1;
    this.indices[player].set(this.entityAt(player, last), index).delete(this.entityAt(player, index));
    ghosts.words().copyWithin(index * GHOST_WORDS, last * GHOST_WORDS);
    ghosts.resize(last);
  }

  private entityAt(player: number, index: number): Entity {
    return this.view.lists[this.addressOf(player, index) + ENTITY] as Entity;
  }

  private addressOf(player: number, index: number): number {
    return this.memory.columns.ghosts.start[player] + index * GHOST_WORDS;
  }
}
