/** @typedef {import('typescript').Type} Type */

/**
 * @param {import('typescript').TypeChecker} checker
 * @param {Type} type
 * @returns {string | undefined}
 */
function scaledBrandOf(checker, type) {
  const known = checker.getBaseConstraintOfType(type) ?? type;
  if (known.isUnion()) return known.types.map((member) => scaledBrandOf(checker, member)).find(Boolean);
  const marker = known.getProperty('__brand');
  const brand = marker && checker.getTypeOfSymbol(marker);
  return brand?.isStringLiteral() && ['Fixed', 'Wide'].includes(brand.value) ? brand.value : undefined;
}

/** @type {import('eslint').Rule.RuleModule} */
export const noBareFixed = {
  meta: {
    type: 'problem',
    docs: { description: 'Forbid * and / on fixed-point values outside files marked @kernel.' },
    messages: {
      bare: 'A bare {{operator}} on a {{brand}} neither rescales, rounds nor saturates. Use {{brand}}.{{method}}.',
      untyped: 'This rule needs types. Use the parser of typescript-eslint, with parserOptions.projectService.',
    },
    schema: [],
  },
  create(context) {
    const { sourceCode } = context;
    if (/(^|\s)@kernel\b/.test(sourceCode.getAllComments()[0]?.value ?? '')) return {};
    const services = sourceCode.parserServices;
    if (!services?.program) return { Program: (node) => context.report({ node, messageId: 'untyped' }) };
    const checker = services.program.getTypeChecker();
    return {
      /** @param {import('eslint').Rule.Node & { operator: string, left: unknown, right: unknown }} node */
      '[operator="*"], [operator="*="], [operator="/"], [operator="/="]'(node) {
        const { operator, left, right } = node;
        const brand = [left, right]
          .map((side) => scaledBrandOf(checker, services.getTypeAtLocation(side)))
          .find(Boolean);
        const method = operator.startsWith('*') ? 'mul' : 'div';
        if (brand) context.report({ node, messageId: 'bare', data: { operator, brand, method } });
      },
    };
  },
};
