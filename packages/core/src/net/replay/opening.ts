import type { Fingerprint } from '../../kernel/fingerprint.js';
import type { Simulation } from '../../kernel/simulation.js';
import type { LevelData } from '../../kernel/view.js';
import { isRecord, type JsonValue } from '../../state/json.js';
import { ByteReader, ByteWriter, malformed } from '../wire/bytes.js';
import { type CommandTable, commandTableOf } from '../wire/commands.js';
import { pack, unpack } from '../wire/packing.js';
import { type Checkpoint, encodeCheckpoint, readCheckpoint, takeCheckpoint } from './checkpoint.js';

/** All that a match begins with, so that playing it needs only the game's code. A relay reads only its head. */
export interface Opening {
  readonly game: string;
  readonly players: number;
  readonly fingerprint: Fingerprint;
  readonly commands: CommandTable;
  readonly start: Checkpoint;
  /** Compressed; empty if there is none. */
  readonly level: Uint8Array;
  /** All of it, as it is stored. */
  readonly bytes: Uint8Array;
}

const MOST_HEAD_BYTES = 4 << 20;
const LAST_TICK = 0x7fffffff;

function packLevel(level: LevelData | undefined): Uint8Array {
  if (!level) return new Uint8Array(0);
  const writer = new ByteWriter();
  for (const [name, part] of Object.entries(level.contents())) {
    if (part instanceof Uint8Array) writer.text(name).byte(1).bytes(part);
    else writer.text(name).byte(0).json(part);
  }
  return pack(writer.view());
}

export function unpackLevel({ level }: Opening): LevelData | undefined {
  if (level.length === 0) return undefined;
  const reader = new ByteReader(unpack(level));
  const parts: [string, JsonValue | Uint8Array][] = [];
  while (reader.left > 0) parts.push([reader.text(), reader.byte() ? reader.bytes() : (reader.json() as JsonValue)]);
  const contents = Object.fromEntries(parts);
  return { contents: () => contents };
}

/** For a match that begins where this simulation stands. */
export function encodeOpening(sim: Simulation): Uint8Array {
  const { game, fingerprint, view } = sim;
  const commands = commandTableOf(game).map(({ id, payload }) => ({ id, payload }));
  const head = new ByteWriter().json({ game: game.id, players: view.playerCount, fingerprint, commands });
  return new ByteWriter()
    .bytes(pack(head.view()))
    .bytes(packLevel(view.level))
    .raw(encodeCheckpoint(takeCheckpoint(sim)))
    .view();
}

function isFingerprint(value: unknown): value is Fingerprint {
  const isEntry = (entry: unknown): boolean =>
    isRecord(entry) &&
    Object.keys(entry).length === 3 &&
    [entry.contributor, entry.property, entry.value].every((part) => typeof part === 'string');
  return (
    isRecord(value) && typeof value.digest === 'string' && Array.isArray(value.entries) && value.entries.every(isEntry)
  );
}

export function decodeOpening(bytes: Uint8Array): Opening {
  const reader = new ByteReader(bytes);
  const head = new ByteReader(unpack(reader.bytes(), MOST_HEAD_BYTES)).json();
  const [level, start] = [reader.bytes(), readCheckpoint(reader)];
  reader.end();
  const { game, players, fingerprint, commands } = isRecord(head) ? head : ({} as Record<string, unknown>);
  const described = typeof game === 'string' && typeof players === 'number' && Array.isArray(commands);
  if (!described || !isFingerprint(fingerprint) || start.tick > LAST_TICK) throw malformed('is no start of a match');
  const { digest, entries } = fingerprint;
  return { game, players, fingerprint: { digest, entries }, commands: commands as CommandTable, start, level, bytes };
}
