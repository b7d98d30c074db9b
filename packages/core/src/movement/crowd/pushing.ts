// @kernel
import { CellSearch } from '../../level/cell-sort.js';
import { Outline } from '../../level/outline.js';
import {
  BodyFlag,
  BodyWord,
  collide,
  Contact,
  type Crowd,
  gatherTogether,
  isUndisturbed,
  outlineOf,
  ResultWord,
  widestNear,
  yieldsTo,
} from './crowd.js';

/** The part of an overlap that a body takes, in 256ths. */
enum Share {
  /**
   * How much less than half the one in front takes. A light touch is shared, so a crowd flows. Pressed harder, the one in
   * front barely feels those behind, so pressure cannot build up through a crowd and a tie at a door is broken.
   */
  leastLead = 6,
  mostLead = 90,
  senior = 77,
  againstIdle = 38,
  againstArrived = 77,
  half = 128,
  all = 256,
  /** Shares that add up to more than this would overshoot, and are scaled down. */
  most = 366,
}

/** Overlaps, in 65,536ths of the two radii. */
enum Overlap {
  resting = 330,
  eachRestlessTick = 6,
  jostling = 5243,
  /** Allowed between those who pass each other, who would otherwise lock. */
  brushing = 9830,
  deep = 26214,
  whole = 65536,
}

/** The ticks up to which the allowed overlap first grows, to 6%, and from which it grows again. */
enum Restless {
  first = 600,
  again = 3000,
}

/**
 * The default collision. A body sums its shares of all its overlaps and then moves once. The sums are of integers and
 * each pair is measured from its lower rank, so the result does not depend on how the crowd is split among threads.
 */
export class Pushing {
  private readonly search: CellSearch;
  private readonly one: Outline = new Outline();
  private readonly other: Outline = new Outline();
  private first: number = 0;
  private end: number = 0;

  constructor(private readonly crowd: Crowd) {
    this.search = new CellSearch(crowd.cells);
  }

  /** Writes `pushX`, `pushY`, `contact` and `squeeze` for a run of ranks. */
  run(start: number, end: number): void {
    const { crowd, search } = this;
    const { bodies, results } = crowd;
    this.first = start * BodyWord.size;
    this.end = end * BodyWord.size;
    for (let rank = start; rank < end; rank++) {
      const body = rank * BodyWord.size;
      if (isUndisturbed(crowd, body)) continue;
      const range = bodies[body + BodyWord.radius] + widestNear(crowd, body);
      // Earlier ranks of this run have already met this body.
      const count = search.near(bodies[body + BodyWord.x], bodies[body + BodyWord.y], range, start, rank + 1);
      for (let index = 0; index < count; index++) {
        const other = search.found[index] * BodyWord.size;
        this.meet(Math.min(body, other), Math.max(body, other));
      }
      const result = body >> 1;
      const shares = results[result + ResultWord.scratch];
      if (shares <= Share.most) continue;
      results[result + ResultWord.pushX] *= Share.most / shares;
      results[result + ResultWord.pushY] *= Share.most / shares;
    }
  }

  // Lengths are under 2^24 and courses under 2^17, so every product is exact.
  private meet(a: number, b: number): void {
    const { bodies } = this.crowd;
    const flagsA = bodies[a + BodyWord.flags];
    const flagsB = bodies[b + BodyWord.flags];
    if (flagsA & flagsB & BodyFlag.asleep || !collide(bodies[a + BodyWord.layers], bodies[b + BodyWord.layers])) return;
    let awayX = bodies[a + BodyWord.x] - bodies[b + BodyWord.x];
    let awayY = bodies[a + BodyWord.y] - bodies[b + BodyWord.y];
    if ((awayX | awayY) === 0) {
      // Two on the very same spot part along a line that depends on the pair, so a stack spreads into a disc.
      awayX = (Math.imul(a + b, 0x9e3779b1) >> 27) | 1;
      awayY = (Math.imul(a + b, 0x85ebca6b) >> 27) | 1;
    }
    let radii = bodies[a + BodyWord.radius] + bodies[b + BodyWord.radius];
    const distance = Math.sqrt(awayX * awayX + awayY * awayY);
    let depth = (radii - distance) | 0;
    if (depth <= 0) return;
    let normalX = ((awayX * 0x4000) / distance) | 0;
    let normalY = ((awayY * 0x4000) / distance) | 0;
    if ((flagsA | flagsB) & BodyFlag.box) {
      depth = -outlineOf(bodies, a, this.one).gapTo(outlineOf(bodies, b, this.other));
      if (depth <= 0) return;
      normalX = (this.one.normalX * 0x4000) | 0;
      normalY = (this.one.normalY * 0x4000) | 0;
      radii = innerRadius(bodies, a) + innerRadius(bodies, b);
    }
    const overlap = Math.min(Overlap.whole, (depth * Overlap.whole) / radii) | 0;
    if (flagsA & flagsB & BodyFlag.moving) this.jostle(a, b, normalX, normalY, depth, overlap);
    else if (flagsA & BodyFlag.moving) this.shove(a, b, normalX, normalY, depth, overlap);
    else if (flagsB & BodyFlag.moving) this.shove(b, a, 0 - normalX, 0 - normalY, depth, overlap);
    else this.settle(a, b, normalX, normalY, depth, overlap);
  }

  // Idle bodies put up with more overlap the longer they have been at it, so even an overfull room comes to rest.
  private settle(a: number, b: number, normalX: number, normalY: number, depth: number, overlap: number): void {
    const { bodies } = this.crowd;
    const ticks = Math.max(bodies[a + BodyWord.stalled], bodies[b + BodyWord.stalled]);
    const allowed = Overlap.resting + Overlap.eachRestlessTick * (Math.min(ticks, Restless.first) + Math.max(0, ticks - Restless.again));
    if (overlap > allowed) this.part(a, b, normalX, normalY, (depth - (depth * allowed) / overlap) | 0, overlap, Share.half);
  }

