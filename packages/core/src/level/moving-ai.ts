import { DrumlineError } from '../errors/drumline-error.js';
import { quote } from '../errors/suggest.js';
import { checkLevelSize, Level } from './level.js';
import { STOCK_TERRAIN_KINDS } from './terrain.js';
import { decodeText } from './text.js';

const CHARACTERS = '.SWTG@O';
const TERRAIN_OF_CHARACTER = [0, 1, 2, 3, 0, 0, 0];
const FIRST_WALL = CHARACTERS.indexOf('@');
const HEADER = 'A Moving AI map starts with the lines "type octile", "height H", "width W" and "map".';

/** A level from rows of Moving AI characters: `.` and `G` ground, `S` swamp, `W` water, `T` trees, `@` and `O` wall. */
export function levelFromRows(rows: readonly string[]): Level {
  if (!Array.isArray(rows) || !rows[0] || rows.some((row) => typeof row !== 'string')) {
    throw new DrumlineError('level-invalid', 'The map has no rows of text.', 'Give rows such as ["....", "..@."].');
  }
  checkLevelSize(rows[0].length, rows.length, 'The map');
  return readRows(rows, rows[0].length, (row, column) => `Row ${row + 1}, column ${column + 1}`);
}

/** Reads a Moving AI `.map` file. `file` names it in errors. */
export function readMovingAiMap(data: string | Uint8Array, file = 'The map'): Level {
  const text = decodeText(data, file).trimEnd();
  const lines = text.split(/\r\n?|\n/, 1 << 16).map((line) => line.trimEnd());
  const { width, height, firstRow } = readHeader(lines, file);
  checkLevelSize(width, height, file);
  const rows = lines.slice(firstRow);
  const level = (): Level =>
    readRows(rows.slice(0, height), width, (row, column) => `${file}:${firstRow + row + 1}:${column + 1}`);
  if (rows.length === height) return level();
  // A stray blank or broken line is the likelier cause of a wrong count, and has a place to name.
  if (rows.length > 0) level();
  throw new DrumlineError(
    'level-invalid',
    `${file}:${firstRow + Math.min(rows.length, height) + 1}:1: the map has ${rows.length} rows, but its height is ${height}.`,
    rows.length < height
      ? 'The file may be cut short. Add rows or lower the height.'
      : 'Remove rows or raise the height.',
  );
}

function readHeader(lines: readonly string[], file: string): { width: number; height: number; firstRow: number } {
  const size = { width: 0, height: 0 };
  const fail = (line: number, problem: string): DrumlineError =>
    new DrumlineError('level-invalid', `${file}:${line + 1}:1: ${problem}.`, HEADER);
  for (const [index, line] of lines.entries()) {
    const [key, value, extra] = line.trim().toLowerCase().split(/\s+/, 3);
    if (key === '' || key === 'type') continue;
    if (key === 'map') {
      if (size.width > 0 && size.height > 0) return { ...size, firstRow: index + 1 };
      throw fail(index, `the header gives no ${size.width > 0 ? 'height' : 'width'}`);
    }
    if (key !== 'width' && key !== 'height') throw fail(index, `${quote(line)} is no header line`);
    if (extra !== undefined || !/^0*[1-9]\d*$/.test(value ?? '')) {
      throw fail(index, `${quote(line)} does not give the ${key} as a whole number above 0`);
    }
    size[key] = Number(value);
  }
  throw fail(lines.length - 1, 'the file ends before the line "map"');
}

function readRows(rows: readonly string[], width: number, place: (row: number, column: number) => string): Level {
  const walls = new Uint8Array(width * rows.length);
  const terrain = new Uint8Array(walls.length);
  const kinds = new Int8Array(128).fill(-1);
  for (let kind = 0; kind < CHARACTERS.length; kind++) kinds[CHARACTERS.charCodeAt(kind)] = kind;
  rows.forEach((row, y) => {
    if (row.length !== width) {
      const problem = `${place(y, Math.min(row.length, width))}: the row has ${row.length} cells, but the map is ${width} wide.`;
      throw new DrumlineError('level-invalid', problem, 'Make all rows equally long.');
    }
    for (let x = 0; x < width; x++) {
      const kind = kinds[row.charCodeAt(x)] ?? -1;
      if (kind < 0) {
        const remedy = 'Use . or G for ground, S for swamp, W for water, T for trees, and @ or O for a wall.';
        throw new DrumlineError('level-invalid', `${place(y, x)}: ${quote(row[x])} is no map character.`, remedy);
      }
      terrain[y * width + x] = TERRAIN_OF_CHARACTER[kind];
      walls[y * width + x] = kind >= FIRST_WALL ? 1 : 0;
    }
  });
  return new Level({ width, height: rows.length, terrainKinds: STOCK_TERRAIN_KINDS, walls, terrain });
}
