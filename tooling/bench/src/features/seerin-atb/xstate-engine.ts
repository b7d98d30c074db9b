// The same engine on XState 5: an actor for each combatant's machine, and the beat and the queue in plain code.
import { type AnyActorRef, assign, createActor, setup } from 'xstate';

export interface Gauge {
  readonly charge: number;
  readonly rate: number;
}

interface Machine extends Gauge {
  readonly onReady: () => void;
}

const MAX_CHARGE = 4800;
const gainOf = ({ rate }: Gauge): number => Math.max(1, Math.floor((80 * rate) / 100));

const combatant = setup({
  types: {
    context: {} as Machine,
    input: {} as Machine,
    events: {} as { type: 'BeatTick' | 'FinishedTurn' | 'Frozen' | 'Thawed' },
  },
  actions: {
    gain: assign({ charge: ({ context }) => context.charge + gainOf(context) }),
    empty: assign({ charge: 0 }),
    announce: ({ context }) => context.onReady(),
  },
  guards: {
    fills: ({ context }) => context.charge + gainOf(context) >= MAX_CHARGE,
    isFull: ({ context }) => context.charge >= MAX_CHARGE,
  },
}).createMachine({
  context: ({ input }) => input,
  initial: 'charging',
  states: {
    charging: {
      on: { BeatTick: [{ guard: 'fills', target: 'ready', actions: 'gain' }, { actions: 'gain' }], Frozen: 'frozen' },
    },
    ready: { entry: 'announce', on: { FinishedTurn: { target: 'charging', actions: 'empty' }, Frozen: 'frozen' } },
    frozen: { on: { Thawed: [{ guard: 'isFull', target: 'ready' }, { target: 'charging' }] } },
  },
});

const BEAT_TICK = { type: 'BeatTick' };
const FINISHED_TURN = { type: 'FinishedTurn' };

export class XStateEngine {
  active: number | undefined;
  private readonly queue: number[] = [];
  private readonly actors: AnyActorRef[];

  constructor(gauges: readonly Gauge[]) {
    this.actors = gauges.map((gauge, index) =>
      createActor(combatant, { input: { ...gauge, onReady: () => this.queue.push(index) } }).start(),
    );
  }

  get charges(): number[] {
    return this.actors.map((actor) => (actor.getSnapshot() as { context: Machine }).context.charge);
  }

  beat(): void {
    if (this.active !== undefined) return;
    for (const actor of this.actors) actor.send(BEAT_TICK);
    this.active = this.queue.shift();
  }

  finishTurn(index: number): void {
    if (index !== this.active) return;
    this.actors[index].send(FINISHED_TURN);
    this.active = undefined;
  }
}
