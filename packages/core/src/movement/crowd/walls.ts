// @kernel
import { SCALE } from '../../math/exact.js';
import { isWall } from '../../navigation/ground/grid.js';
import { solidRadius } from '../../navigation/ground/probes.js';
import { BodyFlag, BodyWord, Contact, type Crowd, ResultWord } from './crowd.js';

const SHOVED_PACE = 1.15;
const SHOVED_RADII = 0.05;
const WALLS_AT_ONCE = 4;

/** Turns a body's step and push into a move that respects its speed and never enters a wall. */
export class Walls {
  private x: number = 0;
  private y: number = 0;
  private offsetX: number = 0;
  private offsetY: number = 0;

  constructor(private readonly crowd: Crowd) {}

  /** Whether the body's disc would be clear of walls at (x, y). */
  fits(body: number, x: number, y: number): boolean {
    return this.isFarFromWalls(body, x, y, 0) || !this.findNearestWall(body, x, y);
  }

  /** Writes `moveX` and `moveY` for a run of ranks. */
  run(start: number, end: number): void {
    for (let rank = start; rank < end; rank++) this.move(rank * BodyWord.size);
  }

  private move(body: number): void {
    const { bodies, results } = this.crowd;
    const result = body >> 1;
    const stepX = bodies[body + BodyWord.stepX];
    const stepY = bodies[body + BodyWord.stepY];
    let moveX = stepX + results[result + ResultWord.pushX];
    let moveY = stepY + results[result + ResultWord.pushY];
    const limit = bodies[body + BodyWord.stride] * SHOVED_PACE + bodies[body + BodyWord.radius] * SHOVED_RADII;
    const squared = moveX * moveX + moveY * moveY;
    if (squared > limit * limit) {
      // A mode may outrun its stride, as when it brakes on entering slow ground; a push may not add to that.
      const share = Math.sqrt(Math.min(1, Math.max(limit * limit, stepX * stepX + stepY * stepY) / squared));
      moveX = (moveX * share) | 0;
      moveY = (moveY * share) | 0;
    }
    const x = bodies[body + BodyWord.x] - stepX;
    const y = bodies[body + BodyWord.y] - stepY;
    const still = moveX === 0 && moveY === 0 && (bodies[body + BodyWord.flags] & BodyFlag.moving) === 0;
    if (!still && !this.isFarFromWalls(body, x, y, Math.abs(moveX) + Math.abs(moveY))) {
      this.slide(body, x, y, moveX, moveY);
      if (this.x !== x + moveX || this.y !== y + moveY) results[result + ResultWord.contact] |= Contact.wall;
      moveX = this.x - x;
      moveY = this.y - y;
    }
    results[result + ResultWord.moveX] = moveX;
    results[result + ResultWord.moveY] = moveY;
  }

  /** Whether the cells all round are like the body's own, which is free. */
  isFarFromWalls(body: number, x: number, y: number, margin: number): boolean {
    const { bodies, grid } = this.crowd;
    if (isWall(grid, bodies[body + BodyWord.travelsOn], bodies[body + BodyWord.forbidden], x >> 16, y >> 16))
      return false;
    return grid.room[(y >> 16) * grid.width + (x >> 16)] << 16 >= bodies[body + BodyWord.radius] + margin;
  }

  // Each part of the move is under half a radius and ends clear of every wall, so the centre never crosses one.
  private slide(body: number, x: number, y: number, moveX: number, moveY: number): void {
    const parts = 1 + Math.floor((2 * Math.sqrt(moveX * moveX + moveY * moveY)) / this.solidRadius(body));
    this.x = x;
    this.y = y;
    for (let part = 1; part <= parts; part++) {
      const partX = (((moveX * part) / parts) | 0) - (((moveX * (part - 1)) / parts) | 0);
      const partY = (((moveY * part) / parts) | 0) - (((moveY * (part - 1)) / parts) | 0);
      if (!this.standAt(body, this.x + partX, this.y + partY)) return;
    }
  }

  private standAt(body: number, x: number, y: number): boolean {
    const radius = this.solidRadius(body);
    for (let wall = 0; wall <= WALLS_AT_ONCE; wall++) {
      if (!this.findNearestWall(body, x, y)) {
        this.x = x;
        this.y = y;
        return true;
      }
      const distance = Math.sqrt(this.offsetX * this.offsetX + this.offsetY * this.offsetY);
      if (distance === 0) return false;
      // Two steps more than the depth make up for rounding toward the wall.
      x += ((this.offsetX * (radius + 2 - distance)) / distance) | 0;
      y += ((this.offsetY * (radius + 2 - distance)) / distance) | 0;
    }
    return false;
  }

  // Finds the offset from the nearest point of a wall that the disc overlaps.
  private findNearestWall(body: number, x: number, y: number): boolean {
    const { bodies, grid } = this.crowd;
    const travelsOn = bodies[body + BodyWord.travelsOn];
    const forbidden = bodies[body + BodyWord.forbidden];
    const radius = this.solidRadius(body);
    let nearest = radius * radius;
    for (let row = (y - radius) >> 16; row <= (y + radius) >> 16; row++) {
      for (let column = (x - radius) >> 16; column <= (x + radius) >> 16; column++) {
        if (!isWall(grid, travelsOn, forbidden, column, row)) continue;
        const dx = x - Math.max(column << 16, Math.min((column << 16) + SCALE, x));
        const dy = y - Math.max(row << 16, Math.min((row << 16) + SCALE, y));
        if (dx * dx + dy * dy >= nearest) continue;
        nearest = dx * dx + dy * dy;
        this.offsetX = dx;
        this.offsetY = dy;
      }
    }
    return nearest < radius * radius;
  }

  private solidRadius(body: number): number {
    return solidRadius(this.crowd.bodies[body + BodyWord.radius]);
  }
}
