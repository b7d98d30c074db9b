/** The registry whose names `t.tag()` fields hold. */
export const TAG_NAMES = 'core.tags';

/** Orders ids by UTF-16 code unit, which no locale changes. */
export function compareIds(a: string, b: string): number {
  if (a === b) return 0;
  return a < b ? -1 : 1;
}

/** The numbers that stand for a registry's ids in columns: their ranks in sorted order, from 1. 0 is none. */
export class NameTable {
  readonly names: readonly string[];
  private readonly ranks: ReadonlyMap<string, number>;

  constructor(
    names: Iterable<string>,
    /** What one of them is called in a message. */
    readonly noun: string = 'name',
    /** Stands in for an authored name that is absent, where absence is no error. */
    readonly fallback?: string,
  ) {
    this.names = [...new Set(names)].sort(compareIds);
    this.ranks = new Map(this.names.map((name, index) => [name, index + 1]));
  }

  /** 0 for an unknown name. */
  rankOf(name: string): number {
    return this.ranks.get(name) ?? 0;
  }

  nameOf(rank: number): string | null {
    return rank > 0 && rank <= this.names.length ? this.names[rank - 1] : null;
  }
}

/** Name tables by the id of their registry. */
export type NameTables = ReadonlyMap<string, NameTable>;

export function namesOf(tables: NameTables, registry: string): NameTable {
  return tables.get(registry) ?? new NameTable([]);
}
