import { quote, suggest } from '../../errors/suggest.js';
import type { Game } from '../../kernel/content/game.js';
import { Schemas } from '../../kernel/content/schema.js';
import { Tags } from '../../kernel/content/tag.js';
import type { ContentReport } from '../../state/authored.js';
import { checkAmounts } from '../economy/amounts.js';
import type { Ability } from './ability.js';
import { TARGET_KINDS } from './target.js';

const OPTIONS = [
  ...['id', 'kind', 'target', 'input', 'state', 'steps', 'ended', 'grantedBy', 'orderable', 'cooldown', 'cost'],
  ...['requiredTags', 'blockedTags', 'interruptedBy', 'playerTags', 'targetTags', 'gates', 'check', 'refund'],
  ...['ownedTags', 'cancelTags', 'dispatch', 'score', 'contextPriority', 'plan', 'uniform'],
];
const DERIVED = ['registry', 'includes', 'targets', 'chain', 'script', 'inputs', 'order'];
const CHOICES = { kind: ['primary', 'passive', 'instant'], refund: ['cancelled', 'never'], dispatch: ['all', 'one'] };

function checkTags(ability: Ability, game: Game, place: string, report: ContentReport): void {
  const { requiredTags, blockedTags, interruptedBy, ownedTags, cancelTags, playerTags, targetTags } = ability;
  const lists = Object.entries({ requiredTags, blockedTags, interruptedBy, ownedTags, cancelTags });
  for (const [name, query] of Object.entries({ playerTags, targetTags })) {
    for (const [part, tags] of Object.entries(query ?? {}) as [string, string[]][]) {
      if (['all', 'any', 'none'].includes(part)) lists.push([`${name}.${part}`, tags]);
      else report.error(`${place}.${name}`, `has the key ${quote(part)}`, 'Write { all, any, none }.');
    }
  }
  for (const [name, tags = []] of lists) {
    if (Array.isArray(tags)) for (const tag of tags as string[]) game.checkId(Tags, tag, `${place}.${name}`, report);
    else report.error(`${place}.${name}`, `is ${quote(tags)}`, 'Give a list of tags.');
  }
}

function checkChoices(ability: Ability, place: string, report: ContentReport): void {
  const check = (name: string, value: string | undefined, choices: readonly string[]): void => {
    if (value === undefined || choices.includes(value)) return;
    report.error(`${place}.${name}`, `is ${quote(value)}`, suggest(String(value), choices));
  };
  for (const name of ['kind', 'refund', 'dispatch'] as const) check(name, ability[name], CHOICES[name]);
  for (const kind of ability.targets) check('target', kind, TARGET_KINDS);
  for (const key of Object.keys(ability)) {
    if (![...OPTIONS, ...DERIVED].includes(key))
      report.error(place, `has the key ${quote(key)}`, suggest(key, OPTIONS));
  }
}

export function validateAbility(ability: Ability, game: Game, report: ContentReport): void {
  const { kind, cooldown, cost, contextPriority, grantedBy, targets } = ability;
  const place = `ability ${quote(ability.id)}`;
  const fault = (problem: string, remedy: string): void => report.error(place, problem, remedy);
  if (!game.plugins.some(({ id }) => id === 'core.abilities')) {
    return fault('needs the plugin "core.abilities"', "List abilities, rules or rts in its plugin's requires.");
  }
  checkChoices(ability, place, report);
  checkTags(ability, game, place, report);
  if (grantedBy) game.checkId(Schemas, grantedBy.id, `${place}.grantedBy`, report);
  if (typeof cost === 'object') checkAmounts(game, cost, `${place}.cost`, report);
  if (typeof cooldown !== 'function' && !(Number.isInteger(cooldown ?? 0) && (cooldown ?? 0) >= 0)) {
    fault(`has the cooldown ${quote(cooldown)}`, 'Give whole ticks, as in seconds(1.5).');
  }
  if (kind === 'passive' && (cooldown !== undefined || cost !== undefined || targets.some((each) => each !== 'none'))) {
    fault('is passive, and has a cooldown, a cost or a target', 'Make it primary or instant, or wait in its steps.');
  }
  if (kind !== 'primary' && ability.chain.some((gate) => gate.approach)) {
    fault(`is ${kind}, and approaches its target`, 'Only a primary ability can.');
  }
  const personal = cooldown ?? cost ?? ability.ownedTags ?? ability.cancelTags ?? ability.script.state;
  if (
    ability.uniform &&
    (kind !== 'primary' || personal !== undefined || ability.chain.some((gate) => gate.approach))
  ) {
    const remedy = 'Only a primary with no cooldown, cost, state, approach, ownedTags or cancelTags can be.';
    fault('is uniform, and its start differs from one performer to the next', remedy);
  }
  if (contextPriority !== undefined && !Number.isSafeInteger(contextPriority)) {
    fault(`has the contextPriority ${quote(contextPriority)}`, 'Give a whole number.');
  }
  const clickable = ability.orderable !== false && (targets.includes('entity') || targets.includes('point'));
  if (contextPriority !== undefined && !clickable) {
    fault(
      'has a contextPriority, and no click can start it',
      'Keep it orderable, with the target "entity" or "point".',
    );
  }
  for (const gate of ability.chain) gate.validate?.(ability, game, `${place}.gates: ${gate.id}`, report);
}
