/** Whoever made a facade, and so knows whether it may write now. */
export interface WriteGate {
  /** Throws unless state may change. */
  assertWritable(): void;
}
