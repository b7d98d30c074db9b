import { afterEach, expect, test, vi } from 'vitest';
import { meetsTarget } from './benchmark.js';
import { race } from './race.js';

afterEach(() => vi.restoreAllMocks());

test('contenders warm up, then take turns a stint at a time', () => {
  const calls: string[] = [];
  race({ a: (n) => calls.push(`a${n}`), b: (n) => calls.push(`b${n}`) }, { rounds: 3, warmUp: 1, stint: 2 });
  expect(calls.join(' ')).toBe('a0 b0 a1 a2 b1 b2 a3 b3');
});

test('each contender is charged its own time, and none for the warm-up', () => {
  let clock = 0;
  vi.spyOn(performance, 'now').mockImplementation(() => clock);
  const { rising, level } = race(
    { rising: (round) => (clock += round === 0 ? 5000 : round), level: () => (clock += 2) },
    { rounds: 100, warmUp: 1 },
  );
  expect(rising).toMatchObject({ mean: 50.5, median: 50, p99: 99, max: 100 });
  expect(level).toMatchObject({ mean: 2, max: 2 });
});

test('a figure misses its target when it is past a bound or is not a number', () => {
  const meets = (value: number) => meetsTarget({ name: 'ratio', unit: 'x', value, atLeast: 8, atMost: 12 });
  expect([7.9, 8, 12, 12.1, NaN].map(meets)).toEqual([false, true, true, false, false]);
});
