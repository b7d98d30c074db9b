/** @typedef {import('eslint').Rule.Node} Node */

const GLOBAL_OBJECTS = ['globalThis', 'window', 'self', 'global'];

/**
 * The name that a member access or a destructured property reads, unless it is computed at run time.
 * @param {Node} node
 * @returns {string | undefined}
 */
export function nameRead(node) {
  if (node.type !== 'MemberExpression' && node.type !== 'Property') return undefined;
  const key = node.type === 'Property' ? node.key : node.property;
  if (key.type === 'Literal') return String(key.value);
  return key.type === 'Identifier' && !node.computed ? key.name : undefined;
}

/**
 * The member access or the destructured properties that read from `node`; undefined if it is used as a whole.
 * @param {Node} node
 * @returns {Node[] | undefined}
 */
export function readsFrom(node) {
  const { parent } = node;
  if (parent?.type === 'MemberExpression' && parent.object === node) return [parent];
  if (parent?.type !== 'VariableDeclarator' || parent.id.type !== 'ObjectPattern') return undefined;
  return /** @type {Node[]} */ (parent.id.properties);
}

/**
 * Each use of one of these globals as a value, directly or through `globalThis`. A local of the same name is no use.
 * @param {import('eslint').Rule.RuleContext} context
 * @param {readonly string[]} names
 * @returns {{ name: string, node: Node }[]}
 */
export function usesOfGlobals({ sourceCode }, names) {
  const scope = sourceCode.scopeManager.scopes[0];
  const builtIn = scope.variables.flatMap((variable) => (variable.defs.length === 0 ? variable.references : []));
  return [...scope.through, ...builtIn].flatMap(({ identifier }) => {
    const node = /** @type {Node} */ (identifier);
    if (/^TS(TypeReference|TypeQuery|QualifiedName)$/.test(node.parent?.type ?? '')) return [];
    const uses = GLOBAL_OBJECTS.includes(identifier.name)
      ? (readsFrom(node) ?? []).map((read) => ({ name: nameRead(read) ?? '', node: read }))
      : [{ name: identifier.name, node }];
    return uses.filter(({ name }) => names.includes(name));
  });
}
