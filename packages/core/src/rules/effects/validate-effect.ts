import { suggest } from '../../errors/suggest.js';
import type { Game } from '../../kernel/content/game.js';
import { Schemas } from '../../kernel/content/schema.js';
import { Tags } from '../../kernel/content/tag.js';
import { Templates } from '../../kernel/content/template.js';
import type { ContentReport } from '../../state/authored.js';
import { t } from '../../state/field-types.js';
import { isRecord } from '../../state/json.js';
import { isModifiable } from '../../state/modifiers.js';
import { AbilityTypes } from '../abilities/ability.js';
import { ContentChecks } from '../content-checks.js';
import { placeOf } from '../content-file.js';
import type { Effect, FieldChange } from './effect.js';

const LASTING = [
  'period',
  'stacking',
  'maxStacks',
  'endsWithSource',
  'modifiers',
  'grantsTags',
  'grantsAbilities',
] as const;
const CALLBACKS = ['started', 'pulsed', 'ended'] as const;
const KEYS = ['id', 'scope', 'duration', 'tags', 'changes', 'income', ...LASTING, ...CALLBACKS];
const OPERATIONS = ['add', 'multiply', 'override'] as const;
const MOST_STACKS = 1000;

export function isFieldChange(value: unknown): value is FieldChange {
  const field = isRecord(value) ? value.field : undefined;
  return isRecord(field) && typeof field.schema === 'string' && typeof field.path === 'string';
}

function checkScope(check: ContentChecks, scope: unknown): void {
  if (!isRecord(scope)) return check.option('scope', scope, ['entity', 'player']);
  check.keys('scope', scope, ['tag', 'template']);
  check.id('scope.tag', scope.tag, Tags);
  check.id('scope.template', scope.template, Templates);
  if (Object.keys(scope).length !== 1) check.error('scope', 'is not one class', 'Name one tag, or one template.');
}

function checkChange(check: ContentChecks, name: string, change: unknown, { scope }: Effect): void {
  if (!isFieldChange(change)) return check.error(name, 'names no field', 'Write { field: { schema, path }, add: 1 }.');
  const { game, report } = check;
  const { schema: id, path } = change.field;
  check.keys(name, change, ['field', ...OPERATIONS]);
  if (!check.id(`${name}.field`, id, Schemas)) return;
  const schema = game.get(Schemas, id);
  const type = game.typeOf(change.field);
  if (!type)
    return check.error(name, `names the unknown field ${id}.${path}`, suggest(path, Object.keys(schema.fields)));
  if (!isModifiable(type)) {
    return check.error(name, `names a field of the kind ${type.kind}`, 'Name an int, long, fixed or wide field.');
  }
  if (schema.scope !== 'component' && (schema.scope !== 'player' || scope !== 'player')) {
    check.error(name, `cannot reach ${id}`, "Name a component, or in the scope 'player' a per-player record.");
  }
  const given = OPERATIONS.filter((operation) => change[operation] !== undefined);
  if (given.length === 0) check.error(name, 'does nothing', 'Give add, multiply or override.');
  for (const operation of given) {
    const amount = operation === 'multiply' ? t.fixed() : t[type.kind]();
    game.readPatch(amount, change[operation], `${check.place}.${name}.${operation}`, report);
  }
}

function checkTiming(check: ContentChecks, effect: Effect): void {
  const { duration, period, stacking = 'refresh', maxStacks } = effect;
  if (typeof duration === 'string') check.option('duration', duration, ['instant']);
  else check.count('duration', duration);
  check.count('period', period);
  check.option('stacking', stacking, ['refresh', 'stack', 'independent']);
  check.count('maxStacks', maxStacks, MOST_STACKS);
  if (duration === 'instant') {
    for (const name of [...LASTING, 'ended'] as const) {
      if (name in effect) check.error(name, 'is given for an instant effect', 'Use changes, or let the effect last.');
    }
  } else if (maxStacks !== undefined && stacking === 'refresh') {
    check.error('maxStacks', 'is given for an effect that only refreshes', 'Set stacking to stack or independent.');
  }
  if ('pulsed' in effect && period === undefined) check.error('pulsed', 'would never run', 'Give a period.');
}

export function validateEffect(effect: Effect, game: Game, report: ContentReport): void {
  const check = new ContentChecks(game, placeOf(effect), report);
  check.keys('', effect, [...KEYS, 'registry', 'includes']);
  checkScope(check, effect.scope);
  checkTiming(check, effect);
  check.option('endsWithSource', effect.endsWithSource, [true, false]);
  check.ids('tags', effect.tags, Tags);
  check.ids('grantsTags', effect.grantsTags, Tags);
  check.ids('grantsAbilities', effect.grantsAbilities, AbilityTypes);
  check.amounts('income', effect.income, 'income');
  for (const name of ['modifiers', 'changes'] as const) {
    check.list(name, effect[name]).forEach((change, index) => checkChange(check, `${name}[${index}]`, change, effect));
  }
  for (const name of CALLBACKS) {
    if (!['function', 'undefined'].includes(typeof effect[name]))
      check.error(name, 'is no function', 'Write it in code.');
  }
}
