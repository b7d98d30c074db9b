import { Fixed } from '../math/fixed.js';
import { Wide } from '../math/wide.js';
import { type FieldType, type Fields, type NumberField, type StructField, t } from './field-types.js';

/** What all the modifiers of one field come to. `add` and `override` are in the field's own raw units. */
export interface Modifier {
  readonly add?: number;
  readonly multiply?: Fixed;
  /** Wins over the other two. */
  readonly override?: number;
}

/** The hidden field of a table that holds, for each modifiable path, its base and its modifier. */
export const MODIFIERS = '$modifiers';

/** All zeros while `active` is off: the field itself is then the base, and raw writes to it are sound. */
export interface ModifierState {
  readonly active: boolean;
  readonly base: number;
  readonly add: number;
  readonly multiply: Fixed;
  readonly overridden: boolean;
  readonly override: number;
}

export const UNMODIFIED: ModifierState = {
  active: false,
  base: 0,
  add: 0,
  multiply: 0 as Fixed,
  overridden: false,
  override: 0,
};

export function isModifiable(type: FieldType): type is NumberField<'int' | 'long' | 'fixed' | 'wide'> {
  return 'min' in type && type.kind !== 'angle';
}

export function modifierSchema(kind: 'int' | 'long' | 'fixed' | 'wide'): StructField {
  const amount = t[kind]();
  const fields: Fields = { base: amount, add: amount, multiply: t.fixed(), override: amount };
  return t.struct({ ...fields, active: t.flag(), overridden: t.flag() });
}

export function modifierState(base: number, modifier: Modifier): ModifierState {
  const { add = 0, multiply = Fixed.ONE, override } = modifier;
  return { active: true, base, add, multiply, overridden: override !== undefined, override: override ?? 0 };
}

/** Add, then multiply, then override; the result is kept within the field's bounds. */
export function effectiveValue(type: NumberField, state: ModifierState): number {
  const scaled = Wide.scale(Wide.add(state.base as Wide, state.add as Wide), state.multiply);
  return Math.min(type.max, Math.max(type.min, state.overridden ? state.override : scaled));
}
