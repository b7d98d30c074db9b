import { usesOfGlobals } from '../globals.js';

const GLOBALS = {
  clock: ['Date', 'performance', 'Temporal'],
  timer: [
    'setTimeout',
    'setInterval',
    'setImmediate',
    'queueMicrotask',
    'requestAnimationFrame',
    'requestIdleCallback',
  ],
  machine: ['crypto', 'process', 'navigator', 'document', 'localStorage', 'fetch', 'WeakRef', 'FinalizationRegistry'],
};

/** @type {import('eslint').Rule.RuleModule} */
export const noHostInput = {
  meta: {
    type: 'problem',
    docs: { description: 'Keep the clock, timers and the machine out of the simulation.' },
    messages: {
      clock: '{{name}} reads the wall clock. Count ticks.',
      timer: '{{name}} runs outside the tick and is not saved. Use one of the simulation’s timers.',
      machine: '{{name}} differs between machines. Bring the value in through a command or a setting.',
    },
    schema: [],
  },
  create: (context) => ({
    'Program:exit'() {
      for (const [messageId, names] of Object.entries(GLOBALS)) {
        for (const { name, node } of usesOfGlobals(context, names)) context.report({ node, messageId, data: { name } });
      }
    },
  }),
};
