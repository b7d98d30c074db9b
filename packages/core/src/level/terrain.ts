import { DrumlineError } from '../errors/drumline-error.js';
import { quote } from '../errors/suggest.js';
import { readChoice, readList, readName, readNumber, readObject } from './fields.js';

/** The ways to travel, as bits. An agent may enter a cell that is open to any of its layers: `ground | water` is amphibious. */
export const AgentLayer = { ground: 1, water: 2, air: 4 } as const;

/** The name of one agent layer. */
export type AgentLayerName = keyof typeof AgentLayer;

/** What a kind of ground does to those on it. */
export interface TerrainKind {
  readonly name: string;
  /** Multiplies the length of a route through it, from 1 to 255. */
  readonly cost: number;
  /** Multiplies the speed of a unit on it, from 1/16 to 16. */
  readonly speed: number;
  /** Multiplies the sight range of a viewer on it, from 0 to 16. */
  readonly vision: number;
  /** How far it rises above the ground as a blocker of sight, in world units. */
  readonly obstacleHeight: number;
  /** The agent layers that may enter it. */
  readonly passable: readonly AgentLayerName[];
}

/** A terrain kind as it is written: all but the name default to plain ground. */
export type TerrainKindInput = Pick<TerrainKind, 'name'> & Partial<TerrainKind>;

/** The most terrain kinds in one level, so that a set of them fits one word. */
export const MAX_TERRAIN_KINDS = 32;

/** The kinds that imported maps start with. Swamp costs as ground does, which Moving AI's route lengths assume. */
export const STOCK_TERRAIN_KINDS: readonly TerrainKindInput[] = [
  { name: 'ground' },
  { name: 'swamp' },
  { name: 'water', passable: ['water', 'air'] },
  { name: 'trees', passable: ['air'], obstacleHeight: 4 },
];

const LAYER_NAMES: readonly AgentLayerName[] = ['ground', 'water', 'air'];
const KEYS = ['name', 'cost', 'speed', 'vision', 'obstacleHeight', 'passable'];

export function layerMask(names: readonly AgentLayerName[]): number {
  return names.reduce((mask: number, name) => mask | AgentLayer[name], 0);
}

export function readTerrainKind(value: unknown, path: string): TerrainKind {
  const kind = readObject(value, path, KEYS);
  const passable = readList(kind.passable ?? ['ground', 'air'], `${path}.passable`, (name, at) =>
    readChoice(name, at, LAYER_NAMES),
  );
  return {
    name: readName(kind.name, `${path}.name`),
    cost: readNumber(kind.cost ?? 1, `${path}.cost`, 1, 255),
    speed: readNumber(kind.speed ?? 1, `${path}.speed`, 1 / 16, 16),
    vision: readNumber(kind.vision ?? 1, `${path}.vision`, 0, 16),
    obstacleHeight: readNumber(kind.obstacleHeight ?? 0, `${path}.obstacleHeight`, 0, 2047),
    passable: Object.freeze(LAYER_NAMES.filter((name) => passable.includes(name))),
  };
}

export function readTerrainKinds(value: unknown): readonly TerrainKind[] {
  const kinds = readList(value ?? [{ name: 'ground' }], 'terrainKinds', readTerrainKind);
  if (kinds.length === 0 || kinds.length > MAX_TERRAIN_KINDS) {
    const problem = `The level has ${kinds.length} terrain kinds.`;
    throw new DrumlineError('level-invalid', problem, `Give it from 1 to ${MAX_TERRAIN_KINDS}.`);
  }
  const twin = kinds.find((kind, index) => kinds.findIndex(({ name }) => name === kind.name) !== index);
  if (twin) throw new DrumlineError('level-invalid', `Two terrain kinds are named ${quote(twin.name)}.`, 'Rename one.');
  return kinds;
}
