import { readReplay, Recorder, verifyReplay } from '@drumline/core/net';
import { expect, test } from 'vitest';
import { type AtbOptions, ChooseSkill, createAtb, Encounter, type HandBattle, startEncounter } from '../index.js';
import { game, member } from '../encounter/encounter.fixture.js';

async function replayed(options: AtbOptions, play: (battle: HandBattle) => void) {
  const battle = await createAtb(options);
  const pieces: Uint8Array[] = [];
  const recorder = new Recorder(battle.sim, { write: (bytes) => pieces.push(bytes.slice()) });
  battle.driver = recorder;
  play(battle);
  recorder.finish();
  const verification = await verifyReplay(readReplay(Buffer.concat(pieces)), (await createAtb(options)).sim.game);
  expect(verification).toMatchObject({ ok: true, root: battle.sim.root() });
  return { view: verification.view, battle };
}

test('a battle by hand replays, with all that its listeners and actions do', async () => {
  let swings = 0;
  const options: AtbOptions = {
    onActive: (it, { combatant }) => it.schedule('swing', { delay: 2, owner: combatant }),
    actions: { swing: (it, { owner }) => [swings++, it.finishTurn(owner), it.add({ max: 9000 })] },
  };
  await replayed(options, (battle) => {
    const [a] = [battle.add({ rate: 300 }), battle.add()];
    battle.beat(30);
    battle.freeze(a);
    for (let beat = 0; beat < 40; beat++) battle.beat();
  });
  expect(swings).toBe(2 * 2);
});

test("an encounter replays, with its player's choices", async () => {
  const sides = [{ members: [member({ owner: 1 })], opening: 100 }, { members: [member({ health: 1 })] }];
  const { view, battle } = await replayed({ game, open: (context) => startEncounter(context, { sides }) }, (it) => {
    it.beat(5);
    expect(() => it.send(ChooseSkill({ fighter: it.active!, turn: 2, skill: 'hit' }), 1)).toThrow('stale-turn');
    it.send(ChooseSkill({ fighter: it.active!, turn: 1, skill: 'hit' }), 1);
    it.beat(5);
  });
  expect(view.get(battle.battle, Encounter).winner).toBe(1);
});
