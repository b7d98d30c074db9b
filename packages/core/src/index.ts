export { DrumlineError } from './errors/drumline-error.js';
export { quote, suggest } from './errors/suggest.js';
export * from './kernel/index.js';
export * from './math/index.js';
export * from './state/index.js';
