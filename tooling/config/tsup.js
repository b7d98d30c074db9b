/**
 * One split ESM build for all of a package's entries: without splitting, each entry would get its own copy of a class.
 * @param {Record<string, string>} entry
 * @returns {import('tsup').Options}
 */
export function libraryBuild(entry) {
  return { entry, format: 'esm', target: 'es2022', splitting: true, sourcemap: true, dts: true, clean: true };
}

/**
 * A program for Node, whose parts are entries of their own so that it can find them by listing a folder.
 * @param {string[]} entry Globs under src.
 * @returns {import('tsup').Options}
 */
export function programBuild(entry) {
  return { ...libraryBuild({}), entry: [...entry, '!**/*.test.ts', '!**/*.fixture.ts'], dts: false };
}
