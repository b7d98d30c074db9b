import { defineSeam } from '../kernel/content/seam.js';
import { defineService } from '../kernel/content/service.js';
import type { LevelData, View } from '../kernel/view.js';
import { Level, openGround } from './level.js';

/** Makes the level that a simulation plays on from what `createSim` was given. It must be pure and deterministic. */
export interface LevelSource {
  load(data: LevelData | undefined): Level;
}

const BLANK_SIDE = 256;

function blankLevel(data: LevelData | undefined): Level {
  const { width, height } = data instanceof Level ? data : (data?.contents() ?? {});
  return typeof width === 'number' && typeof height === 'number'
    ? openGround(width, height)
    : openGround(BLANK_SIDE, BLANK_SIDE);
}

/** Where level data comes from. The fallback is open ground: of the data's `width` and `height`, or else 256 x 256. */
export const levelSeam = defineSeam<LevelSource>({
  id: 'core.levelData',
  standard: 'core.grid',
  fallback: { load: blankLevel },
});

export const gridLevels = levelSeam.choice('core.grid', {
  load(data: LevelData | undefined): Level {
    if (data === undefined) return blankLevel(data);
    return data instanceof Level ? data : Level.fromContents(data.contents());
  },
});

export const LoadedLevel = defineService<Level>({
  id: 'core.level',
  create: (view) => view.seam(levelSeam).load(view.level),
  restored: () => undefined,
});

/** The level that a simulation plays on. It is there from the start, for services and jobs too. */
export function levelOf(view: View): Level {
  return view.service(LoadedLevel);
}
