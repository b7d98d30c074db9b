import {
  defineCommand,
  defineComponent,
  defineEvent,
  defineGame,
  defineObserver,
  definePlayerRecord,
  definePlugin,
  defineRandomStream,
  defineSetup,
  defineSingleton,
  defineSystem,
  defineTags,
  defineTemplate,
  defineTimer,
  field,
  Fixed,
  fx,
  modifiable,
  t,
  Templates,
} from '../index.js';

/** A small game that uses every part of the kernel on every few ticks. */
export const Vitals = defineComponent('busy.Vitals', { health: t.fixed(10), speed: t.fixed(2), hitBy: t.entity() });
export const Diary = defineComponent('busy.Diary', {
  entries: t.list(t.struct({ tick: t.int(), rolls: t.list(t.int()) })),
});
export const Score = definePlayerRecord('busy.Score', { deaths: t.long(), favourite: t.ref(Templates) });
export const Graveyard = defineSingleton('busy.Graveyard', { rolls: t.list(t.int()) });
export const Luck = defineRandomStream('busy.luck');
export const Died = defineEvent('busy.Died', { roll: t.int() });

const speed = field(Vitals, 'speed');

const recover = defineTimer({
  id: 'busy.recover',
  run(context, entity) {
    context.tags.release(entity, 'State.Slowed');
    if (!context.tags.has(entity, 'State.Slowed')) context.modify(entity, speed, null);
  },
});

export const recruit = defineCommand({
  id: 'busy.Recruit',
  payload: { count: t.int(1, { min: 1, max: 50 }) },
  apply(context, { count }, player) {
    for (let made = 0; made < count; made++) context.spawn('busy.Scout', { owner: player });
    context.record(player, Score).favourite = 'busy.Scout';
  },
});

export const concede = defineCommand({
  id: 'busy.Concede',
  payload: {},
  apply(context, _, player) {
    for (const entity of context.query(Vitals)) if (context.ownerOf(entity) === player) context.destroy(entity);
  },
});

export const busy = definePlugin({
  id: 'busy',
  provides: [
    ...[Vitals, Diary, Score, Graveyard, Luck, Died, recover, recruit, concede, modifiable(speed)],
    ...defineTags('Unit.Scout', 'State.Slowed'),
    defineTemplate({ id: 'busy.Scout', tags: ['Unit.Scout'], components: [Vitals.data({ health: 30 })] }),
    defineSetup({
      id: 'busy.armies',
      run(context) {
        for (let made = 0; made < 60; made++) context.spawn('busy.Scout', { owner: 1 + (made % context.playerCount) });
      },
    }),
    defineSystem({
      id: 'busy.life',
      phase: 'PostTick',
      run(context) {
        const random = context.random(Luck);
        for (const entity of context.query(Vitals)) {
          const vitals = context.get(entity, Vitals);
          vitals.health = Fixed.sub(vitals.health, random.fixed(fx(0), vitals.speed));
          const roll = random.int(0, 19);
          if (roll === 0) {
            context.tags.grant(entity, 'State.Slowed');
            context.modify(entity, speed, { multiply: fx(0.5) });
            context.startTimer(recover, random.int(1, 8), entity);
          }
          if (roll === 1 && !context.remove(entity, Diary)) context.add(entity, Diary);
          if (roll > 15) context.find(entity, Diary)?.entries.push({ tick: context.tick, rolls: [roll, roll] });
          if (vitals.health > 0) continue;
          context.destroy(entity);
          context.spawn('busy.Scout', { owner: context.ownerOf(entity), with: [Vitals.with({ hitBy: entity })] });
        }
      },
    }),
    defineObserver({
      id: 'busy.bury',
      destroyed(context, entity) {
        const roll = context.random(Luck).int(0, 999);
        context.singleton(Graveyard).rolls.push(roll);
        context.record(context.ownerOf(entity), Score).deaths++;
        context.emit(Died, entity, { roll });
      },
    }),
  ],
});

export const busyGame = defineGame({ id: 'busy', plugins: [busy] });
