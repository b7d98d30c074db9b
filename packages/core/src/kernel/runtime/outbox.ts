import type { Rejection } from '../content/command.js';
import type { VisualEvent } from '../content/event.js';

/** What a step has to tell, in the order in which it happened. */
export interface StepResult {
  readonly events: readonly VisualEvent[];
  /** With those that `submit` turned away since the step before. */
  readonly rejections: readonly Rejection[];
}

const NOTHING: StepResult = Object.freeze({ events: Object.freeze([]), rejections: Object.freeze([]) });

/** What is on its way out of the simulation. It is no part of the state. */
export class Outbox {
  events: VisualEvent[] = [];
  rejections: Rejection[] = [];

  take(): StepResult {
    const { events, rejections } = this;
    if (events.length + rejections.length === 0) return NOTHING;
    this.events = [];
    this.rejections = [];
    return { events, rejections };
  }
}
