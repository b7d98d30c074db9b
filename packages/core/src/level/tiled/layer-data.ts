import { DrumlineError } from '../../errors/drumline-error.js';
import { quote } from '../../errors/suggest.js';
import { readChoice } from '../fields.js';
import { inflate } from './inflate.js';
import { textOf } from './values.js';
import type { TiledNode } from './xml.js';

/** The gids of a layer or chunk of `cells` cells, from any of Tiled's encodings. */
export function decodeGids(data: unknown, layer: TiledNode, cells: number): Uint32Array {
  if (Array.isArray(data)) return fromList(data, cells);
  if (typeof data !== 'string') throw damaged('it has no tile data');
  const encoding = readChoice(textOf(layer, 'encoding') || 'csv', 'encoding', ['csv', 'base64']);
  if (encoding === 'csv') return fromCsv(data, cells);
  const compression = textOf(layer, 'compression');
  let bytes = fromBase64(data);
  if (compression !== '') {
    const method = readChoice(compression, 'compression', ['zlib', 'gzip', 'zstd'] as const);
    try {
      bytes = inflate(bytes, method, 4 * cells);
    } catch (cause) {
      throw damaged(`its ${method} data is damaged: ${(cause as Error).message}`);
    }
  }
  checkCount(bytes.length / 4, cells);
  const view = new DataView(bytes.buffer, bytes.byteOffset);
  const gids = new Uint32Array(cells);
  for (let cell = 0; cell < cells; cell++) gids[cell] = view.getUint32(4 * cell, true);
  return gids;
}

function damaged(problem: string): DrumlineError {
  const remedy = 'Restore the file from a good copy, or save it again from Tiled.';
  return new DrumlineError('tiled-layer-unreadable', `${problem}.`, remedy);
}

function checkCount(found: number, cells: number): void {
  if (found !== cells) throw damaged(`its data holds ${found} tiles, but it has ${cells} cells`);
}

function toGid(value: unknown, index: number): number {
  const gid = typeof value === 'string' && /^\s*\d+\s*$/.test(value) ? Number(value) : value;
  if (typeof gid === 'number' && gid >>> 0 === gid) return gid;
  throw damaged(`tile ${index + 1} of its data is ${quote(value)}, which is no tile id`);
}

function fromList(values: readonly unknown[], cells: number): Uint32Array {
  checkCount(values.length, cells);
  return Uint32Array.from(values, toGid);
}

function fromCsv(data: string, cells: number): Uint32Array {
  const text = data.trim();
  const gids = new Uint32Array(cells);
  let count = 0;
  for (let start = 0, end: number; start < text.length; start = end + 1, count++) {
    end = text.indexOf(',', start);
    if (end < 0) end = text.length;
    gids[count] = toGid(text.slice(start, end), count);
  }
  checkCount(count, cells);
  return gids;
}

function fromBase64(text: string): Uint8Array {
  let binary: string;
  try {
    binary = atob(text);
  } catch {
    throw damaged('its data is not valid base64');
  }
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
  return bytes;
}
