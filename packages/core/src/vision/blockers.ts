import type { Context } from '../kernel/context.js';
import type { ReadonlyColumn } from '../state/inferred-types.js';
import { FogStamps } from './fog-state.js';
import { FOOTPRINT_WORDS, type Imprint } from './imprint.js';
import type { Scene } from './scene.js';
import type { CellBox } from './skyline.js';

const TOP = FOOTPRINT_WORDS;
const STAMP_WORDS = FOOTPRINT_WORDS + 1;
const BLOCK_SHIFT = 4;

/** Keeps the skyline in step with the entities that block sight, and knows where it has just changed. */
export class Blockers {
  /** Where the last `update` changed the skyline. */
  readonly changes: CellBox[] = [];
  private readonly imprint: Imprint;
  private readonly stamp = new Int32Array(STAMP_WORDS);
  /** 1 for each block of cells that one of `changes` touches. */
  private readonly changedBlocks: Uint8Array;
  private readonly blocksAcross: number;
  private isRaised = false;

  constructor(private readonly scene: Scene) {
    this.imprint = scene.newImprint();
    this.blocksAcross = (scene.skyline.width >> BLOCK_SHIFT) + 1;
    this.changedBlocks = new Uint8Array(this.blocksAcross * ((scene.skyline.height >> BLOCK_SHIFT) + 1));
  }

  /** Builds the skyline again from stamps alone. */
  restore(stamps: ReadonlyColumn): void {
    this.forgetChanges();
    if (!this.isRaised && stamps.length === 0) return;
    const { width, height } = this.scene.skyline;
    this.note({ left: 0, top: 0, right: width - 1, bottom: height - 1 });
    this.rebuild(stamps);
  }

  /** Stamps every blocker as it is now. */
  update(context: Context): void {
    const { scene, stamp, imprint } = this;
    const list = context.singleton(FogStamps).blockers;
    this.forgetChanges();
    if (list.length === 0 && scene.blockers.count === 0) return;
    const oldEnd = list.length * STAMP_WORDS;
    if (list.length < scene.blockers.count) list.resize(scene.blockers.count);
    const stamps = list.words();
    let end = 0;
    for (let row = 0; row < scene.blockers.count; row++) {
      const entity = scene.blockers.entities[row];
      const place = scene.placeOf(entity);
      if (place < 0) continue;
      scene.trace(entity, place, stamp, 0);
      stamp[TOP] = scene.topOf(place, row);
      if (end >= oldEnd || !isStoredAt(stamp, stamps, end)) {
        if (end < oldEnd) this.note(imprint.set(stamps, end));
        this.note(imprint.set(stamp, 0));
        stamps.set(stamp, end);
      }
      end += STAMP_WORDS;
    }
    for (let gone = end; gone < oldEnd; gone += STAMP_WORDS) this.note(imprint.set(stamps, gone));
    list.resize(end / STAMP_WORDS);
    if (this.changes.length > 0) this.rebuild(list.words());
  }

  /** Whether one of `changes` is in or near a box, which may reach outside the grid. */
  isChangedNear(left: number, top: number, right: number, bottom: number): boolean {
    const lastColumn = Math.min(this.scene.skyline.width - 1, right) >> BLOCK_SHIFT;
    const lastRow = Math.min(this.scene.skyline.height - 1, bottom) >> BLOCK_SHIFT;
    for (let row = Math.max(0, top) >> BLOCK_SHIFT; row <= lastRow; row++) {
      for (let column = Math.max(0, left) >> BLOCK_SHIFT; column <= lastColumn; column++) {
        if (this.changedBlocks[row * this.blocksAcross + column] === 1) return true;
      }
    }
    return false;
  }

  forgetChanges(): void {
    if (this.changes.length === 0) return;
    this.changedBlocks.fill(0);
    this.changes.length = 0;
  }

  private note({ left, top, right, bottom }: CellBox): void {
    if (left > right || top > bottom) return;
    this.changes.push({ left, top, right, bottom });
    for (let row = top >> BLOCK_SHIFT; row <= bottom >> BLOCK_SHIFT; row++) {
      const start = row * this.blocksAcross;
      this.changedBlocks.fill(1, start + (left >> BLOCK_SHIFT), start + (right >> BLOCK_SHIFT) + 1);
    }
  }

  private rebuild(stamps: ReadonlyColumn): void {
    const { skyline } = this.scene;
    for (const box of this.changes) skyline.revert(box);
    for (let at = 0; at < stamps.length; at += STAMP_WORDS) {
      const imprint = this.imprint.set(stamps, at);
      if (!this.isChangedNear(imprint.left, imprint.top, imprint.right, imprint.bottom)) continue;
      for (let y = imprint.top; y <= imprint.bottom; y++) {
        for (let x = imprint.left, cell = y * skyline.width + x; x <= imprint.right; x++, cell++) {
          if (imprint.holds(x, y)) skyline.tops[cell] = Math.max(skyline.tops[cell], stamps[at + TOP]);
        }
      }
    }
    for (const box of this.changes) skyline.refresh(box);
    this.isRaised = stamps.length > 0;
  }
}

function isStoredAt(stamp: Int32Array, stamps: Int32Array, at: number): boolean {
  for (let word = 0; word < stamp.length; word++) if (stamps[at + word] !== stamp[word]) return false;
  return true;
}
