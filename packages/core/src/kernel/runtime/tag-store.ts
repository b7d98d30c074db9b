import type { Columns } from '../../state/inferred-types.js';
import type { Place } from '../../state/layout.js';
import { ListFacade } from '../../state/list-facade.js';
import type { Table } from '../../state/table.js';
import type { WriteGate } from '../../state/write-gate.js';
import type { Game } from '../content/game.js';
import { Tags } from '../content/tag.js';
import type { PlayerTags } from '../kernel-state.js';

// A grant's words, in the sorted order of its fields.
const COUNT = 0;
const SOURCE = 1;
const TAG = 2;
const GRANT_WORDS = 3;

const ALREADY_CHECKED: WriteGate = { assertWritable: () => undefined };

/** A tag's rank, and the ranks of the tags under it, which sorting puts in one run. */
interface TagRange {
  readonly rank: number;
  first: number;
  last: number;
}

export class TagRanges {
  private readonly ranges: Map<string, TagRange> = new Map();

  constructor(private readonly game: Game) {
    game.entries(Tags).forEach(({ id }, index) => {
      this.ranges.set(id, { rank: index + 1, first: 0, last: -1 });
      for (let dot = id.indexOf('.'); dot >= 0; dot = id.indexOf('.', dot + 1)) {
        const ancestor = this.of(id.slice(0, dot));
        ancestor.first ||= index + 1;
        ancestor.last = index + 1;
      }
    });
  }

  // Asking the game for an unknown tag throws, with a suggestion.
  of(tag: string): TagRange {
    return this.ranges.get(tag) ?? (this.game.get(Tags, tag) as never);
  }

  nameOf(rank: number): string {
    return this.game.entries(Tags)[rank - 1].id;
  }
}

/** The counted grants in the `tags` list of each row of a table. Row -1 holds none. */
export class TagStore {
  private readonly lists: Columns<typeof PlayerTags.fields, Int32Array>['tags'];
  private readonly words: Int32Array;
  private readonly place: Place;

  constructor(
    private readonly table: Table,
    private readonly ranges: TagRanges,
  ) {
    this.lists = (table.columns as Columns<typeof PlayerTags.fields, Int32Array>).tags;
    this.words = table.arena.words;
    this.place = table.layout.place('tags');
  }

  has(row: number, tag: string): boolean {
    const { rank, first, last } = this.ranges.of(tag);
    for (let at = this.startOf(row), end = this.endOf(row); at < end; at += GRANT_WORDS) {
      const held = this.words[at + TAG];
      if (held === rank || (held >= first && held <= last)) return true;
    }
    return false;
  }

  count(row: number, tag: string, source?: number): number {
    const { words } = this;
    const { rank } = this.ranges.of(tag);
    let count = 0;
    for (let at = this.startOf(row), end = this.endOf(row); at < end; at += GRANT_WORDS) {
      if (words[at + TAG] === rank && (source ?? words[at + SOURCE]) === words[at + SOURCE]) count += words[at + COUNT];
    }
    return count;
  }

  names(row: number): string[] {
    const ranks = new Set<number>();
    for (let at = this.startOf(row); at < this.endOf(row); at += GRANT_WORDS) ranks.add(this.words[at + TAG]);
    // An old save may hold grants of a tag that is no more.
    ranks.delete(0);
    return [...ranks].sort((a, b) => a - b).map((rank) => this.ranges.nameOf(rank));
  }

  grant(row: number, tag: string, source: number): void {
    const at = this.find(row, tag, source);
    if (at < 0) this.listOf(row).push({ count: 1, source, tag });
    else this.words[at + COUNT]++;
  }

  release(row: number, tag: string, source: number): boolean {
    const at = this.find(row, tag, source);
    if (at < 0) return false;
    if (--this.words[at + COUNT] === 0) this.listOf(row).removeAt((at - this.startOf(row)) / GRANT_WORDS);
    return true;
  }

  /** Replaces all of a row's grants. */
  reset(row: number, grants: readonly object[]): void {
    if (grants.length > 0 || this.lists.length[row] > 0) this.table.write(row, this.place, grants);
  }

  private find(row: number, tag: string, source: number): number {
    const { rank } = this.ranges.of(tag);
    for (let at = this.startOf(row), end = this.endOf(row); at < end; at += GRANT_WORDS) {
      if (this.words[at + TAG] === rank && this.words[at + SOURCE] === source) return at;
    }
    return -1;
  }

  private listOf(row: number): ListFacade {
    return new ListFacade(this.table, row, ALREADY_CHECKED, this.place);
  }

  private startOf(row: number): number {
    return row < 0 ? 0 : this.lists.start[row];
  }

  private endOf(row: number): number {
    return row < 0 ? 0 : this.lists.start[row] + this.lists.length[row] * GRANT_WORDS;
  }
}
