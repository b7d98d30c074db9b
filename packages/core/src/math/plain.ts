/** The marker that tells one kind of raw integer from another. It exists in types only. */
export interface Brand<Name extends string> {
  readonly __brand: Name;
}

/** An ordinary number: the literal `1.5` is one, while a `Fixed`, a `Wide` or an `Angle` is not. */
export type Plain = number & { readonly __brand?: never };
