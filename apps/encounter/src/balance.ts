import { Battle, createAtb, Encounter, startEncounter } from '@drumline/seerin-atb';
import { ambush, game, PARTY, type Tactic } from './rules/game.js';

export interface Tally {
  readonly tactic: Tactic;
  readonly battles: number;
  readonly wins: number;
  /** Battles that left nobody standing, or did not end. */
  readonly draws: number;
  readonly winRate: number;
  /** The 95% confidence interval of the win rate. */
  readonly interval: readonly [low: number, high: number];
  readonly meanTurns: number;
}

const Z_95 = 1.959964;
const BEATS_A_STEP = 100;
const MOST_BEATS = 100_000;

/** Wilson's score interval, which unlike the normal one stays sound at rates near 0 and 1. */
export function wilsonInterval(wins: number, battles: number): [low: number, high: number] {
  const z2 = Z_95 * Z_95;
  const centre = (wins + z2 / 2) / (battles + z2);
  const half = (Z_95 * Math.sqrt((wins * (battles - wins)) / battles + z2 / 4)) / (battles + z2);
  return [Math.max(0, centre - half), Math.min(1, centre + half)];
}

/** Gives a function that plays whole battles with no human, on consecutive seeds, in one simulation. */
export async function createTournament(tactic: Tactic): Promise<(battles: number, firstSeed: number) => Tally> {
  const hand = await createAtb({
    game,
    players: [{ kind: 'bot' }],
    open: (context) => startEncounter(context, ambush(tactic)),
  });
  const encounter = hand.view.get(hand.battle, Encounter);
  return (battles: number, firstSeed: number): Tally => {
    let [wins, draws, turns] = [0, 0, 0];
    for (let played = 0; played < battles; played++) {
      hand.sim.reset(firstSeed + played);
      while (!encounter.ended && hand.beats < MOST_BEATS) hand.beat(BEATS_A_STEP);
      wins += Number(encounter.winner === PARTY);
      draws += Number(encounter.winner === 0);
      turns += hand.view.get(hand.battle, Battle).turn;
    }
    const interval = wilsonInterval(wins, battles);
    return { tactic, battles, wins, draws, winRate: wins / battles, interval, meanTurns: turns / battles };
  };
}
