// @kernel
import { SCALE } from '../math/exact.js';
import { QUARTER_TURN, sine } from '../math/trigonometry.js';

/** A footprint in the world, in raw fixed point: a circle, or a box turned to a heading. Made once and reused. */
export class Outline {
  x: number = 0;
  y: number = 0;
  /** The way out of the other outline, as a unit vector; set by `gapTo`. */
  normalX: number = 0.5;
  normalY: number = 0.5;
  private radius: number = 0;
  private halfX: number = 0;
  private halfY: number = 0;
  private cos: number = 0.5;
  private sin: number = 0.5;
  private gap: number = 0.5;

  setCircle(x: number, y: number, radius: number): this {
    this.x = x;
    this.y = y;
    this.radius = radius;
    this.halfX = this.halfY = this.sin = 0;
    this.cos = 1;
    return this;
  }

  setBox(x: number, y: number, halfX: number, halfY: number, heading: number): this {
    this.setCircle(x, y, 0);
    this.halfX = halfX;
    this.halfY = halfY;
    this.cos = sine(heading + QUARTER_TURN) / SCALE;
    this.sin = sine(heading) / SCALE;
    return this;
  }

  /** The distance between the two edges, up to the largest Fixed, or minus the depth of their overlap. */
  gapTo(other: Outline): number {
    this.gap = Infinity;
    if (this.isRound()) this.measurePoint(this, 0, 0, other, 1);
    else if (other.isRound()) this.measurePoint(other, 0, 0, this, -1);
    else this.measureBoxes(other);
    return Math.min(0x7fffffff, Math.round(this.gap - this.radius - other.radius)) | 0;
  }

  private isRound(): boolean {
    return this.halfX === 0 && this.halfY === 0;
  }

  // Boxes overlap unless one of their four axes parts them. Apart, they are nearest at a corner.
  private measureBoxes(other: Outline): void {
    this.gap = -Infinity;
    this.measureAxes(this, other, -1);
    this.measureAxes(other, this, 1);
    if (this.gap <= 0) return;
    this.gap = Infinity;
    for (let corner = 0; corner < 4; corner++) {
      this.measurePoint(this, (corner & 2) - 1, 2 * (corner & 1) - 1, other, 1);
      this.measurePoint(other, (corner & 2) - 1, 2 * (corner & 1) - 1, this, -1);
    }
  }

  private measureAxes(box: Outline, other: Outline, sign: number): void {
    const along = (other.x - box.x) * box.cos + (other.y - box.y) * box.sin;
    const across = (other.y - box.y) * box.cos - (other.x - box.x) * box.sin;
    const cos = Math.abs(box.cos * other.cos + box.sin * other.sin);
    const sin = Math.abs(box.cos * other.sin - box.sin * other.cos);
    const gapAlong = Math.abs(along) - box.halfX - other.halfX * cos - other.halfY * sin;
    const gapAcross = Math.abs(across) - box.halfY - other.halfX * sin - other.halfY * cos;
    if (Math.max(gapAlong, gapAcross) <= this.gap) return;
    this.gap = Math.max(gapAlong, gapAcross);
    const side = (gapAlong >= gapAcross ? along : across) < 0 ? -sign : sign;
    this.normalX = side * (gapAlong >= gapAcross ? box.cos : -box.sin);
    this.normalY = side * (gapAlong >= gapAcross ? box.sin : box.cos);
  }

  // Keeps the least signed distance so far from a corner of `from`, or its centre, to `box`.
  private measurePoint(from: Outline, front: number, right: number, box: Outline, sign: number): void {
    const dx = from.x + front * from.halfX * from.cos - right * from.halfY * from.sin - box.x;
    const dy = from.y + front * from.halfX * from.sin + right * from.halfY * from.cos - box.y;
    const along = dx * box.cos + dy * box.sin;
    const across = dy * box.cos - dx * box.sin;
    const pastX = Math.abs(along) - box.halfX;
    const pastY = Math.abs(across) - box.halfY;
    const byCorner = pastX > 0 && pastY > 0;
    const gap = byCorner ? Math.sqrt(pastX * pastX + pastY * pastY) : Math.max(pastX, pastY);
    const outX = (byCorner ? pastX / gap : +(pastX >= pastY)) * (along < 0 ? -sign : sign);
    const outY = (byCorner ? pastY / gap : +(pastX < pastY)) * (across < 0 ? -sign : sign);
    if (gap >= this.gap) return;
    this.gap = gap;
    this.normalX = outX * box.cos - outY * box.sin;
    this.normalY = outX * box.sin + outY * box.cos;
  }
}
