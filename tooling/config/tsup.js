import { execSync } from 'node:child_process';

const BUNDLE = { format: 'esm', target: 'es2022', splitting: true, sourcemap: true, clean: true };

// esbuild turns each top-level const into a var, which V8 no longer folds: hot loops lose about a fifth of their speed.
// A library has no module variable that changes, so all are turned back but enums, which read themselves first.
const CONSTANT = /^var (?=[\w$]+ = (?!\/\* @__PURE__ \*\/ \(\())/gm;
const keepConstants = {
  name: 'keep-constants',
  renderChunk: (code, { path }) => (path.endsWith('.js') ? { code: code.replace(CONSTANT, 'const ') } : null),
};

const LIBRARY = { ...BUNDLE, plugins: [keepConstants] };

/**
 * One split ESM build for all of a package's entries: without splitting, each entry would get its own copy of a class.
 * @param {Record<string, string>} entry
 * @returns {import('tsup').Options}
 */
export function libraryBuild(entry) {
  return { ...LIBRARY, entry, dts: true };
}

/**
 * The same, with declarations from tsc in dist/types. Those of tsup take a pass over the source for each entry.
 * @param {Record<string, string>} entry
 * @returns {(flags: import('tsup').Options) => import('tsup').Options}
 */
export function layeredBuild(entry) {
  const declare = 'tsc --noEmit false --declaration --emitDeclarationOnly --noCheck --rootDir src --outDir dist/types';
  return ({ dts }) => ({
    ...LIBRARY,
    entry,
    onSuccess: async () => void (dts === false || execSync(declare, { stdio: 'inherit' })),
  });
}

/**
 * A program for Node, whose parts are entries of their own so that it can find them by listing a folder.
 * @param {string[]} entry Globs under src.
 * @returns {import('tsup').Options}
 */
export function programBuild(entry) {
  return { ...BUNDLE, entry: [...entry, '!**/*.test.ts', '!**/*.fixture.ts'] };
}
