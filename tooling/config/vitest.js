// No module has state, so test files can share a process, with its loaded and optimised code. The timeout only ends a
// hang: a busy machine must not fail a test.
/** @type {import('vitest/config').ViteUserConfig} */
export default { test: { include: ['src/**/*.test.ts'], isolate: false, maxWorkers: '100%', testTimeout: 120_000 } };
