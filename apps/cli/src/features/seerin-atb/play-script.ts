import type { Entity } from '@drumline/core';
import { createAtb, type HandBattle } from '@drumline/seerin-atb';
import type { Step } from './script.js';

export type ScriptEvent =
  | { readonly beat: number; readonly type: 'BecameReady' | 'BecameActive'; readonly id: number }
  | { readonly beat: number; readonly type: 'Callback'; readonly label: string };

/** A step, and what was observed after it. */
export type PlayedStep = Step & {
  readonly events: readonly ScriptEvent[];
  readonly active: number | null;
  readonly ready: readonly number[];
  readonly charge: Readonly<Record<number, number>>;
};

/** A script names combatants by numbers of its own, and may speak of one before it is added. */
class Cast {
  readonly added: Set<number> = new Set();
  private readonly entities: Map<number, Entity> = new Map();
  private readonly ids: Map<Entity, number> = new Map();

  entityOf(battle: HandBattle, id: number): Entity {
    const entity = this.entities.get(id) ?? battle.spawn();
    this.entities.set(id, entity);
    this.ids.set(entity, id);
    return entity;
  }

  idOf(entity: Entity): number {
    return this.ids.get(entity)!;
  }
}

function apply(battle: HandBattle, cast: Cast, step: Step, index: number): unknown {
  if (step.op === 'beat') return battle.beat(step.times);
  if (step.op === 'schedule') {
    const owner = step.owner ? cast.entityOf(battle, step.owner) : undefined;
    return battle.schedule('callback', { delay: step.delay, owner, effect: step.effect ?? undefined, data: index });
  }
  const combatant = cast.entityOf(battle, step.id);
  switch (step.op) {
    case 'add':
      cast.added.add(step.id);
      return battle.add({ combatant });
    case 'finish':
      return battle.finishTurn(combatant);
    case 'canCharge':
      return battle.setAble(combatant, step.value);
    case 'rate':
      return battle.setRate(combatant, Math.min(300, Math.max(1, step.percent)));
    default:
      return battle[step.op](combatant);
  }
}

export async function playScript(steps: readonly Step[]): Promise<PlayedStep[]> {
  const cast = new Cast();
  const events: ScriptEvent[] = [];
  const battle = await createAtb({
    onReady: (_, { beat, combatant }) => events.push({ beat, type: 'BecameReady', id: cast.idOf(combatant) }),
    onActive: (_, { beat, combatant }) => events.push({ beat, type: 'BecameActive', id: cast.idOf(combatant) }),
    actions: {
      callback: ({ beats }, { data }) =>
        events.push({ beat: beats, type: 'Callback', label: (steps[data] as { label: string }).label }),
    },
  });
  return steps.map((step, index) => {
    apply(battle, cast, step, index);
    const { active, ready } = battle;
    const charges = [...cast.added].map((id) => [id, battle.chargeOf(cast.entityOf(battle, id))] as const);
    return {
      ...step,
      events: events.splice(0),
      active: active && cast.idOf(active),
      ready: ready.map((entity) => cast.idOf(entity)),
      charge: Object.fromEntries(charges.flatMap(([id, charge]) => (charge === undefined ? [] : [[id, charge]]))),
    };
  });
}
