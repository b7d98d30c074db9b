import { defineService, type Service } from '../../kernel/content/service.js';
import type { View } from '../../kernel/view.js';
import type { Entity } from '../../state/entity.js';
import { Effects } from './effect.js';
import { type Plan, planEffect } from './plan.js';
import { type Holder, isPlayer, recordsOf, RETIRED } from './records.js';

/** One record, with as many of its stacks as count. */
export interface InForce {
  readonly serial: number;
  readonly plan: Plan;
  readonly stacks: number;
}

/** Which effects bear on whom. It remembers each player's, since every spawn asks for them. */
export class EffectBook {
  private readonly plans: ReadonlyMap<string, Plan>;
  private readonly modified: ReadonlySet<string>;
  private readonly byPlayer: (readonly InForce[] | undefined)[] = [];

  constructor({ game }: View) {
    this.plans = new Map([...game.entries(Effects), RETIRED].map((effect) => [effect.id, planEffect(game, effect)]));
    this.modified = new Set(
      [...this.plans.values()].flatMap(({ modifiers }) => modifiers.map(({ schema }) => schema.id)),
    );
  }

  /** Whether any effect modifies a field of this schema. */
  modifies(schema: string): boolean {
    return this.modified.has(schema);
  }

  planOf(id: string | null): Plan {
    return this.plans.get(id ?? RETIRED.id) as Plan;
  }

  /** Call it whenever a record comes or goes, or its stacks change. */
  changed(holder: Holder): void {
    if (isPlayer(holder)) this.byPlayer[holder] = undefined;
  }

  forget(): void {
    this.byPlayer.length = 0;
  }

  heldBy(view: View, holder: Holder): readonly InForce[] {
    return isPlayer(holder) ? (this.byPlayer[holder] ??= this.count(view, holder)) : this.count(view, holder);
  }

  /** Its owner's effects that reach it, and then its own. */
  reaching(view: View, entity: Entity): InForce[] {
    const template = view.templateOf(entity);
    const owners = this.heldBy(view, view.ownerOf(entity)).filter(({ plan }) => plan.members?.has(template) ?? true);
    return owners.concat(this.heldBy(view, entity));
  }

  // Each source of a bound effect has records of its own, so the maximum is kept here: the oldest count.
  private count(view: View, holder: Holder): InForce[] {
    const found: InForce[] = [];
    for (const { serial, effect, stacks } of recordsOf(view, holder)) {
      const plan = this.planOf(effect);
      const room = found.reduce((left, other) => (other.plan === plan ? left - other.stacks : left), plan.maxStacks);
      if (room > 0) found.push({ serial, plan, stacks: Math.min(stacks, room) });
    }
    return found;
  }
}

export const effectBook: Service<EffectBook> = defineService({
  id: 'core.effects',
  create: (view) => new EffectBook(view),
  restored: (book) => book.forget(),
});

/** The living entities that an effect on this holder reaches, in order of slot. */
export function entitiesReached(view: View, holder: Holder, { members }: Plan): Entity[] {
  if (!isPlayer(holder)) return view.isAlive(holder as Entity) ? [holder as Entity] : [];
  return view
    .entities()
    .filter((each) => view.ownerOf(each) === holder && (members?.has(view.templateOf(each)) ?? true));
}
