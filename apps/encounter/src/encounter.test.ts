import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { checkDeterminism } from '@drumline/core/testing';
import { startEncounter } from '@drumline/seerin-atb';
import { expect, onTestFinished, test } from 'vitest';
import { createTournament, wilsonInterval } from './balance.js';
import { ambush, game } from './rules/game.js';
import { Session } from './session.js';
import { loadFrom, saveTo } from './terminal/save-slot.js';
import { drawScreen, plain } from './terminal/screen.js';

/** Goes round the menus' entries in turn, until the end. */
function playOut(session: Session, each = () => {}) {
  for (let picks = 0; !session.ended;) {
    session.step();
    if (session.menu) for (const entry of [picks++ % 4, 0]) session.pick(entry);
    each();
  }
  return session.log;
}

test('a player reaches every skill and an end through the menu, on a screen of 80 by 24', async () => {
  const session = await Session.start({ seed: 1 });
  const log = playOut(session, () => {
    if (session.sim.tick % 20 !== 0) return;
    const screen = drawScreen(session, plain);
    expect(screen.length <= 24 && screen.every((line) => line.length <= 80)).toBe(true);
  }).join('\n');
  for (const word of ['Attack', 'Heal', 'to poison', 'hasted', 'frozen', 'Wolf joins']) expect(log).toContain(word);
  expect(log).toMatch(/(Victory!|defeated\.)$/);
});

test('a save in mid-skill plays on to the same end, and a bad file leaves the battle as it was', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'encounter-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const [first, second] = [await Session.start({ seed: 2, auto: true }), await Session.start({ seed: 3 })];
  const path = join(folder, 'a.save');
  while (first.log.length === 0) first.step();
  expect(loadFrom(second, path)).toContain('press s to save');
  saveTo(first, path);
  expect(loadFrom(second, path)).toContain('Loaded');
  writeFileSync(path, 'no save');
  expect(loadFrom(second, path)).not.toContain('Loaded');
  expect(saveTo(first, join(folder, 'none', 'a.save'))).toContain('Cannot write');
  expect(playOut(second)).toEqual(playOut(first).slice(1));
  expect(second.sim.root()).toBe(first.sim.root());
});

test('the game is deterministic', () =>
  checkDeterminism({
    game,
    ticks: 400,
    seed: 4,
    players: [{ kind: 'bot' }],
    populate: (it) => startEncounter(it, ambush()),
  }));

test("the interval is Wilson's", () => {
  const rounded = (wins: number, of: number) => wilsonInterval(wins, of).map((end) => end.toFixed(4));
  expect([rounded(50, 100), rounded(0, 20)]).toEqual([
    ['0.4038', '0.5962'],
    ['0.0000', '0.1611'],
  ]);
});

test('balancing repeats for the same seeds, and careful tactics clearly beat random ones', async () => {
  const [careful, random] = [await createTournament('careful'), await createTournament('random')];
  const tally = careful(20, 1);
  expect(careful(20, 1)).toEqual(tally);
  expect(tally.interval[0]).toBeGreaterThan(random(20, 1).interval[1]);
});

test('with no terminal, the program says what to do instead', () => {
  const program = fileURLToPath(new URL('../dist/main.js', import.meta.url));
  const { status, stderr } = spawnSync(process.execPath, [program], { encoding: 'utf8' });
  expect([status, stderr]).toEqual([2, expect.stringContaining('Add --auto')]);
});
