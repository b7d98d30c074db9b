export { DrumlineError } from './errors/drumline-error.js';
