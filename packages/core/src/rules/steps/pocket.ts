import { type Component, defineComponent } from '../../kernel/content/schema.js';
import type { Context } from '../../kernel/context.js';
import type { View } from '../../kernel/view.js';
import type { Entity } from '../../state/entity.js';
import { type Fields, type ListField, type NumberField, type StructField, t } from '../../state/field-types.js';
import type { Patches, ReadonlyList, Values } from '../../state/inferred-types.js';

type Item = StructField<{ id: NumberField<'int'>; value: StructField }>;

/** Values of one schema that an entity holds any number of, each under a serial number. */
export interface Pocket<Members extends Fields = Fields> extends Component<{ items: ListField<Item> }> {
  /** For inference only; never set. */
  readonly $members?: Members;
}

/** A schema with no fields needs no pocket. */
export function definePocket<Members extends Fields>(id: string, fields?: Members): Pocket<Members> | undefined {
  if (!fields || Object.keys(fields).length === 0) return undefined;
  return defineComponent(id, { items: t.list(t.struct({ id: t.int(), value: t.struct<Fields>(fields) })) });
}

function placeOf(items: ReadonlyList<Item> | undefined, id: number): number {
  if (!items) return -1;
  // `id` sorts first among an item's fields.
  const words = items.words();
  const { length } = items;
  for (let index = 0; index < length; index++) if (words[index * (words.length / length)] === id) return index;
  return -1;
}

/** Stores a value, or changes the named fields of the one that is there. */
export function putIn<Members extends Fields>(
  context: Context,
  pocket: Pocket<Members>,
  entity: Entity,
  id: number,
  patch: Patches<Members>,
): void {
  const value = patch as Patches<Fields>;
  const items = context.find(entity, pocket)?.items;
  const place = placeOf(items, id);
  if (!items) context.add(entity, pocket, { items: [{ id, value }] });
  else if (place < 0) items.push({ id, value });
  else items.set(place, { value });
}

export function readFrom<Members extends Fields>(
  view: View,
  pocket: Pocket<Members> | undefined,
  entity: Entity,
  id: number,
): Values<Members> | undefined {
  const items = pocket && view.find(entity, pocket)?.items;
  const place = placeOf(items, id);
  return place < 0 ? undefined : (items?.at(place).value as Values<Members>);
}

export function takeFrom<Members extends Fields>(
  context: Context,
  pocket: Pocket<Members> | undefined,
  entity: Entity,
  id: number,
): Values<Members> | undefined {
  const items = pocket && context.find(entity, pocket)?.items;
  const place = placeOf(items, id);
  if (!pocket || !items || place < 0) return undefined;
  const { value } = items.at(place);
  items.removeAt(place);
  if (items.length === 0) context.remove(entity, pocket);
  return value as Values<Members>;
}
