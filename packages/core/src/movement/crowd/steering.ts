// @kernel
import { CellSearch } from '../../level/cell-sort.js';
import { Outline } from '../../level/outline.js';
import { SCALE } from '../../math/exact.js';
import { QUARTER_TURN, sine } from '../../math/trigonometry.js';
import {
  BodyFlag,
  BodyWord,
  collide,
  type Crowd,
  gatherTogether,
  outlineOf,
  ResultWord,
  widestNear,
  yieldsTo,
} from './crowd.js';
import { Walls } from './walls.js';

// Directions are sectors of 1/32 turn off the course, right positive. A mask has sector s at bit 15 + s.
const SECTOR = 2048;
const AHEAD = 1 << 15;
const NO_WAY = 99;
// The widest turns, in sectors.
const ROUND_TRAFFIC = 6;
const ROUND_ARRIVED = 8;
const ROUND_STANDING = 12;
// Changing sides costs this many sectors, or a unit would dither in front of an obstacle.
const DITHER_IN_TRAFFIC = 2;
const DITHER_AT_STANDING = 16;
// The word to keep right passes back through this many ranks, so that a whole crowd swings aside.
const KEEP_RIGHT_RANKS = 15;
const SAME_WAY = 0.3;
const LANE = 0.8;
const CREEP = 0.3;
const SIDLE = 0.8;
const WALL_PROBE = 0.3;

/**
 * The default avoidance. Neighbours shade the directions that would run into them, and the unit takes the open one
 * nearest to its course. With none open it queues behind its own side, and keeps right of those coming the other way.
 */
export class Steering {
  private readonly search: CellSearch;
  private readonly walls: Walls;
  private readonly own: Outline = new Outline();
  private readonly others: Outline = new Outline();
  private shaded: number = 0;
  /** Shaded by what stands still and will not give way. */
  private standing: number = 0;
  private nearArrived: boolean = false;
  private keepRight: number = 0;
  /** The longest step that would not run into anybody. */
  private safeStep: number = 0;

  constructor(private readonly crowd: Crowd) {
    this.search = new CellSearch(crowd.cells);
    this.walls = new Walls(crowd);
  }

  /** Writes `steer`, `braking`, `memory` and `relief` for the bodies of a run of ranks whose turn it is. */
  run(start: number, end: number): void {
    const { bodies } = this.crowd;
    for (let body = start * BodyWord.size; body < end * BodyWord.size; body += BodyWord.size) {
      if (bodies[body + BodyWord.flags] & BodyFlag.looking) this.look(body);
    }
  }

  private look(body: number): void {
    const { bodies, results } = this.crowd;
    const stride = Math.max(1, bodies[body + BodyWord.stride]);
    // Among others, a step of over a third of a radius sinks in deeper than one push can undo.
    const careful = Math.min(stride, bodies[body + BodyWord.radius] / 3);
    this.survey(body, careful | 0);
    const { shaded, standing, keepRight, safeStep } = this;
    const widest = standing & AHEAD ? ROUND_STANDING : this.nearArrived ? ROUND_ARRIVED : ROUND_TRAFFIC;
    let sector = this.openSector(body, shaded, keepRight > 0 && standing === 0 ? 0 : widest, widest);
    let step = Math.max(safeStep, sector === 0 ? CREEP * careful : careful);
    if (sector === NO_WAY) {
      sector = keepRight > 0 ? ROUND_TRAFFIC : this.openSector(body, standing, ROUND_STANDING, ROUND_STANDING);
      step = Math.max(Math.min(safeStep, careful), (keepRight > 0 ? SIDLE : CREEP) * careful);
    }
    const result = body >> 1;
    results[result + ResultWord.steer] = sector === NO_WAY ? 0 : sector * SECTOR;
    results[result + ResultWord.braking] = Math.max(0, SCALE - (step * SCALE) / stride);
    results[result + ResultWord.memory] = keepRight;
  }

