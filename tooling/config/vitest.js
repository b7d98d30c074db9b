/** @type {import('vitest/config').ViteUserConfig} */
export default { test: { include: ['src/**/*.test.ts'], testTimeout: 60_000 } };
