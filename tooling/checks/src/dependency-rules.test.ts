import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { root, scratch } from './scratch.fixture.js';

/** A file, what it imports, and the rule that this breaks. */
const cases: [string, string, string?][] = [
  ['packages/core/src/kernel/down.ts', '../math/leaf.js'],
  ['packages/core/src/math/up.ts', '../kernel/leaf.js', 'layer-math'],
  ['packages/core/src/math/up.test.ts', '../kernel/leaf.js'],
  ['packages/core/src/math/entry.ts', '../index.js', 'layer-math'],
  ['packages/core/src/navigation/across.ts', '../vision/leaf.js', 'layer-navigation'],
  ['packages/core/src/vision/across.ts', '../navigation/leaf.js', 'layer-vision'],
  ['packages/core/src/testing/any.ts', '../vision/leaf.js'],
  ['packages/core/src/utils/new.ts', '../math/leaf.js', 'unknown-layer'],
  ['packages/core/src/level/files.ts', 'node:fs', 'core-runs-anywhere'],
  ['packages/core/src/node/files.ts', 'node:fs'],
  ['packages/core/src/node-worker.ts', 'node:worker_threads'],
  ['packages/core/src/web-worker.ts', './node/leaf.js', 'node-stays-apart'],
  ['packages/core/src/math/self.ts', './self.js', 'no-cycles'],
  ['packages/core/src/math/tested.ts', './up.test.js', 'no-test-code'],
  ['packages/core/src/math/extension.ts', '@drumline/squad', 'only-core'],
  ['packages/cover/src/public.ts', '@drumline/core'],
  ['packages/cover/src/sibling.ts', '@drumline/squad', 'only-core'],
  ['packages/cover/src/inside.ts', '../../core/src/math/leaf.js', 'public-exports'],
  ['packages/cover/src/private.ts', '@drumline/core/src/math/leaf.js', 'unresolved'],
  ['apps/game/src/features/cover/own.ts', './leaf.js'],
  ['apps/game/src/features/squad/other.ts', '../cover/leaf.js', 'features-stay-apart'],
  ['apps/game/src/main.ts', './features/cover/leaf.js', 'features-are-found'],
];

const repository = scratch({
  ...Object.fromEntries(cases.map(([file, imported]) => [file, `import '${imported}';`])),
  'packages/core/src/index.ts': '',
  'apps/game/src/features/cover/leaf.ts': '',
});
for (const layer of ['math', 'kernel', 'navigation', 'vision', 'node']) {
  repository.write(`packages/core/src/${layer}/leaf.ts`, '');
}
for (const name of ['core', 'squad']) {
  repository.write(`packages/${name}/package.json`, '{ "exports": { ".": "./dist/index.js" } }');
  repository.write(`packages/${name}/dist/index.js`, '');
  repository.link(`node_modules/@drumline/${name}`, join(repository.folder, 'packages', name));
}

let violations: { from: string; rule: { name: string } }[];

beforeAll(() => {
  const cruiser = join(root, 'node_modules/dependency-cruiser/bin/dependency-cruise.mjs');
  const args = [
    cruiser,
    '--config',
    join(root, 'tooling/config/dependency-rules.js'),
    '-T',
    'json',
    'packages',
    'apps',
  ];
  const run = spawnSync(process.execPath, args, { cwd: repository.folder, encoding: 'utf8' });
  expect(run.stderr).toBe('');
  violations = JSON.parse(run.stdout).summary.violations;
}, 60_000);

test.each(cases)('%s importing %s breaks: %s', (file, _imported, rule) => {
  expect(violations.filter(({ from }) => from === file).map(({ rule }) => rule.name)).toEqual(rule ? [rule] : []);
});
