export { checkDeterminism, type DeterminismProof } from './check-determinism.js';
export type { DeterminismScenario } from './reference-run.js';
export { createTestSim, type TestSim } from './test-sim.js';
