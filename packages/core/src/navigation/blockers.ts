import { defineComponent, defineSingleton } from '../kernel/content/schema.js';
import type { Context } from '../kernel/context.js';
import type { Query, View } from '../kernel/view.js';
import { Footprint } from '../level/footprint.js';
import { Absent } from '../level/spatial-index.js';
import { AgentLayer } from '../level/terrain.js';
import { Transform } from '../level/transform.js';
import { t } from '../state/field-types.js';
import { measureRoom } from './ground/grid.js';
import type { Ground } from './ground/ground.js';
import { Stamp, STAMP_FIELDS, Stamper, type GridChange } from './ground/stamps.js';
import { doubled } from './min-heap.js';
import type { Navigator } from './navigator.js';

/** Closes to these `AgentLayer` bits every cell that the entity's `Footprint` overlaps at its `Transform`. */
export const Blocker = defineComponent('core.Blocker', {
  layers: t.int(AgentLayer.ground | AgentLayer.water, { min: 0, max: 7 }),
});

/** The grid follows from `stamps`, not from the blockers, so a restore finds an update exactly as pending as it was. */
export const Blocking = defineSingleton('core.Blocking', {
  stamps: t.list(STAMP_FIELDS),
  /** What has changed since routes were last reviewed. */
  changes: t.list(t.struct({ left: t.int(), top: t.int(), right: t.int(), bottom: t.int(), opened: t.flag() })),
});

const STANDING: Query = { with: [Blocker, Transform, Footprint], without: [Absent] };
const CIRCLE = Footprint.fields.shape.options.indexOf('circle');

/** Carries blockers into the grid and into all that is worked out from it. */
export class Blockers {
  readonly #ground: Ground;
  readonly #navigator: Navigator;
  readonly #stamper: Stamper;
  #wanted: Int32Array = new Int32Array(16 * Stamp.words);

  constructor(ground: Ground, navigator: Navigator) {
    this.#ground = ground;
    this.#navigator = navigator;
    this.#stamper = new Stamper(ground.level, ground.grid);
  }

  /** Brings the stamps up to date with the blockers. */
  apply(context: Context): void {
    const length = this.#readBlockers(context);
    if (this.#stamper.shows(this.#wanted, length)) return;
    const { stamps, changes } = context.singleton(Blocking);
    stamps.resize(length / Stamp.words);
    stamps.words().set(this.#wanted.subarray(0, length));
    this.#stamper.show(stamps.words(), (change) => {
      this.#catchUp(change);
      changes.push(change);
    });
  }

  /** Brings the grid up to date with the stamps of a restored state. */
  restored(view: View): void {
    this.#stamper.show(view.singleton(Blocking).stamps.words(), (change) => this.#catchUp(change));
  }

  #catchUp(change: GridChange): void {
    measureRoom(this.#ground.grid, change);
    this.#ground.atlas.update(change);
    this.#navigator.changed?.(change);
  }

  #readBlockers(view: View): number {
    if (view.table(Blocker).count === 0) return 0;
    const { count, entities, rows } = view.query(STANDING);
    const { layers } = view.table(Blocker).columns;
    const { position, heading } = view.table(Transform).columns;
    const { shape, radius, halfSize } = view.table(Footprint).columns;
    while (this.#wanted.length < count * Stamp.words) this.#wanted = doubled(this.#wanted);
    const words = this.#wanted;
    for (let match = 0, at = 0; match < count; match++, at += Stamp.words) {
      const transform = rows[1][match];
      const footprint = rows[2][match];
      const round = shape[footprint] === CIRCLE;
      words[at + Stamp.owner] = entities[match];
      words[at + Stamp.layers] = layers[rows[0][match]];
      words[at + Stamp.x] = position.x[transform];
      words[at + Stamp.y] = position.y[transform];
      words[at + Stamp.heading] = round ? 0 : heading[transform];
      words[at + Stamp.radius] = round ? radius[footprint] : 0;
      words[at + Stamp.halfX] = round ? 0 : halfSize.x[footprint];
      words[at + Stamp.halfY] = round ? 0 : halfSize.y[footprint];
    }
    return count * Stamp.words;
  }
}
