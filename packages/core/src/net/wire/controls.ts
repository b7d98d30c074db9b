import type { Command } from '../../kernel/content/command.js';
import { ByteReader, ByteWriter } from './bytes.js';

// An order's body begins with its kind. These are the kinds that a relay reads; the game's commands follow them.
const HOST_COMMAND = 0;
const PAUSE = 1;
const RESUME = 2;
const SPEED = 3;
export const FIRST_GAME_KIND = 4;

/** The host's command for a player who has dropped or come back. A game's match rules define it. */
export const PRESENCE_COMMAND = 'Command.PlayerPresence';

export const SLOWEST_PERCENT = 25;
export const FASTEST_PERCENT = 800;

/** An order to the relay's clock, or one from the host, which has no game to encode it with. */
export type Control =
  | { readonly kind: 'pause' | 'resume' }
  | { readonly kind: 'speed'; readonly percent: number }
  | { readonly kind: 'host'; readonly command: Command };

export function encodeControl(control: Control): Uint8Array {
  const writer = new ByteWriter();
  if (control.kind === 'host') return writer.uint(HOST_COMMAND).json(control.command).finish();
  if (control.kind === 'speed') return writer.uint(SPEED).uint(control.percent).finish();
  return writer.uint(control.kind === 'pause' ? PAUSE : RESUME).finish();
}

/** Undefined for a game's command, and for anything malformed. */
export function decodeControl(player: number, body: Uint8Array): Control | undefined {
  if (body[0] >= FIRST_GAME_KIND) return undefined;
  try {
    const reader = new ByteReader(body);
    const kind = reader.byte();
    if (kind === PAUSE || kind === RESUME) return { kind: kind === PAUSE ? 'pause' : 'resume' };
    if (kind === SPEED) {
      const percent = reader.uint();
      return percent >= SLOWEST_PERCENT && percent <= FASTEST_PERCENT ? { kind: 'speed', percent } : undefined;
    }
    if (player !== 0) return undefined;
    const { type, payload } = reader.json() as Command;
    return { kind: 'host', command: { type: String(type), payload: payload ?? {} } };
  } catch {
    return undefined;
  }
}
