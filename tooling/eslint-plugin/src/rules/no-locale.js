import { nameRead, usesOfGlobals } from '../globals.js';

/** @type {import('eslint').Rule.RuleModule} */
export const noLocale = {
  meta: {
    type: 'problem',
    docs: { description: 'Keep the user’s language out of the simulation.' },
    messages: { locale: '{{name}} depends on the user’s language. Compare with <, and format in the host.' },
    schema: [],
  },
  create: (context) => ({
    /** @param {import('eslint').Rule.Node} node */
    'MemberExpression, ObjectPattern > Property'(node) {
      const name = nameRead(node) ?? '';
      if (/^(localeCompare$|toLocale[A-Z])/.test(name)) context.report({ node, messageId: 'locale', data: { name } });
    },
    'Program:exit'() {
      for (const { name, node } of usesOfGlobals(context, ['Intl'])) {
        context.report({ node, messageId: 'locale', data: { name } });
      }
    },
  }),
};
