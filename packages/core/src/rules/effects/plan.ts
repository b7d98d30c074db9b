import type { Game } from '../../kernel/content/game.js';
import { type FieldRef, modifiable, Modifiables, type Schema, Schemas } from '../../kernel/content/schema.js';
import { tagIsWithin } from '../../kernel/content/tag.js';
import { Templates } from '../../kernel/content/template.js';
import { type Fixed, fx } from '../../math/fixed.js';
import { type NumberField, rawNumber } from '../../state/field-types.js';
import type { Effect, FieldChange } from './effect.js';

/** A field change in raw units. */
export interface Operation {
  /** The field's rank among the modifiable ones. */
  readonly key: number;
  readonly field: FieldRef<NumberField<'long'>>;
  readonly schema: Schema;
  readonly type: NumberField;
  readonly add: number;
  readonly multiply: Fixed;
  readonly override: number | undefined;
}

/** An effect as one game runs it. */
export interface Plan {
  readonly effect: Effect;
  readonly modifiers: readonly Operation[];
  readonly changes: readonly Operation[];
  readonly maxStacks: number;
  /** The templates of a class; undefined in the other scopes. */
  readonly members: ReadonlySet<string | null> | undefined;
  /** Whether it holds anything on entities, so that they must be visited when it comes or goes. */
  readonly holdsOnEntities: boolean;
}

const DEFAULT_MAX_STACKS = 100;

function operationOf(game: Game, { field, add = 0, multiply = 1, override }: FieldChange): Operation {
  const type = game.typeOf(field) as NumberField;
  return {
    key: game.rankOf(Modifiables, modifiable(field).id),
    field: field as Operation['field'],
    schema: game.get(Schemas, field.schema),
    type,
    add: rawNumber(type.kind, add),
    multiply: fx(multiply),
    override: override === undefined ? undefined : rawNumber(type.kind, override),
  };
}

function membersOf(game: Game, { scope }: Effect): Set<string> | undefined {
  if (typeof scope === 'string') return undefined;
  const templates = game.entries(Templates).map(({ id }) => game.template(id));
  const members = templates.filter(({ tags, lineage }) =>
    'tag' in scope ? tags.some((tag) => tagIsWithin(tag, scope.tag)) : lineage.includes(scope.template),
  );
  return new Set(members.map(({ id }) => id));
}

export function planEffect(game: Game, effect: Effect): Plan {
  const { scope, stacking = 'refresh', maxStacks = DEFAULT_MAX_STACKS, grantsTags = [], grantsAbilities = [] } = effect;
  const modifiers = (effect.modifiers ?? []).map((change) => operationOf(game, change));
  return {
    effect,
    modifiers,
    changes: (effect.changes ?? []).map((change) => operationOf(game, change)),
    maxStacks: stacking === 'refresh' ? 1 : maxStacks,
    members: membersOf(game, effect),
    holdsOnEntities:
      modifiers.some(({ schema }) => schema.scope === 'component') ||
      grantsAbilities.length > 0 ||
      (scope !== 'player' && grantsTags.length > 0),
  };
}
