export { createTournament, type Tally } from './balance.js';
export { ambush, game } from './rules/game.js';
