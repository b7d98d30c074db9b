import { invalid, isObject, readInteger, readList, readNumber } from '../fields.js';
import type { TiledProperties } from './model.js';
import type { TiledNode } from './xml.js';

const LARGEST = 0xffff_ffff;
const DEEPEST_CLASS = 32;

/** XML holds every value as text, and so does a property whose type was left as a string. */
export function asNumber(value: unknown): unknown {
  return typeof value === 'string' && /^\s*[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?\s*$/i.test(value) ? Number(value) : value;
}

export function numberOf(node: TiledNode, key: string, fallback?: number): number {
  return readNumber(asNumber(node[key] ?? fallback), key, -LARGEST, LARGEST);
}

export function integerOf(node: TiledNode, key: string, least: number, fallback?: number): number {
  return readInteger(asNumber(node[key] ?? fallback), key, least, LARGEST);
}

export function readFlag(value: unknown, name: string): boolean {
  const text = String(value).trim().toLowerCase();
  if (text === 'true' || text === '1') return true;
  if (text === 'false' || text === '0') return false;
  throw invalid(name, 'true or false', value);
}

export function textOf(node: TiledNode, key: string): string {
  const value = node[key] ?? '';
  if (typeof value === 'object') throw invalid(key, 'text', value);
  return String(value);
}

export function nodesOf(node: TiledNode, key: string): readonly TiledNode[] {
  return readList(node[key] ?? undefined, key, (item, path) => {
    if (isObject(item)) return item;
    throw invalid(path, 'an object', item);
  });
}

/** Tiled 1.9 writes `class` where the versions before and after write `type`. */
export function classOf(node: TiledNode): string {
  return textOf(node, 'class') || textOf(node, 'type');
}

/** A node's own properties over the inherited ones. */
export function propertiesOf(node: TiledNode, inherited?: TiledProperties): TiledProperties {
  const properties = new Map(inherited);
  const add = (members: unknown, prefix: string, depth: number): void => {
    if (depth > DEEPEST_CLASS) throw invalid(`property ${prefix}`, `nested at most ${DEEPEST_CLASS} deep`, members);
    // JSON holds a class's members, and before Tiled 1.2 all properties, as a plain object.
    const list = isObject(members) ? Object.entries(members).map(([name, value]) => ({ name, value })) : members;
    for (const [index, property] of nodesOf({ properties: list }, 'properties').entries()) {
      const name = prefix + (textOf(property, 'name') || index);
      const { type, value = '' } = property;
      if (typeof value === 'object') add(value, `${name}.`, depth + 1);
      else if (type === 'bool') properties.set(name, readFlag(value, `property ${name}`));
      else if (type === 'int' || type === 'float' || type === 'object') properties.set(name, asNumber(value) as number);
      else properties.set(name, value as string | number | boolean);
    }
  };
  add(node.properties, '', 0);
  return properties;
}
