/** Every error that Drumline raises on purpose: a stable code, what is wrong and where, and what to do about it. */
export class DrumlineError extends Error {
  override readonly name: string = 'DrumlineError';

  constructor(
    /** Stable across releases, such as `save-damaged`. */
    readonly code: string,
    readonly problem: string,
    readonly remedy: string,
    options?: ErrorOptions,
  ) {
    super(`${problem}\n${remedy}`, options);
  }
}
