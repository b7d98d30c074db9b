import { DrumlineError } from '../errors/drumline-error.js';

/** The most bytes in a file that a level reader takes. */
export const MAX_LEVEL_FILE_BYTES = 256 * 1024 * 1024;

function encodingOf(bytes: Uint8Array): string {
  if ((bytes[0] === 0xff && bytes[1] === 0xfe) || (bytes[0] !== 0 && bytes[1] === 0)) return 'utf-16le';
  if ((bytes[0] === 0xfe && bytes[1] === 0xff) || (bytes[0] === 0 && bytes[1] > 0)) return 'utf-16be';
  return 'utf-8';
}

/** The text of a file, saved as UTF-8 or UTF-16, without its byte order mark. */
export function decodeText(data: string | Uint8Array, file: string): string {
  if (data.length > MAX_LEVEL_FILE_BYTES) throw fileTooLarge(file, data.length);
  if (typeof data === 'string') return data.replace(/^\uFEFF/, '');
  const encoding = encodingOf(data);
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(data);
  } catch (cause) {
    const problem = `${file} is not ${encoding.toUpperCase()} text.`;
    throw new DrumlineError('level-unreadable', problem, 'Check that it is a map, and save it as UTF-8.', { cause });
  }
}

export function fileTooLarge(file: string, bytes: number): DrumlineError {
  const remedy = `A map file may have up to ${MAX_LEVEL_FILE_BYTES >> 20} MiB. Crop the map or compress its layers.`;
  return new DrumlineError('level-too-large', `${file} has ${bytes} bytes.`, remedy);
}
