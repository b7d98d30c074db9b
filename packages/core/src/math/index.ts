export { Angle, degrees } from './angle.js';
export { isqrt } from './exact.js';
export { Fixed, fx } from './fixed.js';
export type { Brand, Plain } from './plain.js';
export { Random } from './random.js';
export { Vec2, vec2 } from './vec2.js';
export { Wide, wide } from './wide.js';