  // Searches a disc that reaches the horizon ahead and just takes in those alongside; all round when skirting something.
  private findAhead(body: number): number {
    const { bodies } = this.crowd;
    const radii = bodies[body + BodyWord.radius] + widestNear(this.crowd, body);
    const reach = radii + bodies[body + BodyWord.horizon];
    const skirting = Math.abs(bodies[body + BodyWord.steer]) > ROUND_TRAFFIC * SECTOR;
    const shift = skirting ? 0 : (reach - (radii * radii) / reach) / 2 / SCALE;
    const x = (bodies[body + BodyWord.x] + bodies[body + BodyWord.courseX] * shift) | 0;
    const y = (bodies[body + BodyWord.y] + bodies[body + BodyWord.courseY] * shift) | 0;
    return this.search.near(x, y, (reach - shift * SCALE) | 0, 0, 0);
  }

  private survey(body: number, careful: number): void {
    const { crowd } = this;
    const { found } = this.search;
    const { bodies } = crowd;
    const courseX = bodies[body + BodyWord.courseX] / SCALE;
    const courseY = bodies[body + BodyWord.courseY] / SCALE;
    const stride = bodies[body + BodyWord.stride];
    const horizon = bodies[body + BodyWord.horizon];
    const count = this.findAhead(body);
    let waited = bodies[body + BodyWord.waited];
    let safeStep = stride;
    let leaderGap = Infinity;
    let opposed = false;
    this.shaded = this.standing = this.keepRight = 0;
    this.nearArrived = false;
    for (let index = 0; index < count; index++) {
      const other = found[index] * BodyWord.size;
      if (other === body || !collide(bodies[body + BodyWord.layers], bodies[other + BodyWord.layers])) continue;
      const otherFlags = bodies[other + BodyWord.flags];
      const moving = (otherFlags & BodyFlag.moving) !== 0;
      const stands = !moving && !yieldsTo(crowd, other, body);
      let toX = bodies[other + BodyWord.x] - bodies[body + BodyWord.x];
      let toY = bodies[other + BodyWord.y] - bodies[body + BodyWord.y];
      let radii = bodies[body + BodyWord.radius] + bodies[other + BodyWord.radius];
      if (otherFlags & BodyFlag.box) {
        // A box is avoided as a disc like the body's own, put behind its nearest point.
        radii = 2 * bodies[body + BodyWord.radius];
        const length = Math.max(1, radii + this.gapToBox(body, other));
        toX = (-this.own.normalX * length) | 0;
        toY = (-this.own.normalY * length) | 0;
      }
      const ahead = toX * courseX + toY * courseY;
      if (ahead < 0 && !stands) continue;
      const distance = Math.sqrt(toX * toX + toY * toY) + 1;
      const gap = distance - radii;
      if (gap > horizon) continue;

      const aside = toY * courseX - toX * courseY;
      const inLane = ahead > 0 && Math.abs(aside) < LANE * radii;
      const otherX = bodies[other + BodyWord.courseX] / SCALE;
      const otherY = bodies[other + BodyWord.courseY] / SCALE;
      const alignment = courseX * otherX + courseY * otherY;
      const receding = bodies[other + BodyWord.velocityX] * courseX + bodies[other + BodyWord.velocityY] * courseY;
      const together = gatherTogether(bodies, body, other);
      const fellow = moving && (alignment > SAME_WAY || together);
      if (moving) waited = Math.min(waited, bodies[other + BodyWord.waited]);
      if (fellow) {
        if (ahead + toX * otherX + toY * otherY <= 0) continue;
        if (inLane) safeStep = Math.min(safeStep, (Math.max(0, receding) + gap / 4) | 0);
        if (inLane && gap < leaderGap && bodies[other + BodyWord.memory] > 1) {
          leaderGap = gap;
          this.keepRight = bodies[other + BodyWord.memory] - 1;
        }
        if (2 * receding > stride) continue;
      } else {
        if (inLane) safeStep = Math.min(safeStep, Math.max(careful, (receding + gap / 3) | 0));
        opposed ||= alignment < -SAME_WAY && Math.abs(aside) < 1.2 * radii;
        this.nearArrived ||= together;
      }
      const soft = fellow || (!moving && !stands);
      const mask = shade(ahead | 0, aside | 0, (((soft ? 0.9 : 1) * radii * SCALE) / Math.max(radii, distance)) | 0);
      this.shaded |= mask;
      if (stands) this.standing |= mask;
    }
    if (opposed) this.keepRight = KEEP_RIGHT_RANKS;
    this.safeStep = safeStep;
    crowd.results[(body >> 1) + ResultWord.relief] = bodies[body + BodyWord.waited] - waited;
  }

