// What a user gets: the packed packages, installed in an empty folder, in Node and in a real browser.
import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { chromium, type Browser } from 'playwright-core';
import { publint } from 'publint';
import ts from 'typescript';
import { build, preview } from 'vite';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { root, scratch } from './scratch.fixture.js';

const project = scratch({ 'package.json': '{ "private": true, "type": "module" }' });
const installed = (name: string) => join(project.folder, 'node_modules/@drumline', name);

// npm's own variables would tell a nested npm that it is still in the repository.
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^npm_config_(local_prefix|call|package)$/i.test(name)),
);
const run = (program: string, args: string[], cwd = project.folder) =>
  execFileSync(program, args, { cwd, env, encoding: 'utf8' });
const inNode = (workers: number) => JSON.parse(run(process.execPath, ['node.js', `${workers}`]));

function install(folder: string) {
  const { filename } = JSON.parse(
    run('pnpm', ['pack', '--json', '--pack-destination', project.folder], join(root, folder)),
  );
  run('npm', ['install', '--no-audit', '--no-fund', '--loglevel=error', filename]);
}

beforeAll(() => {
  cpSync(fileURLToPath(new URL('../consumer', import.meta.url)), project.folder, { recursive: true });
  install('packages/core');
});

test('core, installed alone, steps a simulation on workers to the root that one thread gets', () => {
  const alone = inNode(0);
  expect(alone).toEqual({ root: expect.stringMatching(/^[0-9a-f]{32}$/), workers: 0, moved: true });
  expect(inNode(2)).toEqual({ ...alone, workers: 2 });
});

test('its manifest is sound, and every subpath but a worker loads', async () => {
  expect((await publint({ pkgDir: installed('core'), pack: false, level: 'warning' })).messages).toEqual([]);
  const subpaths = Object.keys(JSON.parse(readFileSync(join(installed('core'), 'package.json'), 'utf8')).exports);
  const imports = subpaths
    .filter((path) => !/(-worker|\.json)$/.test(path))
    .map((path) => `import '@drumline/core${path.slice(1)}';`);
  expect(run(process.execPath, ['--input-type=module', '-e', `${imports.join('')} console.log('loaded');`])).toBe(
    'loaded\n',
  );
});

test('its types need neither Node nor the DOM, and never say `any`', () => {
  const folder = join(installed('core'), 'dist/types');
  const all = readdirSync(folder, { recursive: true, encoding: 'utf8' });
  const files = all.flatMap((file) => (file.endsWith('.d.ts') ? [join(folder, file)] : []));
  const entries = files.filter((file) => file.endsWith('index.d.ts') && file !== join(folder, 'node/index.d.ts'));
  const options = { strict: true, module: ts.ModuleKind.NodeNext, lib: ['lib.es2022.d.ts'], types: [] };
  const program = ts.createProgram(entries, options);
  expect(ts.getPreEmitDiagnostics(program).map(({ file, messageText }) => [file?.fileName, messageText])).toEqual([]);

  const loose: string[] = [];
  const visit = (node: ts.Node) => {
    if (node.kind === ts.SyntaxKind.AnyKeyword) loose.push(node.parent.getText());
    ts.forEachChild(node, visit);
  };
  for (const file of files) visit(ts.createSourceFile(file, readFileSync(file, 'utf8'), ts.ScriptTarget.ES2022, true));
  expect(entries.length).toBeGreaterThan(5);
  expect(loose).toEqual([]);
});

describe('bundled by Vite, in Chromium', () => {
  const site = { root: project.folder, configFile: false, logLevel: 'error', worker: { format: 'es' } } as const;
  const isolation = { 'Cross-Origin-Opener-Policy': 'same-origin', 'Cross-Origin-Embedder-Policy': 'require-corp' };
  let browser: Browser;

  beforeAll(async () => {
    const onPath = process.env.PATH!.split(delimiter).map((folder) => join(folder, 'chromium'));
    const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
    if (!executablePath) throw new Error('Install chromium, or set CHROMIUM to its path.');
    await build(site);
    browser = await chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'] });
  });
  afterAll(() => browser?.close());

  async function visit(headers: Record<string, string>) {
    const server = await preview({ ...site, preview: { host: '127.0.0.1', port: 0, headers } });
    try {
      const page = await browser.newPage();
      await page.goto(server.resolvedUrls!.local[0]);
      return JSON.parse((await page.locator('output:not(:empty)').textContent({ timeout: 120_000 }))!);
    } finally {
      await server.close();
    }
  }

  test("an isolated page's worker gets Node's root with two workers of its own", async () => {
    const expected = inNode(0);
    expect(await visit(isolation)).toEqual({ page: expected, worker: { ...expected, workers: 2 } });
  });

  test('a page without isolation gets it with none', async () => {
    const expected = inNode(0);
    expect(await visit({})).toEqual({ page: expected, worker: expected });
  });
});

test('the command line, installed beside core, plays its demo', () => {
  install('apps/cli');
  const report = JSON.parse(
    run('npx', ['--no', '--loglevel=error', '--', 'drumline', 'demo', '--ticks', '10', '--workers', '1', '--json']),
  );
  expect(report).toMatchObject({ tick: 10, units: 10_000, workers: 1, restored: { root: report.root } });
});
