import type { ByteWriter } from './bytes.js';

/** A trail is a run of roots, each cut to this many bytes: enough to find where two runs part. */
export const TRAIL_BYTES = 4;

export function addToTrail(trail: ByteWriter, root: string): void {
  for (let at = 0; at < TRAIL_BYTES; at++) trail.byte(parseInt(root.slice(2 * at, 2 * at + 2), 16));
}

/** The index of the first root that differs; undefined if none does, or the trails are not of one length. */
export function partingOf(left: Uint8Array, right: Uint8Array): number | undefined {
  const at = left.length === right.length ? left.findIndex((byte, index) => byte !== right[index]) : -1;
  return at < 0 ? undefined : Math.floor(at / TRAIL_BYTES);
}
