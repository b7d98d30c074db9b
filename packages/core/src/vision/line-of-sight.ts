// @kernel
import type { View } from '../kernel/view.js';
import type { Vec2 } from '../math/vec2.js';
import type { Entity } from '../state/entity.js';
import { Sight } from './components.js';
import { FOOTPRINT_WORDS, type Imprint } from './imprint.js';
import { type Scene, STEP_SHIFT } from './scene.js';

const USUAL_EYE_HEIGHT = Sight.fields.eyeHeight.initial;

/** Lines between the centres of fog cells, by the rule that the fog itself follows. */
export class LinesOfSight {
  private readonly target: Imprint;
  private readonly words = new Int32Array(FOOTPRINT_WORDS);
  private targetBlocks = false;
  private eye = 0;

  constructor(
    private readonly view: View,
    private readonly scene: Scene,
  ) {
    this.target = scene.newImprint();
  }

  isClear(from: Entity | Vec2, to: Entity | Vec2): boolean {
    const { scene } = this;
    const start = this.cellOf(from);
    const end = this.cellOf(to);
    if (start < 0 || end < 0) return false;
    this.eye = this.eyeOf(from);
    this.targetBlocks = typeof to === 'number' && scene.blockers.rowOf(to) >= 0;
    if (typeof to === 'number') {
      const place = scene.placeOf(to);
      const { position } = scene.transforms.columns;
      const ground = scene.level.heights[scene.levelCell(position.x[place], position.y[place])];
      // What flies higher than an eye's height is seen over whatever lies below it.
      if (scene.baseOf(place) > ground + (USUAL_EYE_HEIGHT >> STEP_SHIFT))
        this.eye = Math.max(this.eye, scene.baseOf(place));
      if (this.targetBlocks) {
        scene.trace(to, place, this.words, 0);
        this.target.set(this.words, 0);
      }
    }
    return this.walk(start & 0xffff, start >> 16, end & 0xffff, end >> 16);
  }

  /** -1 for an entity that is gone or nowhere. */
  private cellOf(end: Entity | Vec2): number {
    const { scene } = this;
    if (typeof end !== 'number') return scene.fogCell(end.x, end.y);
    const place = this.view.isAlive(end) ? scene.placeOf(end) : -1;
    const { position } = scene.transforms.columns;
    return place < 0 ? -1 : scene.fogCell(position.x[place], position.y[place]);
  }

  private eyeOf(from: Entity | Vec2): number {
    const { scene } = this;
    if (typeof from !== 'number')
      return scene.level.heights[scene.levelCell(from.x, from.y)] + (USUAL_EYE_HEIGHT >> STEP_SHIFT);
    const row = scene.sights.rowOf(from);
    return scene.eyeOf(from, scene.placeOf(from), row < 0 ? USUAL_EYE_HEIGHT : scene.sights.columns.eyeHeight[row]);
  }

  // `lead` says which side of the next cell corner the line passes; at 0 it touches the cells on both sides.
  private walk(x: number, y: number, endX: number, endY: number): boolean {
    const spanX = Math.abs(endX - x);
    const spanY = Math.abs(endY - y);
    const stepX = endX > x ? 1 : -1;
    const stepY = endY > y ? 1 : -1;
    for (let lead = spanX - spanY; x !== endX || y !== endY;) {
      if (lead === 0 && (this.blocks(x + stepX, y) || this.blocks(x, y + stepY))) return false;
      const before = lead;
      if (before >= 0) {
        x += stepX;
        lead -= 2 * spanY;
      }
      if (before <= 0) {
        y += stepY;
        lead += 2 * spanX;
      }
      if ((x !== endX || y !== endY) && this.blocks(x, y)) return false;
    }
    return true;
  }

  private blocks(x: number, y: number): boolean {
    const { tops, width } = this.scene.skyline;
    return tops[y * width + x] > this.eye && !(this.targetBlocks && this.target.holds(x, y));
  }
}
