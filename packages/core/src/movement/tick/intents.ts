// @kernel
import { outerRadius } from '../../level/extent.js';
import type { Level } from '../../level/level.js';
import { AgentLayer } from '../../level/terrain.js';
import { fx } from '../../math/fixed.js';
import { BodyFlag } from '../crowd/crowd.js';
import type { MoveBook } from '../moves.js';
import type { Roster } from './roster.js';

// How fast a body that has no `Mover` can be pushed: 4 units a second.
const OBSTACLE_SPEED = 0x40000;

/** What each body of the roster can do this tick, and then what it means to do. */
export class Intents {
  /** x and y: where it is, and once it has been driven, where its own step takes it. */
  readonly ahead: Int32Array;
  readonly radius: Int32Array;
  /** Its top speed, per tick. */
  readonly stride: Int32Array;
  /** `BodyFlag` bits. */
  readonly flags: Int32Array;
  /** Whether it is new, or other code has moved or changed it. */
  readonly displaced: Uint8Array;
  /** Whether its mode turned it or changed its altitude. */
  readonly stirred: Uint8Array;
  private readonly terrainSpeeds: Int32Array | undefined;

  constructor(
    private readonly book: MoveBook,
    private readonly roster: Roster,
    private readonly level: Level,
  ) {
    const capacity = roster.motion.length;
    this.ahead = new Int32Array(2 * capacity);
    this.radius = new Int32Array(capacity);
    this.stride = new Int32Array(capacity);
    this.flags = new Int32Array(capacity);
    this.displaced = new Uint8Array(capacity);
    this.stirred = new Uint8Array(capacity);
    const varied = level.terrainKinds.some((kind) => kind.speed !== 1);
    this.terrainSpeeds = varied ? Int32Array.from(level.terrainKinds, (kind) => fx(kind.speed)) : undefined;
  }

  measure(): void {
    const { book, ahead, radius, stride, flags, displaced, terrainSpeeds } = this;
    const { count, motion, transform, footprint, mover: moverRows, body: bodyRows } = this.roster;
    const { position, heading } = book.transforms.columns;
    const { leftAt, leftAs } = book.motions.columns;
    const { speed, mode, travelsOn, forbidden } = book.movers.columns;
    const { layers, collidesWith, immovable } = book.bodies.columns;
    const footprints = book.footprints.columns;
    const { pace } = book.order;
    for (let item = 0; item < count; item++) {
      const row = motion[item];
      const mover = moverRows[item];
      const x = (ahead[2 * item] = position.x[transform[item]]);
      const y = (ahead[2 * item + 1] = position.y[transform[item]]);
      const size = (radius[item] = outerRadius(footprints, footprint[item]));
      flags[item] = footprints.shape[footprint[item]] === 0 ? 0 : BodyFlag.box;

      const kind =
        mover < 0
          ? heading[transform[item]] << 14
          : Math.imul(forbidden[mover], 0x9e3779b1) ^ (mode[mover] << 24) ^ (travelsOn[mover] << 21);
      const body = bodyRows[item];
      // 0 with the defaults, as for a mover that has no `Body`.
      const solidity =
        body < 0
          ? 0
          : Math.imul(layers[body] - 1, 0x85ebca6b) ^
            Math.imul(collidesWith[body] - 1, 0x27d4eb2f) ^
            (immovable[body] << 30);
      // Never 0, so that a new body counts as displaced.
      const digest = (((size + kind) ^ solidity) << 1) | 1;
      displaced[item] = +(((leftAt.x[row] ^ x) | (leftAt.y[row] ^ y) | (leftAs[row] ^ digest)) !== 0);
      leftAs[row] = digest;

      let top = mover < 0 ? OBSTACLE_SPEED : speed[mover];
      if (terrainSpeeds && mover >= 0 && (travelsOn[mover] & AgentLayer.air) === 0)
        top = this.overTerrain(terrainSpeeds, top, x, y);
      stride[item] = (pace[row] > 0 && pace[row] < top ? pace[row] : top) / 30;
    }
  }

  private overTerrain(speeds: Int32Array, speed: number, x: number, y: number): number {
    const cell = this.level.cellAt(x >> 16, y >> 16);
    return cell < 0 ? speed : Math.min(0x1000000, (speed * speeds[this.level.terrain[cell]]) / 0x10000) | 0;
  }
}
