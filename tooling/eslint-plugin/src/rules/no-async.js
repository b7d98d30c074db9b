import { usesOfGlobals } from '../globals.js';

/** @type {import('eslint').Rule.RuleModule} */
export const noAsync = {
  meta: {
    type: 'problem',
    docs: { description: 'Forbid waiting that a save cannot hold.' },
    messages: {
      suspends: 'A suspended function or a promise cannot be saved. Keep the progress in state, and wake on a timer.',
    },
    schema: [],
  },
  create(context) {
    /** @param {import('eslint').Rule.Node} node */
    const report = (node) => context.report({ node, messageId: 'suspends' });
    return {
      ':function[async=true], :function[generator=true], ImportExpression': report,
      ':matches(AwaitExpression, ForOfStatement[await=true]):not(:function *)': report,
      'CallExpression > MemberExpression.callee[property.name="then"]': report,
      'Program:exit': () => usesOfGlobals(context, ['Promise']).forEach(({ node }) => report(node)),
    };
  },
};