  // Both are on the move. The normal, in 16,384ths, points from b to a.
  private jostle(a: number, b: number, normalX: number, normalY: number, depth: number, overlap: number): void {
    const { bodies } = this.crowd;
    const alignment = bodies[a + BodyWord.courseX] * bodies[b + BodyWord.courseX] + bodies[a + BodyWord.courseY] * bodies[b + BodyWord.courseY];
    if (alignment > -0.3 * 0x100000000 || gatherTogether(bodies, a, b)) {
      const side = (toward(bodies, a, normalX, normalY) + toward(bodies, b, normalX, normalY)) >> 31;
      const lead = Math.max(Share.leastLead, Math.min(Share.mostLead, (overlap - Overlap.jostling) >> 7));
      this.part(a, b, normalX, normalY, depth, overlap, Share.half - (side | 1) * lead);
    } else if (overlap > Overlap.brushing) {
      const share = bodies[a + BodyWord.seniority] <= bodies[b + BodyWord.seniority] ? Share.senior : Share.all - Share.senior;
      this.part(a, b, normalX, normalY, (depth - (depth * Overlap.brushing) / overlap) | 0, overlap, share);
    }
  }

  private shove(mover: number, idle: number, normalX: number, normalY: number, depth: number, overlap: number): void {
    const { bodies, results } = this.crowd;
    const courseX = bodies[mover + BodyWord.courseX];
    const courseY = bodies[mover + BodyWord.courseY];
    const arrived = gatherTogether(bodies, mover, idle);
    const yields = yieldsTo(this.crowd, idle, mover);
    if (this.owns(mover) && normalX * courseX + normalY * courseY < 0) {
      results[(mover >> 1) + ResultWord.contact] |= arrived
        ? Contact.idleAhead | Contact.arrivedAhead
        : Contact.idleAhead;
    }
    if (!yields) return this.push(mover, normalX, normalY, depth, overlap, Share.all);
    this.part(mover, idle, normalX, normalY, depth, overlap, arrived ? Share.againstArrived : Share.againstIdle);
    if (this.owns(idle)) results[(idle >> 1) + ResultWord.contact] |= Contact.shoved;
    if (arrived) return;
    // Stepping aside, and not only ahead, keeps it from being bulldozed down the mover's whole way.
    const side = normalY * courseX > normalX * courseY ? 1 : -1;
    this.push(idle, (side * courseY) >> 2, (-side * courseX) >> 2, depth, 0, Share.half);
  }

  // Gives `a` its share of an overlap and `b` the rest, weighed by mass.
  private part(
    a: number,
    b: number,
    normalX: number,
    normalY: number,
    depth: number,
    overlap: number,
    share: number,
  ): void {
    const { bodies } = this.crowd;
    const massA = bodies[a + BodyWord.mass];
    const massB = bodies[b + BodyWord.mass];
    if (massA !== massB) share = ((Share.all * share * massB) / (share * massB + (Share.all - share) * massA)) | 0;
    // Rank and weight count for less as an overlap deepens, since the one who should yield evidently cannot.
    const least = Math.max(0, Math.min(Share.half, (overlap - Overlap.deep) >> 6));
    share = Math.max(least, Math.min(Share.all - least, share));
    const flagsA = bodies[a + BodyWord.flags];
    const flagsB = bodies[b + BodyWord.flags];
    if ((flagsA | flagsB) & BodyFlag.immovable) {
      if ((flagsA & flagsB & BodyFlag.immovable) === 0) share = flagsA & BodyFlag.immovable ? 0 : Share.all;
      else if ((flagsA & BodyFlag.moving) === 0) return;
    }
    this.push(a, normalX, normalY, depth, overlap, share);
    this.push(b, 0 - normalX, 0 - normalY, depth, overlap, Share.all - share);
  }

  private push(body: number, normalX: number, normalY: number, depth: number, overlap: number, share: number): void {
    if (!this.owns(body)) return;
    const { bodies, results } = this.crowd;
    const result = body >> 1;
    const length = (depth * share) / (Share.all * 0x4000);
    const along = toward(bodies, body, normalX, normalY);
    results[result + ResultWord.pushX] += (normalX * length) | 0;
    results[result + ResultWord.pushY] += (normalY * length) | 0;
    results[result + ResultWord.scratch] += share;
    // Only an overlap that the body is walking into is a squeeze.
    results[result + ResultWord.squeeze] = Math.max(results[result + ResultWord.squeeze], overlap & (along >> 31));
  }

  private owns(body: number): boolean {
    return body >= this.first && body < this.end;
  }
}

function innerRadius(bodies: Int32Array, body: number): number {
  if ((bodies[body + BodyWord.flags] & BodyFlag.box) === 0) return bodies[body + BodyWord.radius];
  return Math.max(1, Math.min(bodies[body + BodyWord.halfX], bodies[body + BodyWord.halfY]));
}

// How far a body is heading along a normal: by its step, or by its course when it is held still. Steps are under 2^20.
function toward(bodies: Int32Array, body: number, normalX: number, normalY: number): number {
  const x = (bodies[body + BodyWord.stepX] >> 6) + (bodies[body + BodyWord.courseX] >> 12);
  const y = (bodies[body + BodyWord.stepY] >> 6) + (bodies[body + BodyWord.courseY] >> 12);
  return (Math.imul(normalX, x) + Math.imul(normalY, y)) | 0;
}
