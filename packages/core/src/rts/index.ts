export { checkFootprint, type FootprintRules, freeFootprint } from './free-footprint.js';
export { inRange, type Range, reachable } from './gates.js';
export { move, stop } from './move.js';
export { type MoveReport, MoveReported, moveTo, type MoveToOptions } from './move-to.js';
export { orders } from './orders.js';
export { type MovePreview, type MoveRequest, previewMove } from './preview-move.js';
export { rts } from './plugin.js';
export { entitiesInRegion, regionEntered, RegionEntry, type RegionWatch } from './region-entered.js';
