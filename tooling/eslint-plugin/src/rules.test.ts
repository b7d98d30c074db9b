import { fileURLToPath } from 'node:url';
import { RuleTester } from 'eslint';
import { parser } from 'typescript-eslint';
import { describe, it } from 'vitest';
import plugin from './index.js';

Object.assign(RuleTester, { describe, it });

const tester = new RuleTester({ languageOptions: { parser } });
const refused = (messageId: string, ...codes: string[]) => codes.map((code) => ({ code, errors: [{ messageId }] }));

tester.run('exact-math', plugin.rules['exact-math'], {
  valid: [
    'Math.floor(Math.sqrt(2) * Math.PI)',
    'const { abs, imul } = Math;',
    'function f(Math) { return Math.sin(1); }',
    'type Library = typeof Math;',
  ],
  invalid: [
    ...refused('random', 'Math.random()', 'globalThis.Math.random()', 'const { random: draw } = Math;'),
    ...refused('inexact', 'Math.sin(1)', 'Math["pow"](2, 3)', 'list.map(Math.hypot)', 'Math?.notYetInvented(1)'),
    ...refused('hidden', 'const M = Math;', 'Math[name](1)', 'const { ...all } = Math;', 'f(globalThis.Math)'),
    ...refused('power', '2 ** 31', 'x **= 2'),
  ],
});

tester.run('no-host-input', plugin.rules['no-host-input'], {
  valid: ['let when: Date;', 'const performance = 1; f(performance);', 'timers.setTimeout(1)'],
  invalid: [
    ...refused('clock', 'Date.now()', 'new Date()', 'performance.now()', 'const { Date: D } = globalThis;'),
    ...refused('timer', 'setTimeout(f)', 'window.setInterval(f)', 'queueMicrotask(f)'),
    ...refused('machine', 'crypto.randomUUID()', 'process.env.LEVEL', 'new WeakRef(unit)'),
  ],
});

tester.run('no-locale', plugin.rules['no-locale'], {
  valid: ['a < b', 'name.toLowerCase()'],
  invalid: refused(
    'locale',
    'a.localeCompare(b)',
    'a["toLocaleUpperCase"]()',
    'n.toLocaleString()',
    'new Intl.Collator()',
  ),
});

tester.run('no-async', plugin.rules['no-async'], {
  valid: ['function step() {}', 'type Later = Promise<void>;', 'const rule = { then: 1 }; f(rule.then);'],
  invalid: refused(
    'suspends',
    'async function f() { await g(); }',
    'class A { *steps() {} }',
    'await g();',
    'for await (const x of xs) {}',
    'new Promise(f)',
    'load().then(f)',
    'import("./rules.js")',
  ),
});

const typed = new RuleTester({
  languageOptions: {
    parser,
    parserOptions: {
      projectService: { allowDefaultProject: ['case.ts'] },
      tsconfigRootDir: fileURLToPath(new URL('..', import.meta.url)),
    },
  },
});
const fixed = fileURLToPath(new URL('../../../packages/core/src/math/index.js', import.meta.url));
const withTypes = (code: string) => ({
  filename: 'case.ts',
  code: `${code}\nimport type { Fixed, Plain, Vec2, Wide } from ${JSON.stringify(fixed)};
    declare let a: Fixed, w: Wide, v: Vec2, n: Plain, maybe: Fixed | 0;`,
});

typed.run('no-bare-fixed', plugin.rules['no-bare-fixed'], {
  valid: ['n * 2 / n;', 'a < a;', '// @kernel\na * a;', '/** Steering. @kernel */\na / a;'].map(withTypes),
  invalid: refused(
    'bare',
    'a * a;',
    '2 / v.x;',
    'w * 2;',
    'a *= a;',
    'maybe * 2;',
    'function f<T extends Fixed>(t: T) { return t * t; }',
    '// First.\n// @kernel\na * a;',
  ).map(({ code, errors }) => ({ ...withTypes(code), errors })),
});

tester.run('no-bare-fixed without types', plugin.rules['no-bare-fixed'], {
  valid: [],
  invalid: refused('untyped', 'a * b'),
});
