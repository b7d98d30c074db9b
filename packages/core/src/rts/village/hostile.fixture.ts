import { type Command, Commands, type Entity, type FieldType, Random, vec2, type View } from '../../index.js';
import { Transform } from '../../level/index.js';
import { Capability, setCapability } from '../../relations/index.js';
import { AbilityTypes, concede, contextOrder, playerPresence } from '../../rules/index.js';
import { build, cancelProduction, cancelSite, Construction, Container, garrison } from '../index.js';
import { leaveContainer, produce, Producer, stop, unload } from '../index.js';
import { charm, harvest, hex, smite } from './abilities.fixture.js';
import { Cargo, Vein } from './content.fixture.js';

/** Outside any simulation, from Marsaglia's xorshift. */
export function diceFor(seed: number): Random {
  let word = seed | 1;
  return new Random(() => {
    word ^= word << 13;
    word ^= word >>> 17;
    word ^= word << 5;
    return word >>> 0;
  });
}

const JUNK = [null, undefined, NaN, -0, 0.5, -1, 2 ** 31, 2 ** 53, Infinity, '', '__proto__', [], [[]], {}, true];

function pick<Item>(dice: Random, items: readonly Item[]): Item {
  return items[dice.int(0, Math.max(0, items.length - 1))];
}

/** A value that fits the type, at its extremes as often as not. */
function fitting(view: View, dice: Random, type: FieldType): unknown {
  if ('min' in type)
    return pick(dice, [
      type.min,
      type.max,
      type.initial,
      Math.min(type.max, Math.max(type.min, dice.int(0, 4))),
      Math.min(type.max, dice.int(0, 30) << 16),
    ]);
  if ('fields' in type)
    return Object.fromEntries(
      Object.entries<FieldType>(type.fields).map(([name, inner]) => [name, fitting(view, dice, inner)]),
    );
  if (type.kind === 'list')
    return Array.from({ length: Math.min(type.max, dice.int(0, 12)) }, () => fitting(view, dice, type.item));
  if (type.kind === 'entity') return pick(dice, [...view.entities(), 0, (1 << 20) + dice.int(1, 60), 2 ** 30 - 1]);
  if (type.kind === 'enum') return pick(dice, type.options);
  if (type.kind === 'flag') return dice.int(0, 1) === 1;
  return pick(dice, [null, null, ...view.game.entries({ id: type.registry, noun: 'name' }).map(({ id }) => id)]);
}

/** Any command of the game, well formed but senseless; or with junk in one place. */
function hostile(view: View, dice: Random, player: number): Command {
  const { id, payload: fields } = pick(
    dice,
    view.game.entries(Commands).filter((each) => each.id !== concede.id),
  );
  const payload = fitting(view, dice, { kind: 'struct', fields }) as Record<string, unknown>;
  // With the sender's own units and a target of the right kind, the senseless rest gets past the broker.
  const kinds = view.game.find(AbilityTypes, id)?.targets;
  if ('units' in fields && dice.int(0, 1) === 0) {
    payload.units = view.entities().filter((each) => view.ownerOf(each) === player && dice.int(0, 3) === 0);
    if (kinds)
      Object.assign(payload, { tag: null, target: { ...(payload.target as object), kind: pick(dice, kinds) } });
  }
  const spoilt = [
    { type: id, payload: { ...payload, [pick(dice, [...Object.keys(fields), 'extra'])]: pick(dice, JUNK) } },
    { type: id, payload: pick(dice, JUNK) },
    { type: pick(dice, JUNK), payload },
    pick(dice, JUNK),
  ];
  return (dice.int(0, 2) > 0 ? { type: id, payload } : pick(dice, spoilt)) as Command;
}

/** What a restless player might really send. */
function plausible(view: View, dice: Random, player: number): Command {
  const all = view.entities().filter((each) => view.has(each, Transform));
  const own = all.filter((each) => view.ownerOf(each) === player);
  const among = (entities: Iterable<Entity>) => pick(dice, [...entities]) ?? (0 as Entity);
  const some = own.filter(() => dice.int(0, 2) === 0);
  const point = vec2(dice.int(1, 35), dice.int(8, 23));
  const entries = own.flatMap((each) => view.find(each, Producer)?.queue.toArray() ?? []);
  const queue = dice.int(0, 3) === 0;
  const orders = [
    () => produce.order(own, { input: { recipe: pick(dice, ['peon', 'cart', 'tactics']) } }),
    () => cancelProduction.order(own, { input: { entry: pick(dice, entries)?.id } }),
    () => harvest.order(some, { target: among(view.query(Vein)), queue }),
    () => build.order(some, { target: point, input: { recipe: 'farm' }, queue }),
    () => contextOrder(some, { point, entity: among(view.query(Construction)), queue }),
    () => contextOrder(some, { point, entity: among(all), queue }),
    () => garrison.order(some, { target: among(own.filter((each) => view.has(each, Container))) }),
    () => pick(dice, [unload, leaveContainer, stop]).order(some),
    () => cancelSite.order(own, { dispatch: 'one' }),
    () => hex.order(some, { target: among(all), queue }),
    () => pick(dice, [charm, smite, hex]).order(some, { target: among(all) }),
    () => charm.order(own, { target: among(view.query(pick(dice, [Producer, Cargo]))) }),
    () => setCapability({ to: dice.int(1, 3), capability: pick(dice, Object.values(Capability)), granted: queue }),
  ];
  return pick(dice, orders)();
}

/** One tick's commands, from any sender at all. */
export function commandsFor(view: View, dice: Random): [player: number, command: Command][] {
  const sender = dice.int(-1, 5);
  const commands: [number, Command][] = [[sender, hostile(view, dice, sender)]];
  // One player researches at once, so that captures have a grant to take away.
  if (view.tick === 0) commands.push([1, produce.order([...view.query(Producer)], { input: { recipe: 'tactics' } })]);
  const player = dice.int(1, 5);
  if (player <= 3) commands.push([player, plausible(view, dice, player)]);
  if (dice.int(0, 99) === 0)
    commands.push([0, playerPresence({ player: dice.int(1, 3), present: dice.int(0, 1) === 1 })]);
  if (dice.int(0, 999) === 0) commands.push([dice.int(1, 3), concede()]);
  return commands;
}
