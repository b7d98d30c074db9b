import { HEIGHT_STEPS, type Level, type TerrainKind } from '@drumline/core/level';
import { Canvas, type Colour } from './canvas.js';

const WALL: Colour = [74, 72, 78];
const MOST_PIXELS_A_CELL = 32;

// By what a kind does and not by its name, so that any game's terrain gets a fitting colour.
function colourOf({ passable, cost, speed, vision }: TerrainKind): Colour {
  if (passable.includes('water')) return passable.includes('ground') ? [182, 214, 220] : [134, 180, 208];
  if (!passable.includes('ground')) return [88, 126, 92];
  if (vision < 1) return [186, 206, 160];
  return cost > 1 || speed < 1 ? [230, 217, 178] : [226, 230, 208];
}

// Light falls from the top left.
function lightAt({ heights, width }: Level, cell: number): number {
  const left = cell % width > 0 ? cell - 1 : cell;
  const above = cell >= width ? cell - width : cell;
  const rise = (2 * heights[cell] - heights[left] - heights[above]) / HEIGHT_STEPS;
  return 1 + Math.max(-0.2, Math.min(0.1, rise * 0.2));
}

/** A level's terrain, walls and relief, with `scale` pixels along each cell. */
export function drawGround(level: Level, longerSide = 1280): { canvas: Canvas; scale: number } {
  const scale = Math.min(MOST_PIXELS_A_CELL, Math.ceil(longerSide / Math.max(level.width, level.height)));
  const canvas = new Canvas(level.width * scale, level.height * scale);
  const colours = level.terrainKinds.map(colourOf);
  for (let cell = 0; cell < level.walls.length; cell++) {
    const [red, green, blue] = level.walls[cell] ? WALL : colours[level.terrain[cell]];
    const light = lightAt(level, cell);
    const lit: Colour = [red * light, green * light, blue * light];
    const left = (cell % level.width) * scale;
    const top = Math.floor(cell / level.width) * scale;
    for (let y = top; y < top + scale; y++) for (let x = left; x < left + scale; x++) canvas.blend(x, y, lit);
  }
  return { canvas, scale };
}
