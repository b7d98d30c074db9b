import type { Relay } from '../relay/relay.js';
import type { SeatClaim } from '../relay/room.js';
import { realClock, type WallClock } from '../wall-clock.js';
import type { Link, LinkListener, Transport } from './transport.js';

/** Reaches a relay in the same program. A function is asked at each attempt, so the relay may be away, or replaced. */
export function inProcessTransport(
  relay: Relay | (() => Relay | undefined),
  seat: SeatClaim,
  clock: WallClock = realClock,
): Transport {
  return {
    connect(client): Link {
      const deliveries: (() => void)[] = [];
      let server: LinkListener | undefined;
      let open = true;
      // One timer serves a whole exchange, since a hidden page is allowed very few.
      const deliver = (): void => {
        try {
          for (const delivery of deliveries) delivery();
        } finally {
          deliveries.length = 0;
        }
      };
      const post = (delivery: () => void): void => {
        if (open && deliveries.push(delivery) === 1) clock.after(0, deliver);
      };
      const close = (): void => {
        post(() => server?.closed());
        post(() => client.closed());
        open = false;
      };
      post(() => {
        const target = typeof relay === 'function' ? relay() : relay;
        if (!target) return close();
        server = target.accept({ send: (bytes) => post(() => client.message(bytes)), close }, seat);
        client.opened();
      });
      return { send: (bytes) => post(() => server?.message(bytes)), close };
    },
  };
}
