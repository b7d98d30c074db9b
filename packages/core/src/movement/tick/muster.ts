// @kernel
import type { Context } from '../../kernel/context.js';
import { Entities } from '../../kernel/kernel-state.js';
import type { View } from '../../kernel/view.js';
import { sortByCell } from '../../level/cell-sort.js';
import { groundHeight } from '../../level/ground.js';
import type { Level } from '../../level/level.js';
import { AgentLayer } from '../../level/terrain.js';
import type { Fixed } from '../../math/fixed.js';
import { slotOf } from '../../state/entity.js';
import type { ReadonlyColumn } from '../../state/inferred-types.js';
import { OrderFlag, State } from '../components.js';
import {
  BodyFlag,
  BodyWord, Contact, type Crowd,
  LONGEST_LOOK,
  markCrowd,
  noteExtremes,
  PLAYER_SLOTS,
  ResultWord,
} from '../crowd/crowd.js';
import { giveWaySeam } from '../give-way.js';
import { giveUpBerth, type MoveBook } from '../moves.js';
import { type Intents, lookInterval } from './driver.js';
import type { Roster } from './roster.js';

/** Copies bodies from their tables into the crowd in cell order, and the jobs' results back in row order. */
export class Muster {
  private readonly ranks: Int32Array;
  private readonly owners: ReadonlyColumn;

  constructor(
    view: View,
    private readonly book: MoveBook,
    private readonly roster: Roster,
    private readonly intents: Intents,
    private readonly crowd: Crowd,
    private readonly level: Level,
    private readonly sines: Int32Array,
  ) {
    this.ranks = new Int32Array(roster.motion.length);
    this.owners = view.table(Entities).columns.owner;
  }

  gather(context: Context): void {
    const { crowd, roster } = this;
    const { tick } = context;
    sortByCell(crowd.cells, this.intents.ahead, roster.count, this.ranks);
    crowd.extremes.fill(0);
    crowd.results.fill(0, 0, (roster.count * BodyWord.size) >> 1);
    for (let item = 0; item < roster.count; item++) {
      const body = this.ranks[item] * BodyWord.size;
      this.writeMotion(item, body, tick);
      this.writeBuild(item, body);
    }
    markCrowd(crowd, roster.count);
    const givesWay = context.seam(giveWaySeam);
    for (let idle = 0; idle <= context.playerCount; idle++) {
      for (let mover = 0; mover <= context.playerCount; mover++) {
        crowd.givesWay[idle * PLAYER_SLOTS + mover] = +givesWay(context, idle, mover);
      }
    }
  }

  apply(): void {
    const { roster, book, level, ranks } = this;
    const { results } = this.crowd;
    const { flags, stirred, radius } = this.intents;
    const { velocity, leftAt, asleep, restless, altitude, order } = book.motions.columns;
    const { position, elevation } = book.transforms.columns;
    for (let item = 0; item < roster.count; item++) {
      const result = (ranks[item] * BodyWord.size) >> 1;
      let moveX = results[result + ResultWord.moveX];
      let moveY = results[result + ResultWord.moveY];
      const row = roster.motion[item];
      if (flags[item] & BodyFlag.moving) this.readResults(row, result, flags[item]);
      else {
        // Rest must be reached, and not only approached.
        if (Math.abs(moveX) + Math.abs(moveY) <= radius[item] >> 8) moveX = moveY = 0;
        const still = (moveX | moveY) === 0;
        if (still && flags[item] & BodyFlag.asleep) continue;
        const pushed = (results[result + ResultWord.pushX] | results[result + ResultWord.pushY]) !== 0;
        const shoved = results[result + ResultWord.contact] & Contact.shoved;
        if (!still) restless[row] = shoved ? 0 : Math.max(0, restless[row] + (pushed ? 1 : -1));
        asleep[row] = +(still && !stirred[item] && order.state[row] !== State.moving);
      }
      const place = roster.transform[item];
      const x = (leftAt.x[row] = position.x[place] += moveX) as Fixed;
      const y = (leftAt.y[row] = position.y[place] += moveY) as Fixed;
      velocity.x[row] = moveX;
      velocity.y[row] = moveY;
      elevation[place] = altitude[row] + (level.flat ? 0 : groundHeight(level, x, y));
    }
  }

