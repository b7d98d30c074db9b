/** What a run of the CLI gave. */
export interface Outcome<Value> {
  readonly status: number | null;
  /** What it printed, if it exited with 0. */
  readonly value: Value | undefined;
  readonly stderr: string;
}

/** Runs the built CLI with these arguments and `--json`. */
export type Drumline = <Value>(...args: string[]) => Outcome<Value>;

/** One comparison with reference data. */
export interface Case {
  readonly name: string;
  /** The ways in which the product differs from the reference; none if it conforms. */
  faults(drumline: Drumline): string[];
}

/** The export `suite` of `suites/<name>.ts`, which checks the data folder's subfolder `<name>`. */
export interface Suite {
  /** Set if an extension brings the command under test. Without that package, the suite is skipped. */
  readonly extension?: string;
  cases(folder: string): Case[];
}
