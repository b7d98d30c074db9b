import { expect, test } from 'vitest';
import { Fixed, fx, Random } from './index.js';
import { nextUint32, seedStream } from './random.js';

function stream(seed: number, name = 'test') {
  const words = new Int32Array(4);
  seedStream(words, 0, seed, name);
  return () => nextUint32(words, 0);
}

const scripted = (...draws: number[]) => new Random(() => draws.shift()!);

test('the generator gives the published sequence of xoshiro128**, and touches only its own words', () => {
  const words = Int32Array.of(9, 1, 2, 3, 4, 9);
  const draws = Array.from({ length: 8 }, () => nextUint32(words, 1));
  expect(draws).toEqual([11520, 0, 5927040, 70819200, 2031721883, 1637235492, 1287239034, 3734860849]);
  expect([words[0], words[5]]).toEqual([9, 9]);
});

test('a seed and a name fix a stream for good', () => {
  expect(Array.from({ length: 3 }, stream(7, 'loot'))).toMatchInlineSnapshot(`
    [
      3869686246,
      3386721307,
      1160361424,
    ]
  `);
});

test('every part of the seed and of the name changes the stream', () => {
  const seeds = [0, 1, -1, 2 ** 32, 2 ** 32 - 1, -(2 ** 32), 2 ** 53 - 1];
  const names = ['', '\0', 'a', 'A', 'ab', 'ba', 'ä'];
  expect(new Set(seeds.flatMap((seed) => names.map((name) => stream(seed, name)()))).size).toBe(49);
});

test('the first draws of neighbouring seeds are even in every bit', () => {
  const firsts = Array.from({ length: 4000 }, (_, seed) => stream(seed)());
  for (let bit = 0; bit < 32; bit++) {
    expect(Math.abs(firsts.filter((draw) => (draw >>> bit) & 1).length - 2000)).toBeLessThan(130);
  }
});

test('a draw that would favour low values is thrown away', () => {
  expect(scripted(2 ** 32 - 1, 5).int(10, 12)).toBe(12);
  expect(scripted(2 ** 32 - 1).int(-(2 ** 31), 2 ** 31 - 1)).toBe(2 ** 31 - 1);
});

test('int includes both bounds, and fixed only the lower', () => {
  const random = new Random(stream(1));
  const seen = (draw: () => number) => [...new Set(Array.from({ length: 200 }, draw))].sort((a, b) => a - b);
  expect(seen(() => random.int(-1, 1))).toEqual([-1, 0, 1]);
  expect(seen(() => random.fixed(Fixed.fromRaw(-1), Fixed.fromRaw(1)))).toEqual([-1, 0]);
  expect(seen(() => random.pick([4, 5]))).toEqual([4, 5]);
});

test('a chance of 0 never comes up, and a chance of 1 always does', () => {
  expect([scripted(0).chance(fx(0)), scripted(2 ** 32 - 1).chance(fx(1))]).toEqual([false, true]);
  expect([scripted(2 ** 30 - 1).chance(fx(0.25)), scripted(2 ** 30).chance(fx(0.25))]).toEqual([true, false]);
});

test('a shuffle makes every order about equally often', () => {
  const random = new Random(stream(2));
  const counts = new Map<string, number>();
  for (let round = 0; round < 12_000; round++) {
    const order = random.shuffle(['a', 'b', 'c']).join('');
    counts.set(order, (counts.get(order) ?? 0) + 1);
  }
  expect([...counts.values()].map((count) => Math.abs(count - 2000) < 150)).toEqual(Array(6).fill(true));
});

test('a range with nothing in it is refused', () => {
  const random = new Random(stream(3));
  const draws = [
    () => random.int(2, 1),
    () => random.int(0, 0.5),
    () => random.int(0, 2 ** 32),
    () => random.fixed(fx(1), fx(0)),
    () => random.pick([]),
  ];
  for (const draw of draws) expect(draw).toThrow(expect.objectContaining({ code: 'random-range' }));
});
