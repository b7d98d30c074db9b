import { nameRead, readsFrom, usesOfGlobals } from '../globals.js';

const EXACT = [
  ...['abs', 'ceil', 'clz32', 'floor', 'fround', 'imul', 'max', 'min', 'round', 'sign', 'sqrt', 'trunc'],
  ...['E', 'LN10', 'LN2', 'LOG10E', 'LOG2E', 'PI', 'SQRT1_2', 'SQRT2'],
];

/** @type {import('eslint').Rule.RuleModule} */
export const exactMath = {
  meta: {
    type: 'problem',
    docs: { description: 'Allow only the arithmetic that gives the same bits in every engine.' },
    messages: {
      random: 'Math.random differs on every machine. Draw from one of the simulation’s random streams.',
      inexact: 'Math.{{name}} differs between engines. Use the operations of Fixed, Vec2 and Angle.',
      hidden: 'This hides which part of Math is used. Name it: Math.floor.',
      power: '** differs between engines. Multiply, shift or write the constant out.',
    },
    schema: [],
  },
  create: (context) => ({
    /** @param {import('eslint').Rule.Node} node */
    '[operator="**"], [operator="**="]': (node) => context.report({ node, messageId: 'power' }),
    'Program:exit'() {
      for (const node of usesOfGlobals(context, ['Math']).flatMap((use) => readsFrom(use.node) ?? [use.node])) {
        const name = nameRead(node);
        if (name === undefined || name === 'Math') context.report({ node, messageId: 'hidden' });
        else if (name === 'random') context.report({ node, messageId: 'random' });
        else if (!EXACT.includes(name)) context.report({ node, messageId: 'inexact', data: { name } });
      }
    },
  }),
};
