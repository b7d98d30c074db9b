import { type Context, defineComponent, defineEvent, defineRandomStream, type Entity, t } from '@drumline/core';
import { knockOut } from '@drumline/seerin-atb';

export const Vitals = defineComponent('encounter.Vitals', {
  health: t.int(100, { min: 0 }),
  maxHealth: t.int(100, { min: 1 }),
  mana: t.int(0, { min: 0 }),
  power: t.int(10, { min: 0 }),
  /** The chance in percent of striking back at an attack. */
  riposte: t.int(0, { min: 0, max: 100 }),
});

export const Dice = defineRandomStream('encounter.dice');
export const Hurt = defineEvent('encounter.Hurt', { amount: t.int(), byPoison: t.flag() });
export const Healed = defineEvent('encounter.Healed', { amount: t.int() });

/** A share of the caster's power, give or take a fifth. */
export function roll(context: Context, caster: Entity, percent: number): number {
  return Math.ceil((context.get(caster, Vitals).power * percent * context.random(Dice).int(80, 120)) / 10_000);
}

export function hurt(context: Context, target: Entity, amount: number, byPoison: boolean = false): void {
  const vitals = context.get(target, Vitals);
  vitals.health = Math.max(0, vitals.health - amount);
  context.emit(Hurt, target, { amount, byPoison });
  if (vitals.health === 0) knockOut(context, target);
}

export function heal(context: Context, target: Entity, most: number): void {
  const vitals = context.get(target, Vitals);
  const amount = Math.min(most, vitals.maxHealth - vitals.health);
  vitals.health += amount;
  context.emit(Healed, target, { amount });
}
