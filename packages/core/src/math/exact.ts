// Integer arithmetic whose intermediate values would not fit a double's 53 bits, split so that they do.
import { DrumlineError } from '../errors/drumline-error.js';
import { quote } from '../errors/suggest.js';

/** Raw steps in one whole unit of a Fixed or a Wide. */
export const SCALE = 65536;

/** The one rounding rule: nearest, ties away from zero. Never gives negative zero. */
export function nearest(value: number): number {
  return value < 0 ? 0 - Math.round(-value) : Math.round(value) + 0;
}

export function saturate32(value: number): number {
  return value > 0x7fffffff ? 0x7fffffff : value < -0x80000000 ? -0x80000000 : value | 0;
}

export function saturate53(value: number): number {
  return Math.max(-Number.MAX_SAFE_INTEGER, Math.min(Number.MAX_SAFE_INTEGER, value)) + 0;
}

export function requireFinite(value: number, caller: string): number {
  if (Number.isFinite(value)) return value;
  throw new DrumlineError(
    'number-not-finite',
    `${caller} was given ${quote(value)}, which is not a finite number.`,
    'Look for a missing value or a division by zero where it was computed.',
  );
}

/** `whole + steps / 65536`, rounded once. Exact while both and their sum are safe integers. */
export function roundedSum(whole: number, steps: number): number {
  const carry = Math.floor(steps / SCALE);
  const below = whole + carry;
  const rest = steps - carry * SCALE;
  return below + (rest > SCALE / 2 || (rest === SCALE / 2 && below >= 0) ? 1 : 0);
}

/** `(a * b + c * d) / 65536`, rounded once. Factors up to 2^32 keep every term under 2^50. */
export function sumOfProducts(a: number, b: number, c: number, d: number): number {
  const aHigh = Math.floor(a / SCALE);
  const cHigh = Math.floor(c / SCALE);
  return roundedSum(aHigh * b + cHigh * d, (a - aHigh * SCALE) * b + (c - cHigh * SCALE) * d);
}

/** The integer nearest to the length of (x, y), for components up to 2^32. */
export function hypotenuse(x: number, y: number): number {
  const root = Math.round(Math.sqrt(x * x + y * y));
  const xHigh = Math.floor(x / SCALE);
  const yHigh = Math.floor(y / SCALE);
  const rootHigh = Math.floor(root / SCALE);
  const high = xHigh * x + yHigh * y - rootHigh * root;
  const low = (x - xHigh * SCALE) * x + (y - yHigh * SCALE) * y - (root - rootHigh * SCALE) * root;
  return correctedRoot(root, high * SCALE + low);
}

/** The nearest square root, from an estimate within one of it and `excess`, the radicand less the estimate squared. */
export function correctedRoot(estimate: number, excess: number): number {
  if (excess > estimate) return estimate + 1;
  return estimate > 0 && excess <= -estimate ? estimate - 1 : estimate;
}

/** The greatest integer whose square is at most `value`, a safe integer. A negative value gives 0. */
export function isqrt(value: number): number {
  if (!(value > 0)) return 0;
  const root = Math.floor(Math.sqrt(value));
  return root * root > value ? root - 1 : root;
}

/** The integer nearest to the square root of `raw * 65536`, for a safe integer. A negative value gives 0. */
export function scaledRoot(raw: number): number {
  if (raw <= 0) return 0;
  const root = Math.round(Math.sqrt(raw) * 256);
  const high = Math.floor(root / 256);
  const low = root - high * 256;
  return correctedRoot(root, (raw - high * high) * SCALE - low * (512 * high + low));
}
