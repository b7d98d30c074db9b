import { AgentLayer } from '../../level/terrain.js';
import type { CellBox } from '../ground/cells.js';
import type { NavGrid } from '../ground/grid.js';
import { checkProfile, type AgentProfile } from '../profile.js';
import type { Beacons } from './beacons.js';
import { Regions } from './regions.js';
import { sizeClass } from './spots.js';
import { Tiling } from './tiling.js';

/** The most kinds of agent, by size class, layers and forbidden terrain, whose charts are kept. */
const MOST_CHARTS = 32;

/** The map as one kind of agent finds it. */
export class Chart extends Tiling {
  readonly regions: Regions = new Regions(this);
  beacons: Beacons | undefined;
  lastUse = 0;

  /** Whether an agent at one point can walk to another. */
  connects(x0: number, y0: number, x1: number, y1: number): boolean {
    const from = this.locate(x0, y0);
    const to = this.locate(x1, y1);
    return from >= 0 && to >= 0 && this.regions.at(from) === this.regions.at(to);
  }
}

/** A chart for each kind of agent, made when first asked for and kept up to date with the grid. */
export class Atlas {
  readonly #charts: Chart[] = [];
  #uses = 0;

  constructor(
    readonly grid: NavGrid,
    readonly beacons?: Beacons,
  ) {}

  chartFor(profile: AgentProfile): Chart {
    checkProfile(profile);
    const size = sizeClass(profile.radius);
    const chart = this.#find(profile, size) ?? this.#add(profile, size);
    chart.lastUse = ++this.#uses;
    return chart;
  }

  /** Whether a chart is still kept up to date. */
  holds(chart: Chart): boolean {
    return this.#charts.includes(chart);
  }

  /** Catches up with cells that have changed. */
  update(cells: CellBox): void {
    for (const chart of this.#charts) chart.regions.reshape(chart.tilesSeeing(cells));
  }

  #find({ layers, forbidden }: AgentProfile, size: number): Chart | undefined {
    for (const chart of this.#charts) {
      if (chart.size === size && chart.profile.layers === layers && chart.profile.forbidden === forbidden) return chart;
    }
    return undefined;
  }

  #add(profile: AgentProfile, size: number): Chart {
    if (this.#charts.length === MOST_CHARTS) this.#charts.sort((a, b) => b.lastUse - a.lastUse).pop();
    const chart = new Chart(this.grid, profile, size);
    if (profile.layers === AgentLayer.ground) chart.beacons = this.beacons;
    this.#charts.push(chart);
    return chart;
  }
}
