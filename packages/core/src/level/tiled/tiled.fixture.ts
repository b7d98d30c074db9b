import type { Level } from '../level.js';
import { levelFromTiledMap, readTiledMap } from './index.js';

type Properties = Record<string, string | number | boolean>;

const TYPES: Record<string, string> = { string: 'string', number: 'float', boolean: 'bool' };

export const properties = (values: Properties) =>
  `<properties>${Object.entries(values)
    .map(([name, value]) => `<property name="${name}" type="${TYPES[typeof value]}" value="${value}"/>`)
    .join('')}</properties>`;

/** A tileset whose tiles have these properties, by id. */
export const tileset = (tiles: Record<number, Properties>, attributes = 'firstgid="1"') =>
  `<tileset ${attributes} name="set" tilewidth="16" tileheight="16">${Object.entries(tiles)
    .map(([id, values]) => `<tile id="${id}">${properties(values)}</tile>`)
    .join('')}</tileset>`;

/** Gid 1 is plain and gid 2 is a wall. */
export const WALLS = tileset({ 1: { blocked: true } });

export const layer = (rows: number[][], attributes = 'name="L"', more = '') =>
  `<layer ${attributes} width="${rows[0].length}" height="${rows.length}">${more}<data encoding="csv">\n${rows.join(',\n')}\n</data></layer>`;

export const objects = (...each: string[]) => `<objectgroup name="O">${each.join('')}</objectgroup>`;

export const object = (attributes: string, values: Properties = {}, shape = '') =>
  `<object id="7" ${attributes}>${properties(values)}${shape}</object>`;

export const tmx = (width: number, height: number, body: string, attributes = 'orientation="orthogonal"') =>
  `<?xml version="1.0" encoding="UTF-8"?>\n<map ${attributes} width="${width}" height="${height}" tilewidth="16" tileheight="16">${body}</map>`;

export const tmj = (width: number, height: number, more: object) =>
  JSON.stringify({ type: 'map', orientation: 'orthogonal', width, height, tilewidth: 16, tileheight: 16, ...more });

export const read = (map: string | Uint8Array, files: Record<string, string> = {}) =>
  readTiledMap('maps/a.tmx', (path) => (path === 'maps/a.tmx' ? map : files[path]));

export const load = (map: string | Uint8Array, files: Record<string, string> = {}) =>
  levelFromTiledMap(read(map, files));

/** A level's walls as rows of `#` and `.`. */
export const picture = ({ walls, width, height }: Level) =>
  Array.from({ length: height }, (_, y) =>
    Array.from(walls.subarray(y * width, (y + 1) * width), (wall) => (wall ? '#' : '.')).join(''),
  );
