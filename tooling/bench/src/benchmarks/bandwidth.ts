import { inProcessTransport, type Link, Relay, Session, type Transport, VirtualClock } from '@drumline/core/net';
import type { Benchmark, Figure } from '../benchmark.js';
import { ORDERS_A_SECOND, PLAYERS, scriptedMatch } from '../scripted-match.js';

const SECONDS = 4;

/** Counts bytes both ways, with the WebSocket frame that each message would have. */
function metered(inner: Transport, meter: { bytes: number }): Transport {
  const count = (bytes: Uint8Array, mask: number): Uint8Array => {
    meter.bytes += bytes.length + mask + (bytes.length < 126 ? 2 : 4);
    return bytes;
  };
  return {
    connect(listener): Link {
      const link = inner.connect({ ...listener, message: (bytes) => listener.message(count(bytes, 0)) });
      return { ...link, send: (bytes) => link.send(count(bytes, 4)) };
    },
  };
}

/** Bytes a second for one player, and what that player's own and received orders alone would take as JSON. */
async function measure(units: number): Promise<{ ours: number; json: number }> {
  const match = await scriptedMatch(units);
  const clock = new VirtualClock();
  const seats = Array.from({ length: PLAYERS }, () => ({ human: true }));
  const relay = Relay.create({ id: 'bench', build: '', seats }, { clock });
  const meter = { bytes: 0 };
  const sessions = seats.map((_, index) => {
    const transport = metered(inProcessTransport(relay, index + 1, clock), meter);
    return new Session({ sim: match.sim.fork(), transport, clock, build: '' });
  });
  clock.advance(1000);
  meter.bytes = 0;
  let json = 0;
  for (let round = 0; round < SECONDS * ORDERS_A_SECOND; round++) {
    sessions.forEach((session, index) => {
      const order = match.nextOrder(index + 1);
      if (session.submit(order)) throw new Error('An order was refused.');
      json += JSON.stringify(order).length * (1 + PLAYERS);
    });
    clock.advance(1000 / ORDERS_A_SECOND);
  }
  const inStep = sessions.every(({ sim }) => sim.tick === relay.tick && sim.root() === sessions[0].sim.root());
  if (!inStep || relay.tick < SECONDS * 30) throw new Error('The peers did not play one match.');
  return { ours: meter.bytes / PLAYERS / SECONDS, json: json / PLAYERS / SECONDS };
}

export const benchmark: Benchmark = {
  about: 'what one of 4 players sends and receives, each giving 2 orders a second to 50 scattered units, beside JSON',
  async run(): Promise<Figure[]> {
    const [few, many] = [await measure(400), await measure(20_000)];
    return [
      { name: 'with 400 units', value: few.ours, unit: 'bytes/s', atMost: 2000 },
      { name: 'with 20,000 units', value: many.ours, unit: 'bytes/s', atMost: 2000 },
      { name: 'with 20,000 units, the orders alone as JSON', value: many.json, unit: 'bytes/s' },
    ];
  },
};
