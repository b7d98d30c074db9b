import { GID_MASK, type TiledMap } from './model.js';

/** Counts by which to check that a map was decoded right. */
export interface TiledSummary {
  /** In document order, hidden ones too. `gidSum` adds up the gids with their flags cleared. */
  readonly tileLayers: readonly { readonly name: string; readonly nonEmpty: number; readonly gidSum: number }[];
  readonly objects: number;
}

/** Counts a map's tiles and objects. */
export function summarizeTiledMap({ layers }: TiledMap): TiledSummary {
  const tileLayers = layers
    .filter(({ kind }) => kind === 'tiles')
    .map(({ name, chunks }) => {
      let [nonEmpty, gidSum] = [0, 0];
      for (const { gids } of chunks) {
        for (const gid of gids) {
          if ((gid & GID_MASK) !== 0) nonEmpty++;
          gidSum += gid & GID_MASK;
        }
      }
      return { name, nonEmpty, gidSum };
    });
  return { tileLayers, objects: layers.reduce((sum, { objects }) => sum + objects.length, 0) };
}
