import { DrumlineError } from '../errors/drumline-error.js';
import { Level } from './level.js';

/** The code and message of the error that `action` must throw, as one text. */
export function refusal(action: () => unknown): string {
  try {
    action();
  } catch (error) {
    if (error instanceof DrumlineError) return `${error.code}: ${error.message}`;
    throw error;
  }
  throw new Error('Nothing was refused.');
}

export const utf16 = (text: string) => Buffer.from(`\uFEFF${text}`, 'utf16le');

/** A small level with something in every part. */
export const fullLevel = () =>
  new Level({
    width: 4,
    height: 2,
    terrainKinds: [{ name: 'grass' }, { name: 'mud', cost: 2.5, speed: 0.5, vision: 0.75 }],
    walls: [0, 0, 0, 1, 0, 0, 0, 0],
    terrain: [0, 1, 1, 0, 0, 0, 0, 0],
    heights: [0, 16, 32, 32, -300, 0, 0, 0],
    spawnPoints: [{ name: 'Süd "1"', at: [0.5, 1.5], heading: 90, player: 2 }],
    regions: [{ name: 'pit', shape: 'ellipse', at: [0, 0], size: [2, 2] }],
    entities: [{ template: 'Tower', owner: 1, at: [2.5, 1.5], overrides: { 'demo.Vitals': { health: 7 } } }],
    pluginData: { 'absent.plugin': { z: [1, null], a: JSON.parse('{"__proto__": true}') } },
  });
