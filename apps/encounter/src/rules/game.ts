import { defineGame, definePlugin, defineTemplate, Limits, type Template } from '@drumline/core';
import { Charge, type EncounterData, encounters, Fighter } from '@drumline/seerin-atb';
import { frozen, hasted, type Move, moves, poisoned } from './moves.js';
import { CAREFUL, tactics } from './tactics.js';
import { Dice, Healed, Hurt, Vitals } from './vitals.js';

interface Stats {
  readonly health: number;
  readonly mana: number;
  readonly power: number;
  readonly rate: number;
  readonly riposte?: number;
}

function fighter(name: string, { rate, ...vitals }: Stats, known: readonly Move[]): Template {
  return defineTemplate({
    id: `encounter.${name}`,
    components: [
      Vitals.data({ ...vitals, maxHealth: vitals.health }),
      Charge.data({ rate }),
      Fighter.data({ skills: [moves.attack, ...known].map(({ skill }) => skill.id) }),
    ],
  });
}

const roster = [
  fighter('Knight', { health: 130, mana: 8, power: 22, rate: 100, riposte: 30 }, [moves.sweep]),
  fighter('Witch', { health: 80, mana: 20, power: 14, rate: 115 }, [moves.frost, moves.poison]),
  fighter('Cleric', { health: 95, mana: 24, power: 11, rate: 105 }, [moves.heal, moves.haste, moves.raise]),
  fighter('Ogre', { health: 210, mana: 12, power: 34, rate: 85, riposte: 15 }, [moves.sweep]),
  fighter('Shaman', { health: 85, mana: 20, power: 13, rate: 105 }, [moves.frost, moves.heal, moves.haste]),
  fighter('Viper', { health: 60, mana: 9, power: 14, rate: 130 }, [moves.poison]),
  fighter('Wolf', { health: 65, mana: 0, power: 18, rate: 125 }, []),
];

const rules = definePlugin({
  id: 'encounter',
  requires: [encounters],
  provides: [
    ...[Vitals, Dice, Hurt, Healed, poisoned, hasted, frozen],
    ...Object.values(moves).map(({ skill }) => skill),
    ...tactics,
    ...roster,
  ],
});

export const game = defineGame({
  id: 'encounter',
  plugins: [rules],
  settings: [Limits.data({ maxEntities: 64, maxTimers: 64, maxListWords: 16_384 })],
});

/** How the party fights when no human leads it. The foes always choose at random. */
export const TACTICS = { careful: CAREFUL, random: 'seerin-atb.random' } as const;
export type Tactic = keyof typeof TACTICS;

export const PARTY = 1;

/** The party of player 1 against three foes, and a wolf that joins them after 20 seconds. */
export function ambush(tactic: Tactic = 'careful', wait: boolean = true): EncounterData {
  const components = [Fighter.data({ skillPolicy: TACTICS[tactic], targetPolicy: TACTICS[tactic] })];
  const party = ['Knight', 'Witch', 'Cleric'].map((name) => ({ template: `encounter.${name}`, owner: 1, components }));
  const foes = ['Ogre', 'Shaman', 'Viper'].map((name) => ({ template: `encounter.${name}` }));
  return {
    wait,
    sides: [
      { members: party, opening: [40, 90] },
      { members: [...foes, { template: 'encounter.Wolf', arrives: 240 }], opening: [0, 60] },
    ],
  };
}
