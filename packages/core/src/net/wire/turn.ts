import { MAX_PLAYERS } from '../../kernel/kernel-state.js';
import { type ByteReader, type ByteWriter, malformed } from './bytes.js';

/** An encoded command, or a pause or change of speed. */
export interface Order {
  /** Stamped by the relay. 0 is the host. */
  readonly player: number;
  /** Rises with each of a player's orders, so that one sent again is taken once. */
  readonly serial: number;
  readonly body: Uint8Array;
}

/** Some ticks, and the orders that are given at the first. That tick is the turn's number. */
export interface Turn {
  readonly tick: number;
  readonly ticks: number;
  readonly orders: readonly Order[];
}

export const MOST_TURN_TICKS = 30;

export function writeTurn(writer: ByteWriter, { tick, ticks, orders }: Turn): ByteWriter {
  writer.uint(tick).uint(ticks).uint(orders.length);
  for (const { player, serial, body } of orders) writer.uint(player).uint(serial).bytes(body);
  return writer;
}

export function readTurn(reader: ByteReader): Turn {
  const [tick, ticks] = [reader.uint(), reader.uint()];
  if (ticks < 1 || ticks > MOST_TURN_TICKS) throw malformed(`holds a turn of ${ticks} ticks`);
  const orders: Order[] = [];
  for (let left = reader.count(); left > 0; left--) {
    const order = { player: reader.uint(), serial: reader.uint(), body: reader.bytes() };
    if (order.player > MAX_PLAYERS) throw malformed(`holds an order of player ${order.player}`);
    orders.push(order);
  }
  return { tick, ticks, orders };
}

/** The index of the turn that holds a tick; or the number of turns, from their end on. */
export function turnIndexAt(turns: readonly Turn[], tick: number): number {
  let [low, high] = [0, turns.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (turns[middle].tick + turns[middle].ticks <= tick) low = middle + 1;
    else high = middle;
  }
  return low;
}
