import { createSave, loadSave } from '../../kernel/saves/saves.js';
import type { Simulation } from '../../kernel/simulation.js';
import { type ByteReader, ByteWriter } from '../wire/bytes.js';
import { pack, unpack } from '../wire/packing.js';

/** A compressed save, from before the orders of its tick. */
export interface Checkpoint {
  readonly tick: number;
  readonly root: string;
  readonly save: Uint8Array;
}

/** With what loading one costs, playing on from the nearest stays under the time of 600 ticks. */
export const CHECKPOINT_TICKS = 300;

export function takeCheckpoint(sim: Simulation): Checkpoint {
  return { tick: sim.tick, root: sim.root(), save: pack(createSave(sim)) };
}

/** Returns whether the state then has the checkpoint's root. */
export function loadCheckpoint(sim: Simulation, { tick, root, save }: Checkpoint): boolean {
  // The level is the match's own, though a later build may list its parts otherwise.
  loadSave(sim, unpack(save), { name: `The checkpoint of tick ${tick}`, anyLevel: true });
  return sim.tick === tick && sim.root() === root;
}

export function encodeCheckpoint({ tick, root, save }: Checkpoint): Uint8Array {
  return new ByteWriter().uint(tick).root(root).bytes(save).view();
}

export function readCheckpoint(reader: ByteReader): Checkpoint {
  return { tick: reader.uint(), root: reader.root(), save: reader.bytes() };
}
