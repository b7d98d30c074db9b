// @kernel
import type { Context } from '../../kernel/context.js';
import type { Fixed } from '../../math/fixed.js';
import { Blocker } from '../../navigation/blockers.js';
import { slotOf } from '../../state/entity.js';
import { OrderFlag, State } from '../components.js';
import { BodyFlag, Contact } from '../crowd/crowd.js';
import type { MovementMode } from '../mode.js';
import type { MoveBook } from '../moves.js';
import type { Intents } from './intents.js';
import { Notices } from './notices.js';
import { Pilot } from './pilot.js';
import type { Roster } from './roster.js';
import { Umpire } from './umpire.js';
import { distance, Unit } from './unit.js';

enum Look {
  mostTicks = 6,
  /** The farthest that a unit goes between looks, unless it does so in one tick. */
  mostDistance = 0xd000,
}

/** Ticks between a unit's looks at its route and its neighbours: about two radii of travel. */
export function lookInterval(radius: number, stride: number): number {
  return Math.max(1, Math.min(Look.mostTicks, (Math.min(2 * radius, Look.mostDistance) / (stride + 1) + 0.01) | 0));
}

/** The first, serial part of a tick: follows routes, ends moves, and lets each unit's mode choose its step. */
export class Driver {
  readonly notices: Notices;
  readonly unit: Unit;
  private readonly pilot: Pilot;
  private readonly umpire: Umpire;
  private readonly holders: number[] = [];

  constructor(
    private readonly book: MoveBook,
    private readonly roster: Roster,
    private readonly intents: Intents,
  ) {
    this.unit = new Unit(book);
    this.notices = new Notices(book);
    this.pilot = new Pilot(book, this.notices);
    this.umpire = new Umpire(book, this.notices);
  }

  /** Completes the intents, and returns how many bodies are awake. */
  run(context: Context): number {
    const { book, roster, unit, holders, intents } = this;
    const { ahead, flags, displaced } = intents;
    const { asleep } = book.motions.columns;
    const groundChanged = book.navigation.changedOn === context.tick;
    if (groundChanged) book.gatherings.forgetGround();
    unit.context = context;
    holders.length = 0;
    let awake = 0;
    for (let item = 0; item < roster.count; item++) {
      if (displaced[item] || groundChanged) this.checkGround(item, displaced[item] !== 0);
      if (asleep[roster.motion[item]]) {
        flags[item] |= BodyFlag.asleep;
        continue;
      }
      this.select(item);
      flags[item] |= this.drive(item);
      ahead[2 * item] += unit.stepX;
      ahead[2 * item + 1] += unit.stepY;
      awake++;
    }
    for (let at = 0; at < holders.length; at++) {
      this.select(holders[at]);
      this.umpire.checkHolding(unit);
    }
    return awake;
  }

  private select(item: number): void {
    const { roster, intents, unit } = this;
    unit.row = roster.motion[item];
    unit.place = roster.transform[item];
    unit.moverRow = roster.mover[item];
    unit.entity = this.book.entityAt(unit.row);
    unit.x = intents.ahead[2 * item] as Fixed;
    unit.y = intents.ahead[2 * item + 1] as Fixed;
    unit.radius = intents.radius[item] as Fixed;
    unit.topSpeed = intents.stride[item] as Fixed;
    unit.stepX = unit.stepY = 0;
  }

  // Wakes a body that other code has moved or changed, and puts one that is in a wall out on the nearest free side.
  private checkGround(item: number, displaced: boolean): void {
    this.select(item);
    const { book, unit, intents } = this;
    const { row, entity, context } = unit;
    const { asleep, velocity } = book.motions.columns;
    const { position } = book.transforms.columns;
    context.focus(entity);
    if (unit.moverRow >= 0) book.modeOf(context, row, unit.moverRow);
    const bodyRow = this.roster.body[item];
    const planted = (unit.moverRow < 0 && book.bodies.columns.immovable[bodyRow] !== 0) || context.has(entity, Blocker);
    const stuck = !planted && !unit.fits(unit.x, unit.y);
    const free = stuck ? book.navigation.nearestFree(book.profileOf(entity), book.positionOf(entity)) : undefined;
    if (free) {
      intents.ahead[2 * item] = unit.x = position.x[unit.place] = free.x;
      intents.ahead[2 * item + 1] = unit.y = position.y[unit.place] = free.y;
      velocity.x[row] = velocity.y[row] = 0;
    }
    if (free || displaced) asleep[row] = 0;
    if (book.order.state[row] !== State.moving) return;
    book.order.flags[row] |= OrderFlag.unguided;
    const flags = book.order.flags[row];
    if (free || displaced) book.order.best[row] = 0;
    if (flags & OrderFlag.straight) this.pilot.checkStraight(unit);
    else if ((free ?? (displaced && flags & OrderFlag.planned)) && (flags & OrderFlag.sharedRoute) === 0)
      book.routeAlone(context, row);
  }

  // Returns the body's flags.
  private drive(item: number): number {
    const { book, unit } = this;
    const { order } = book;
    const { row } = unit;
    if (unit.moverRow < 0) {
      unit.coast();
      this.intents.stirred[item] = 0;
      return 0;
    }
    unit.context.focus(unit.entity);
    const mode = book.modes[book.motions.columns.mode[row]];
    const flags = order.state[row] === State.moving ? this.navigate(item, mode) : 0;
    if (flags !== 0) {
      order.steer[row] +=
        (Math.imul(order.wantedSteer[row] - order.steer[row], unit.topSpeed > unit.radius >> 1 ? 256 : 85) + 128) >> 8;
      mode.drive(unit);
      return flags;
    }
    const { heading, altitude } = unit;
    if (mode.idle) mode.idle(unit);
    else unit.coast();
    const turned = heading !== unit.heading;
    this.intents.stirred[item] = +(turned || altitude !== unit.altitude);
    if (!turned && order.state[row] !== State.moving) order.flags[row] &= ~OrderFlag.facing;
    return 0;
  }

  // Returns the body's flags, which are 0 unless it has somewhere to go on this tick.
  private navigate(item: number, mode: MovementMode): number {
    const { book, unit } = this;
    const { order } = book;
    const { row } = unit;
    const due = --order.lookIn[row] <= 0;
    const eager = order.flags[row] & OrderFlag.unguided || order.contact[row] & Contact.arrivedAhead;
    let ticks = 0;
    if (due) {
      ticks = lookInterval(unit.radius, unit.topSpeed);
      // A first look is put off by a time that differs from unit to unit, which spreads all later ones over the ticks.
      order.lookIn[row] = order.lookIn[row] < 0 ? ticks + (slotOf(unit.entity) % ticks) : ticks;
    }
    if (due || eager || order.toAim[row] <= 2 * unit.topSpeed + (mode.tolerance ?? 0)) {
      if (!this.pilot.guide(unit, mode)) return 0;
      this.umpire.checkArrival(unit, mode);
      if (due && order.state[row] === State.moving) this.umpire.checkProgress(unit, ticks);
      order.contact[row] &= due ? 0 : ~Contact.arrivedAhead;
      if (order.state[row] !== State.moving) return 0;
    } else {
      order.toAim[row] = distance(unit, order.aim.x[row], order.aim.y[row]);
    }
    if (order.flags[row] & OrderFlag.holding) {
      this.holders.push(item);
      return 0;
    }
    if (order.flags[row] & OrderFlag.exact) book.gatherings.of(slotOf(unit.entity))!.astrayOn = unit.context.tick;
    return due ? BodyFlag.moving | BodyFlag.looking : BodyFlag.moving;
  }
}
