import { defineObserver } from '../../kernel/content/observer.js';
import type { Definition } from '../../kernel/content/registry.js';
import { tagIsWithin } from '../../kernel/content/tag.js';
import { type Entity, NO_ENTITY } from '../../state/entity.js';
import { t } from '../../state/field-types.js';
import { type Action, defineLatent } from './latent.js';
import { Watched } from './state.js';
import { watchersOf } from './waits.js';

export const delay = defineLatent({
  id: 'core.Delay',
  outcomes: ['elapsed'],
  begin: (wait, ticks: number) => wait.setAlarm(ticks),
  alarm: (wait) => wait.report('elapsed'),
});

export const interval = defineLatent({
  id: 'core.Interval',
  outcomes: [],
  notices: ['elapsed'],
  begin: (wait, ticks: number) => wait.setAlarm(ticks, true),
  alarm: (wait) => wait.report('elapsed'),
});

const tagChange = defineLatent({
  id: 'core.TagChange',
  outcomes: ['done', 'lost'],
  state: { tag: t.tag(), held: t.flag() },
  begin(wait, { tag, held, holder = wait.entity }: { tag: string; held: boolean; holder?: Entity }) {
    const { context } = wait;
    if (!context.isAlive(holder)) return wait.report('lost');
    if (context.tags.has(holder, tag) === held) return wait.report('done');
    wait.update({ tag, held });
    wait.watch(holder);
  },
});

const deaths = defineLatent({
  id: 'core.Deaths',
  outcomes: ['died'],
  state: { left: t.list(t.entity()) },
  begin(wait, entities: readonly Entity[]) {
    const left = entities.filter((entity) => wait.context.isAlive(entity));
    if (left.length === 0) return wait.report('died');
    wait.update({ left });
    wait.watch(left[0]);
  },
});

/** Is `done` once an entity, by default the one that waits, has a tag or one under it; `lost` if it dies first. */
export function tagHeld(tag: string, holder?: Entity): Action<'done' | 'lost'> {
  return tagChange({ tag, held: true, holder });
}

/** Is `done` once an entity has neither the tag nor any under it; `lost` if it dies first. */
export function tagGone(tag: string, holder?: Entity): Action<'done' | 'lost'> {
  return tagChange({ tag, held: false, holder });
}

/** Finishes once the entity is dead, or all of them are. */
export function deathOf(entities: Entity | readonly Entity[]): Action<'died'> {
  return deaths(typeof entities === 'number' ? [entities] : entities);
}

const watching = defineObserver({
  id: 'core.steps.watching',
  component: Watched,
  tagChanged(context, holder, changed) {
    for (const wait of watchersOf(context, holder, tagChange)) {
      const { tag, held } = wait.state;
      if (tag && tagIsWithin(changed, tag) && context.tags.has(holder, tag) === held) wait.report('done');
    }
  },
  destroyed(context, dead) {
    for (const wait of watchersOf(context, dead, tagChange)) wait.report('lost');
    for (const wait of watchersOf(context, dead, deaths)) {
      const next = wait.isOpen ? wait.state.left.find((entity) => context.isAlive(entity)) : NO_ENTITY;
      if (next === undefined) wait.report('died');
      else wait.watch(next);
    }
  },
});

export const actions: readonly Definition[] = [delay, interval, tagChange, deaths, watching];
