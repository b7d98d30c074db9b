import type { LayerProvider } from '../level/layer.js';
import type { Level } from '../level/level.js';
import { AgentLayer } from '../level/terrain.js';
import { fx } from '../math/fixed.js';
import { createGrid, measureRoom, type NavGrid } from './ground/grid.js';
import type { AgentProfile } from './profile.js';
import { Atlas } from './tiles/atlas.js';

type NavigationLayer = {
  readonly room: Uint8Array;
  /** For the common agent, the crossings of each distinct tile, in the order in which tiles first have them. */
  readonly crossings: Int32Array;
};

/** All agents on the ground with a radius up to this one's go alike. */
function commonAgent(): AgentProfile {
  return { radius: fx(0.5), layers: AgentLayer.ground, forbidden: 0 };
}

/** The navigation layer of a level: how open each cell is, and the ways across each tile for the common agent. */
export const navigationLayer: LayerProvider<NavigationLayer> = {
  id: 'navigation',
  revision: 1,
  defaults: {},
  bake(level: Level): NavigationLayer {
    const grid = createGrid(level);
    measureRoom(grid, { left: 0, top: 0, right: level.width, bottom: level.height });
    const chart = new Atlas(grid).chartFor(commonAgent());
    chart.prepare();
    const shapes = [...new Set(chart.shapes)];
    const crossings = new Int32Array(shapes.reduce((words, shape) => words + shape.crossings.length, 0));
    let at = 0;
    for (const shape of shapes) {
      crossings.set(shape.crossings, at);
      at += shape.crossings.length;
    }
    return { room: grid.room, crossings };
  },
};

/** Fills in a grid of the bare level from its layer, and gives an atlas that is ready for the common agent. */
export function adoptLayer(level: Level, grid: NavGrid): Atlas {
  const { room, crossings } = level.layer(navigationLayer);
  grid.room.set(room);
  const atlas = new Atlas(grid);
  const chart = atlas.chartFor(commonAgent());
  let at = 0;
  for (const shape of new Set(chart.shapes))
    shape.crossings.set(crossings.subarray(at, (at += shape.crossings.length)));
  chart.regions.prepare();
  return atlas;
}
