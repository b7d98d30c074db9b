import { Decompress } from 'fzstd';
import { Inflate } from 'pako';

const ZSTD_MAGIC = 0xfd2fb528;
const LARGEST_ZSTD_WINDOW = 128 * 1024 * 1024;
const RUN_LENGTH_BLOCK = 1;

/** Inflates to at most `limit` bytes, and stops at the first block beyond. Throws a plain Error that says why. */
export function inflate(packed: Uint8Array, compression: 'zlib' | 'gzip' | 'zstd', limit: number): Uint8Array {
  const bytes = new Uint8Array(limit);
  let length = 0;
  const take = (block: Uint8Array): void => {
    if (length + block.length > limit) throw new Error(`it inflates to more than the ${limit} bytes of its cells`);
    bytes.set(block, length);
    length += block.length;
  };
  if (compression === 'zstd') {
    checkZstdFrame(packed);
    new Decompress(take).push(packed, true);
  } else {
    inflateChecked(packed, take, limit);
  }
  return bytes.subarray(0, length);
}

function inflateChecked(packed: Uint8Array, take: (block: Uint8Array) => void, limit: number): void {
  const stream = new Inflate({ chunkSize: Math.min(limit + 1, 0x10000) });
  let status: number | undefined;
  stream.onData = (block): void => take(block as Uint8Array);
  stream.onEnd = (end): void => void (status = end);
  stream.push(packed, true);
  if (status === 0) return;
  throw new Error(status === undefined ? 'the stream is cut short' : 'the stream or its checksum is wrong');
}

// The decoder allocates whatever window each frame asks for, so allow one frame, as Tiled writes, with a sane window.
function checkZstdFrame(packed: Uint8Array): void {
  const little = (at: number, count: number): number =>
    packed.subarray(at, at + count).reduceRight((sum, byte) => sum * 256 + byte, 0);
  if (little(0, 4) !== ZSTD_MAGIC) throw new Error('it is no zstd stream');
  const flags = packed[4];
  const singleSegment = (flags >> 5) & 1;
  const sizeAt = 6 - singleSegment + [0, 1, 2, 4][flags & 3];
  const sizeBytes = [singleSegment, 2, 4, 8][flags >> 6];
  const window = singleSegment ? little(sizeAt, sizeBytes) : 1024 * (1 << Math.min(packed[5] >> 3, 30));
  if (window > LARGEST_ZSTD_WINDOW) throw new Error(`it asks for a window of ${window} bytes`);
  let end = sizeAt + sizeBytes;
  for (let last = false; !last && end <= packed.length;) {
    const header = little(end, 3);
    last = (header & 1) === 1;
    end += 3 + (((header >> 1) & 3) === RUN_LENGTH_BLOCK ? 1 : header >> 3);
  }
  end += flags & 4;
  if (end !== packed.length) throw new Error(end > packed.length ? 'the stream is cut short' : 'data follows its end');
}
