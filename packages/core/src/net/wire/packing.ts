import { deflate, Inflate } from 'pako';
import { MAX_SAVE_BYTES } from '../../kernel/saves/save-file.js';
import { ByteWriter, malformed } from './bytes.js';

/** The fastest level, since a match waits meanwhile. */
export function pack(data: ArrayBufferView): Uint8Array {
  return deflate(new Uint8Array(data.buffer, data.byteOffset, data.byteLength), { level: 1 });
}

/** Stops at the limit. The result begins its own buffer, so it can be viewed as words. */
export function unpack(packed: Uint8Array, limit: number = MAX_SAVE_BYTES): Uint8Array {
  const output = new ByteWriter();
  const stream = new Inflate();
  let status: number | undefined;
  stream.onEnd = (end): void => void (status = end);
  stream.onData = (block): void => {
    if (output.length + block.byteLength > limit) throw malformed(`inflates to more than ${limit} bytes`);
    output.raw(block as Uint8Array);
  };
  stream.push(packed, true);
  if (status !== 0) throw malformed('does not inflate');
  return output.view();
}
