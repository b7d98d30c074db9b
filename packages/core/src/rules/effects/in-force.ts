import { defineService, type Service } from '../../kernel/content/service.js';
import type { View } from '../../kernel/view.js';
import type { Entity } from '../../state/entity.js';
import { Effects } from './effect.js';
import { type Plan, planEffect } from './plan.js';
import { type Holder, isPlayer, RECORD_WORDS, RETIRED, spanOf, WORD } from './records.js';

/** One record, with as many of its stacks as count. */
export interface InForce {
  readonly serial: number;
  readonly plan: Plan;
  readonly stacks: number;
}

/** A player's effects, and those of them that reach each template. */
interface Standing {
  readonly all: readonly InForce[];
  readonly byTemplate: Map<string | null, readonly InForce[]>;
}

/** Which effects bear on whom. It remembers each player's, since every spawn asks for them. */
export class EffectBook {
  /** By the rank of their effect. */
  private readonly plans: readonly Plan[];
  private readonly byId: ReadonlyMap<string | null, Plan>;
  private readonly modified: ReadonlySet<string>;
  private readonly byPlayer: (Standing | undefined)[] = [];

  constructor({ game }: View) {
    this.plans = [RETIRED, ...game.entries(Effects)].map((effect) => planEffect(game, effect));
    this.byId = new Map(this.plans.map((plan, rank) => [rank === 0 ? null : plan.effect.id, plan]));
    this.modified = new Set(this.plans.flatMap(({ modifiers }) => modifiers.map(({ schema }) => schema.id)));
  }

  /** Whether any effect modifies a field of this schema. */
  modifies(schema: string): boolean {
    return this.modified.has(schema);
  }

  planOf(id: string | null): Plan {
    return this.byId.get(id) as Plan;
  }

  /** Call it whenever a record comes or goes, or its stacks change. */
  changed(holder: Holder): void {
    if (isPlayer(holder)) this.byPlayer[holder] = undefined;
  }

  forget(): void {
    this.byPlayer.length = 0;
  }

  heldBy(view: View, holder: Holder): readonly InForce[] {
    return isPlayer(holder) ? this.standingOf(view, holder).all : this.count(view, holder);
  }

  /** Those of a player's effects that would reach the entity if it were that player's. */
  fromPlayer(view: View, player: number, entity: Entity): readonly InForce[] {
    const { all, byTemplate } = this.standingOf(view, player);
    if (all.length === 0) return all;
    const template = view.templateOf(entity);
    let reaching = byTemplate.get(template);
    if (!reaching) {
      reaching = all.filter(({ plan }) => plan.holdsOnEntities && (plan.members?.has(template) ?? true));
      byTemplate.set(template, reaching);
    }
    return reaching;
  }

  /** Its owner's effects that reach it, and then its own. */
  reaching(view: View, entity: Entity): readonly InForce[] {
    const owners = this.fromPlayer(view, view.ownerOf(entity), entity);
    const own = this.count(view, entity);
    return own.length === 0 ? owners : owners.length === 0 ? own : owners.concat(own);
  }

  private standingOf(view: View, player: number): Standing {
    return (this.byPlayer[player] ??= { all: this.count(view, player), byTemplate: new Map() });
  }

  // Each source of a bound effect has records of its own, so the maximum is kept here: the oldest count.
  private count(view: View, holder: Holder): InForce[] {
    const { start, end } = spanOf(view, holder);
    const { lists } = view;
    const found: InForce[] = [];
    for (let at = start; at < end; at += RECORD_WORDS) {
      const plan = this.plans[lists[at + WORD.effect]];
      let room = plan.maxStacks;
      for (const other of found) if (other.plan === plan) room -= other.stacks;
      if (room > 0)
        found.push({ serial: lists[at + WORD.serial], plan, stacks: Math.min(lists[at + WORD.stacks], room) });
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