  private readResults(row: number, result: number, flags: number): void {
    const { results } = this.crowd;
    const { order } = this.book;
    order.contact[row] |= results[result + ResultWord.contact];
    order.squeeze[row] = results[result + ResultWord.squeeze];
    if ((flags & BodyFlag.looking) === 0) return;
    order.wantedSteer[row] = results[result + ResultWord.steer];
    order.braking[row] = Math.max(0, Math.min(0x10000, results[result + ResultWord.braking]));
    order.memory[row] = results[result + ResultWord.memory];
    order.heardOn[row] = Math.max(order.heardOn[row], results[result + ResultWord.heardOn]);
    // A crowd that has been turned aside has lost its shape, and the berths that kept it would only tangle it.
    if (order.memory[row] !== 0 && order.flags[row] & OrderFlag.berth) giveUpBerth(order, row);
  }

  private writeMotion(item: number, body: number, tick: number): void {
    const { book, roster, intents, sines } = this;
    const { bodies } = this.crowd;
    const { velocity, restless, order } = book.motions.columns;
    const { position } = book.transforms.columns;
    const row = roster.motion[item];
    const flags = intents.flags[item];
    const slot = slotOf(book.motions.entities[row]);
    const direction = order.course[row] >> 4;
    bodies[body + BodyWord.stepX] =
      (bodies[body + BodyWord.x] = intents.ahead[2 * item]) - position.x[roster.transform[item]];
    bodies[body + BodyWord.stepY] =
      (bodies[body + BodyWord.y] = intents.ahead[2 * item + 1]) - position.y[roster.transform[item]];
    bodies[body + BodyWord.courseX] = flags & BodyFlag.moving ? sines[direction + 1024] : 0;
    bodies[body + BodyWord.courseY] = flags & BodyFlag.moving ? sines[direction] : 0;
    bodies[body + BodyWord.velocityX] = velocity.x[row];
    bodies[body + BodyWord.velocityY] = velocity.y[row];
    bodies[body + BodyWord.owner] = this.owners[slot];
    bodies[body + BodyWord.gathering] = book.gatherings.idBySlot[slot];
    bodies[body + BodyWord.seniority] = order.seniority[row];
    bodies[body + BodyWord.memory] = order.memory[row];
    bodies[body + BodyWord.heardOn] = order.heardOn[row];
    bodies[body + BodyWord.stalled] = flags & BodyFlag.moving ? tick - order.progressedOn[row] : restless[row];
    bodies[body + BodyWord.stride] = intents.stride[item];
    if ((flags & BodyFlag.looking) === 0) return;
    const reach = intents.stride[item] * (lookInterval(intents.radius[item], intents.stride[item]) + 2);
    const toEnd = order.flags[row] & OrderFlag.final ? order.toAim[row] : LONGEST_LOOK;
    bodies[body + BodyWord.horizon] = Math.min(LONGEST_LOOK, toEnd, Math.max(reach, intents.radius[item]));
    bodies[body + BodyWord.steer] = order.wantedSteer[row];
  }

  private writeBuild(item: number, body: number): void {
    const { book, roster, intents } = this;
    const { bodies, extremes } = this.crowd;
    const { mass, immovable, layers, collidesWith } = book.bodies.columns;
    const { shape, halfSize } = book.footprints.columns;
    const mover = roster.mover[item];
    const own = roster.body[item];
    const footprint = roster.footprint[item];
    const radius = intents.radius[item];
    let flags = intents.flags[item];
    if (own >= 0 && immovable[own]) flags |= BodyFlag.immovable;
    if (shape[footprint] !== 0) {
      flags |= BodyFlag.box;
      bodies[body + BodyWord.halfX] = Math.abs(halfSize.x[footprint]);
      bodies[body + BodyWord.halfY] = Math.abs(halfSize.y[footprint]);
      bodies[body + BodyWord.heading] = book.transforms.columns.heading[roster.transform[item]];
    }
    bodies[body + BodyWord.radius] = radius;
    bodies[body + BodyWord.flags] = flags;
    bodies[body + BodyWord.layers] = own < 0 ? 0x10001 : layers[own] | (collidesWith[own] << 16);
    bodies[body + BodyWord.mass] = (own >= 0 && mass[own]) || radius || 1;
    bodies[body + BodyWord.travelsOn] = mover < 0 ? AgentLayer.ground : book.movers.columns.travelsOn[mover];
    bodies[body + BodyWord.forbidden] = mover < 0 ? 0 : book.movers.columns.forbidden[mover];
    noteExtremes(extremes, radius, flags);
  }
}
