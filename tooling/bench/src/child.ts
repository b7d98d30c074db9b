// Runs one benchmark and sends its figures to the parent. A fresh process keeps one's heap and JIT from the next's.
import type { Benchmark } from './benchmark.js';

const { benchmark } = (await import(process.argv[2])) as { benchmark: Benchmark };
const result = { about: benchmark.about, figures: await benchmark.run() };
process.send?.(result, undefined, undefined, () => process.exit());
