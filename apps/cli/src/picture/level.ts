import type { Level, LevelPoint, Region } from '@drumline/core/level';
import type { Canvas, Colour } from './canvas.js';
import { drawGround } from './ground.js';

const REGION: Colour = [150, 60, 170];
const SPAWN: Colour = [210, 60, 50];
const ENTITY: Colour = [40, 90, 190];
const ELLIPSE_SIDES = 48;

function outlineOf(region: Region): readonly LevelPoint[] {
  if (region.shape === 'polygon') return region.points;
  const { at, size } = region;
  const place = (across: number, down: number): LevelPoint => [at[0] + across * size[0], at[1] + down * size[1]];
  if (region.shape === 'rectangle') return [place(0, 0), place(1, 0), place(1, 1), place(0, 1)];
  return Array.from({ length: ELLIPSE_SIDES }, (_, side) => {
    const turn = (2 * Math.PI * side) / ELLIPSE_SIDES;
    return place((1 + Math.cos(turn)) / 2, (1 + Math.sin(turn)) / 2);
  });
}

/** A level's ground, with its regions outlined, its spawn points as rings and its entities as dots. */
export function drawLevel(level: Level): Canvas {
  const { canvas, scale } = drawGround(level);
  for (const points of level.regions.map(outlineOf)) {
    points.forEach(([x, y], index) => {
      const [toX, toY] = points[(index + 1) % points.length];
      canvas.line(x * scale, y * scale, toX * scale, toY * scale, REGION);
    });
  }
  const radius = Math.max(3, 0.4 * scale);
  for (const { at } of level.entities) canvas.disc(at[0] * scale, at[1] * scale, radius, ENTITY);
  for (const { at } of level.spawnPoints) canvas.disc(at[0] * scale, at[1] * scale, radius + 6, SPAWN, radius + 3);
  return canvas;
}
