// @kernel

/** Directions off a unit's course, in 32nds of a turn, right positive. A mask has sector s at bit 15 + s. */
export enum Sector {
  /** One sector, as a raw angle. */
  angle = 2048,
  /** Near enough the raw angle of a slope of one, for slopes under one. */
  slope = 9000,
  ahead = 0x8000,
  none = 99,
}

/** The sectors behind a disc at (ahead, aside) whose half-angle has the given raw sine. Angles are within 5 degrees. */
export function shade(ahead: number, aside: number, halfSine: number): number {
  const slope = (8 * aside) / (Math.abs(ahead) + Math.abs(aside) + 1);
  const bearing = ahead >= 0 ? slope : (aside < 0 ? -16 : 16) - slope;
  const sine = halfSine / 0x10000;
  const square = sine * sine;
  const half = 5.093 * sine * (1 + square * (0.12 + 0.45 * square * square));
  const first = Math.max(0, ((bearing - half + 32) | 0) - 16);
  const last = Math.min(30, ((bearing + half + 31) | 0) - 16);
  return first > last ? 0 : (-1 >>> (31 - last + first)) << first;
}

/** The open sector nearest to the course, within `left` and `right`. The right is favoured by `bias` sectors, and wins ties. */
export function nearestOpen(shaded: number, left: number, right: number, bias: number): number {
  if ((shaded & Sector.ahead) === 0) return 0;
  const openRight = ~shaded >>> 15;
  const toRight = 31 - Math.clz32(openRight & -openRight);
  const toLeft = Math.clz32(~shaded << 16);
  if (toLeft > left) return toRight > right ? Sector.none : toRight;
  return toRight > right || toLeft + bias < toRight ? -toLeft : toRight;
}
