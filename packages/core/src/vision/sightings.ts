import type { View } from '../kernel/view.js';
import { Capability } from '../relations/capabilities.js';
import { type Relations, relationsOf } from '../relations/relations.js';
import type { ReadonlyColumn } from '../state/inferred-types.js';
import { lowestBit } from './bits.js';
import type { Imprint } from './imprint.js';
import type { Scene } from './scene.js';
import type { Viewers } from './viewers.js';

/** What a player sees through all its sources. The ledger is read at each question, so a revocation shows at once. */
export class Sightings {
  private readonly relations: Relations;
  private readonly imprint: Imprint;
  private sources: number[][] = [];
  private sourcesAtVersion = -1;

  constructor(
    view: View,
    scene: Scene,
    private readonly viewers: Viewers,
  ) {
    this.relations = relationsOf(view);
    this.imprint = scene.newImprint();
  }

  /** The players whose own viewers serve a player: itself, and those who grant it ShareVision. */
  sourcesOf(player: number): readonly number[] {
    if (this.sourcesAtVersion !== this.relations.version) this.readLedger();
    return this.sources[player];
  }

  /** The layers that hide an owner's entity from a player: none, if the owner shares its vision with that player. */
  stealthFrom(player: number, owner: number, layers: number): number {
    return layers !== 0 && this.sourcesOf(player).includes(owner) ? 0 : layers;
  }

  /** Whether a cell is seen plainly or, if `stealth` names layers, on one of those. */
  seesCell(player: number, x: number, y: number, stealth: number): boolean {
    const sources = this.sourcesOf(player);
    for (let index = 0; index < sources.length; index++) {
      for (let rest = stealth === 0 ? 1 : (stealth & 0xff) << 1; rest !== 0; rest &= rest - 1) {
        if (this.viewers.plane(sources[index], lowestBit(rest))?.has(x, y)) return true;
      }
    }
    return false;
  }

  /** Whether any cell of the placed footprint at `at` is seen. */
  seesFootprint(player: number, words: ReadonlyColumn, at: number, stealth: number): boolean {
    return this.seesImprint(player, this.imprint.set(words, at), stealth);
  }

  seesImprint(player: number, imprint: Imprint, stealth: number): boolean {
    const sources = this.sourcesOf(player);
    let isNear = false;
    for (let index = 0; index < sources.length; index++)
      isNear ||= this.viewers.plane(sources[index], 0)?.hasAny(imprint) === true;
    if (!isNear) return false;
    for (let y = imprint.top; y <= imprint.bottom; y++) {
      for (let x = imprint.left; x <= imprint.right; x++) {
        if (this.seesCell(player, x, y, stealth) && imprint.holds(x, y)) return true;
      }
    }
    return false;
  }

  private readLedger(): void {
    const { relations } = this;
    const players = Array.from({ length: relations.stride }, (_, player) => player);
    this.sources = players.map((to) => players.filter((from) => relations.grants(from, to, Capability.ShareVision)));
    this.sourcesAtVersion = relations.version;
  }
}
