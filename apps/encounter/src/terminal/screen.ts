import type { Entity, View } from '@drumline/core';
import { Battle, Charge, Combatant, Encounter, Fighter, forecast } from '@drumline/seerin-atb';
import { label, nameOf } from '../narration.js';
import { PARTY } from '../rules/game.js';
import { moveOf } from '../rules/moves.js';
import { Vitals } from '../rules/vitals.js';
import type { Session } from '../session.js';

const STYLES = { bold: 1, dim: 2, red: 31, green: 32, yellow: 33, blue: 34, magenta: 35, cyan: 36 } as const;

export type Paint = (style: keyof typeof STYLES, text: string) => string;
export const inColour: Paint = (style, text) => `\x1b[${STYLES[style]}m${text}\x1b[0m`;
export const plain: Paint = (_style, text) => text;

// With these, the screen is 24 lines of up to 80 columns.
const LOG_LINES = 5;
const MENU_LINES = 5;

function bar(paint: Paint, style: keyof typeof STYLES, share: number, width: number): string {
  const filled = Math.min(width, share > 0 ? Math.max(1, Math.floor(share * width)) : 0);
  return paint(style, '█'.repeat(filled)) + paint('dim', '░'.repeat(width - filled));
}

function fighterLine(view: View, fighter: Entity, paint: Paint): string {
  const { encounter, condition, statuses } = view.get(fighter, Fighter);
  const name = nameOf(view, fighter).padEnd(7);
  if (condition !== 'standing') return paint('dim', `  ${name} ${condition === 'down' ? 'fallen' : 'on the way'}`);
  const { health, maxHealth, mana } = view.get(fighter, Vitals);
  const { value, max } = view.get(fighter, Charge);
  const gauge = ({ charging: 'blue', ready: 'yellow', frozen: 'cyan' } as const)[view.get(fighter, Combatant).state];
  return [
    view.get(encounter, Battle).active === fighter ? paint('bold', `> ${name}`) : `  ${name}`,
    bar(paint, health * 3 > maxHealth ? 'green' : 'red', health / maxHealth, 10),
    `${health}/${maxHealth}`.padStart(7),
    `${String(mana).padStart(5)} `,
    bar(paint, gauge, value / max, 20),
    paint('magenta', [...statuses].map(({ status }) => label(status)).join(' ')),
  ].join(' ');
}

function menuLines({ menu, ended, sim: { view } }: Session, paint: Paint): string[] {
  if (ended) return [paint('bold', 'The battle is over. Press n for another, or q to quit.')];
  if (!menu) return [paint('dim', 'A fighter acts when its charge is full.')];
  const name = nameOf(view, menu.fighter);
  const entries = menu.skill
    ? menu.targets.map((target) => `${nameOf(view, target).padEnd(7)} ${view.get(target, Vitals).health} health`)
    : menu.skills
        .map(({ id }) => moveOf(id))
        .map((move) => `${move.name.padEnd(7)} ${(move.mana > 0 ? `${move.mana} mana` : '').padEnd(7)} ${move.about}`);
  const question = menu.skill ? `${moveOf(menu.skill.id).name} on whom? (b goes back)` : 'press a number.';
  return [
    paint('bold', `${name}'s turn: ${question}`),
    ...entries.map((entry, at) => `  ${paint('yellow', `${at + 1}`)} ${entry}`),
  ];
}

function padded(lines: readonly string[], count: number): string[] {
  return Array.from({ length: count }, (_, at) => lines[at] ?? '');
}

/** The whole screen, a line at a time. */
export function drawScreen(session: Session, paint: Paint): string[] {
  const { view } = session.sim;
  const fighters = view.get(session.encounter, Encounter).fighters.toArray();
  const linesOf = (isParty: boolean): string[] =>
    fighters
      .filter((fighter) => (view.get(fighter, Fighter).side === PARTY) === isParty)
      .map((fighter) => fighterLine(view, fighter, paint));
  const order = forecast(view, session.encounter, 7).map(({ combatant }) =>
    paint(view.get(combatant, Fighter).side === PARTY ? 'green' : 'red', nameOf(view, combatant)),
  );
  return [
    paint('bold', 'Foes') + paint('dim', '      health              mana  charge'),
    ...linesOf(false),
    paint('bold', 'Your party'),
    ...linesOf(true),
    order.length > 0 ? `Turns: ${order.join(' > ')}` : '',
    '',
    ...padded(session.log.slice(-LOG_LINES), LOG_LINES),
    '',
    ...padded(menuLines(session, paint), MENU_LINES),
    paint('dim', '1-4 choose   b back   s save   l load   n new battle   q quit'),
  ];
}
