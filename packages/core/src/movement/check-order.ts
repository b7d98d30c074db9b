import { DrumlineError } from '../errors/drumline-error.js';
import { quote } from '../errors/suggest.js';
import { Fixed } from '../math/fixed.js';
import type { Vec2 } from '../math/vec2.js';
import { LAST_HANDLE } from '../state/entity.js';
import type { MoveOrder } from './orders.js';

// Twice the widest level, so that differences of coordinates never overflow.
const FARTHEST = 8192 << 16;

function invalid(problem: string, remedy: string): DrumlineError {
  return new DrumlineError('move-invalid', `A move's ${problem}.`, remedy);
}

function isWithin(value: unknown, least: number, most: number): boolean {
  return Number.isInteger(value) && (value as number) >= least && (value as number) <= most;
}

export function isPoint(point: Vec2 | undefined): boolean {
  return isWithin(point?.x, -FARTHEST, FARTHEST) && isWithin(point?.y, -FARTHEST, FARTHEST);
}

/** The nearest point that a move accepts. A command may name any point, and one that far out is as good as another. */
export function inReach({ x, y }: Vec2): Vec2 {
  const [least, most] = [-FARTHEST as Fixed, FARTHEST as Fixed];
  return { x: Fixed.clamp(x, least, most), y: Fixed.clamp(y, least, most) };
}

/** Throws before anything has changed. */
export function checkOrder({ to, places, range, facing, pace }: MoveOrder, units: number): void {
  const pointRemedy = 'Give a vec2(x, y) within 8,192 of the origin.';
  if (typeof to === 'number' ? !isWithin(to, 0, LAST_HANDLE) : !isPoint(to)) {
    throw invalid(`goal is ${quote(to)}, which is neither an entity nor a point`, pointRemedy);
  }
  if (range !== undefined && !isWithin(range, 0, FARTHEST))
    throw invalid(`range is ${quote(range)}`, 'Give fx(0) to fx(8192).');
  if (pace !== undefined && !isWithin(pace, 1, 0x7fffffff))
    throw invalid(`pace is ${quote(pace)}`, 'Give a Fixed above 0.');
  if (facing !== undefined && !isWithin(facing, 0, 0xffff))
    throw invalid(`facing is ${quote(facing)}`, 'Make it with degrees().');
  if (!places) return;
  if (typeof to === 'number' || range)
    throw invalid('places come with an entity or a range', 'Give places with a point alone.');
  if (places.length !== units)
    throw invalid(`${units} units have ${places.length} places`, 'Give one place for each unit.');
  const bad = places.findIndex((place) => !isPoint(place));
  if (bad >= 0) throw invalid(`place ${bad} is not a point`, pointRemedy);
}
