import { GCProfiler, getHeapStatistics } from 'node:v8';
import type { Benchmark, Figure } from '../benchmark.js';
import { warmCrossing } from '../crossing-armies.js';

const FIRST_TICK = 100;
const TICKS = 500;

function garbageOf(label: string, step: () => unknown, atMost?: number): Figure[] {
  globalThis.gc?.();
  const profiler = new GCProfiler();
  profiler.start();
  const before = getHeapStatistics().used_heap_size;
  for (let tick = 0; tick < TICKS; tick++) step();
  const grown = getHeapStatistics().used_heap_size - before;
  const pauses = profiler.stop().statistics;
  const freed = pauses.map(
    ({ beforeGC, afterGC }) => beforeGC.heapStatistics.usedHeapSize - afterGC.heapStatistics.usedHeapSize,
  );
  return [
    { name: `${label}: pauses`, value: pauses.length, unit: '', atMost },
    { name: `${label}: longest pause`, value: Math.max(0, ...pauses.map(({ cost }) => cost / 1000)), unit: 'ms' },
    {
      name: `${label}: allocated in a tick`,
      value: freed.reduce((sum, bytes) => sum + bytes, grown) / TICKS,
      unit: 'bytes',
    },
  ];
}

export const benchmark: Benchmark = {
  about: `garbage collection in ${TICKS} ticks of 10,000 crossing units, beside a control that makes an object for each`,
  async run(): Promise<Figure[]> {
    const run = await warmCrossing(10_000, FIRST_TICK);
    return [...garbageOf('march', () => run.step(), 0), ...garbageOf('control', () => run.units())];
  },
};
