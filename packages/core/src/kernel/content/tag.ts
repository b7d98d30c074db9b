import { DrumlineError } from '../../errors/drumline-error.js';
import { quote } from '../../errors/suggest.js';
import { TAG_NAMES } from '../../state/names.js';
import { checkedId, type Definition, defineRegistry, type Registry } from './registry.js';

/** Every tag of the game. */
export const Tags: Registry = defineRegistry({ id: TAG_NAMES, noun: 'tag', shared: true });

/** Matches a holder that has all of `all`, some of `any` (if that lists some) and none of `none`. */
export interface TagQuery {
  readonly all?: readonly string[];
  readonly any?: readonly string[];
  readonly none?: readonly string[];
}

/** Declares a tag such as `Unit.Vehicle.Tank`, and with it `Unit.Vehicle` and `Unit`. Any plugin may repeat one. */
export function defineTag(name: string): Definition {
  if (!/^[^.\s]+(\.[^.\s]+)*$/.test(checkedId(name, 'tag'))) {
    const remedy = 'Write words with single dots between them and no spaces, as in Unit.Vehicle.Tank.';
    throw new DrumlineError('id-invalid', `${quote(name)} is not the name of a tag.`, remedy);
  }
  const parent = name.lastIndexOf('.');
  return { registry: Tags, id: name, includes: parent < 0 ? [] : [defineTag(name.slice(0, parent))] };
}

/** Several tags at once, to spread into `provides`. */
export function defineTags(...names: string[]): Definition[] {
  return names.map(defineTag);
}

/** Whether `tag` is `ancestor` or lies under it. */
export function tagIsWithin(tag: string, ancestor: string): boolean {
  return tag.startsWith(ancestor) && (tag.length === ancestor.length || tag[ancestor.length] === '.');
}