  // The open sector that costs least, within `left` and `right` sectors of the course and not into a wall.
  private openSector(body: number, shaded: number, left: number, right: number): number {
    if ((shaded & AHEAD) === 0) return 0;
    const side = this.crowd.bodies[body + BodyWord.steer];
    const dither = this.standing !== 0 || this.nearArrived ? DITHER_AT_STANDING : DITHER_IN_TRAFFIC;
    for (let closed = shaded; ;) {
      const openRight = ~closed >>> 15;
      const toRight = 31 - Math.clz32(openRight & -openRight);
      const toLeft = Math.clz32(~closed << 16);
      const rightCost = toRight > right ? NO_WAY : toRight + (side < 0 ? dither : 0);
      const leftCost = toLeft > left ? NO_WAY : toLeft + (side > 0 ? dither : 0);
      if (rightCost === NO_WAY && leftCost === NO_WAY) return NO_WAY;
      const sector = rightCost <= leftCost ? toRight : -toLeft;
      if (this.isClearOfWalls(body, sector)) return sector;
      closed |= 1 << (15 + sector);
    }
  }

  private isClearOfWalls(body: number, sector: number): boolean {
    const { bodies } = this.crowd;
    const x = bodies[body + BodyWord.x] - bodies[body + BodyWord.stepX];
    const y = bodies[body + BodyWord.y] - bodies[body + BodyWord.stepY];
    if (this.walls.isFarFromWalls(body, x, y, SCALE >> 1)) return true;
    const along = (sine(sector * SECTOR + QUARTER_TURN) * WALL_PROBE) / SCALE;
    const across = (sine(sector * SECTOR) * WALL_PROBE) / SCALE;
    const courseX = bodies[body + BodyWord.courseX];
    const courseY = bodies[body + BodyWord.courseY];
    return this.walls.fits(
      body,
      (x + courseX * along - courseY * across) | 0,
      (y + courseY * along + courseX * across) | 0,
    );
  }

  private gapToBox(body: number, other: number): number {
    const { bodies } = this.crowd;
    this.own.setCircle(bodies[body + BodyWord.x], bodies[body + BodyWord.y], bodies[body + BodyWord.radius]);
    return this.own.gapTo(outlineOf(bodies, other, this.others));
  }
}

// The sectors behind a disc at (ahead, aside) whose half-angle has the given sine. Both angles are within 5 degrees.
function shade(ahead: number, aside: number, halfSine: number): number {
  const slope = (8 * aside) / (Math.abs(ahead) + Math.abs(aside) + 1);
  const bearing = ahead >= 0 ? slope : (aside < 0 ? -16 : 16) - slope;
  const s = halfSine / SCALE;
  const half = 5.093 * s * (1 + s * s * (0.12 + 0.45 * s * s * s * s));
  const from = Math.max(0, ((bearing - half + 32) | 0) - 16);
  const last = Math.min(30, ((bearing + half + 31) | 0) - 16);
  return from > last ? 0 : (-1 >>> (31 - last + from)) << from;
}
