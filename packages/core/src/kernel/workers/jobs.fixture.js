import process from 'node:process';
import { threadId } from 'node:worker_threads';

export const Mishap = { none: 0, throw: 1, exit: 2 };

/** Squares its items. The stepping thread holds back until a worker has begun, so that one surely takes part. */
export const squares = {
  id: 'test.squares',
  grain: 10,
  run({ input, output, threads }, start, end, [add, mishap, wait]) {
    if (threadId !== threads[0]) {
      Atomics.store(threads, 1, 1);
      Atomics.notify(threads, 1);
      if (mishap === Mishap.exit) process.exit(1);
      if (mishap === Mishap.throw) throw new Error('no square today');
    } else if (wait) {
      Atomics.wait(threads, 1, 0, 20_000);
    }
    for (let item = start; item < end; item++) output[item] = input[item] * input[item] + add;
  },
};
