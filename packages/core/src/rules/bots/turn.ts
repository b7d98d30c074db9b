import { DrumlineError } from '../../errors/drumline-error.js';
import { quote } from '../../errors/suggest.js';
import type { Command, Rejection } from '../../kernel/content/command.js';
import type { Game } from '../../kernel/content/game.js';
import type { Component, PlayerRecord } from '../../kernel/content/schema.js';
import type { Context } from '../../kernel/context.js';
import type { TickContext } from '../../kernel/runtime/tick-context.js';
import type { Query, View } from '../../kernel/view.js';
import type { Random } from '../../math/random.js';
import type { Entity } from '../../state/entity.js';
import type { Fields } from '../../state/field-types.js';
import type { Facade, ReadonlyFacade } from '../../state/inferred-types.js';
import type { Bot, BotTurn } from './bot.js';
import { Perceptions, type Sense } from './perception.js';

/** Whether a player's bot may know of an entity. */
export function perceives(view: View, player: number, entity: Entity): boolean {
  if (!view.isAlive(entity)) return false;
  if (view.ownerOf(entity) === player) return true;
  return view.game.entries(Perceptions).every((perception) => perception.sees(view, player, entity));
}

/** Thrown through `think`, to end a turn that has gone too far over its budget. */
const CUT_SHORT = Object.freeze(new Error("A bot's turn is over."));

export class Turn implements BotTurn {
  readonly game: Game;
  readonly tick: number;
  readonly memory: Facade<Fields>;
  readonly random: Random;
  readonly #context: Context;
  readonly #bot: Bot;
  #workLeft: number;
  #isCut: boolean = false;

  constructor(
    context: Context,
    bot: Bot,
    readonly player: number,
    work: number,
  ) {
    this.game = context.game;
    this.tick = context.tick;
    this.memory = context.record(player, bot.memory);
    this.random = context.random(bot.stream);
    this.#context = context;
    this.#bot = bot;
    this.#workLeft = work;
  }

  /** Returns false if it had to be cut short. */
  static take(turn: Turn): boolean {
    try {
      turn.#bot.think(turn);
    } catch (error) {
      if (error !== CUT_SHORT) throw error;
    }
    return !turn.#isCut;
  }

  get workLeft(): number {
    return this.#workLeft;
  }

  spend(work: number): void {
    if (!Number.isSafeInteger(work) || work < 0) {
      throw new DrumlineError('work-invalid', `A bot spent ${quote(work)} of work.`, 'Give a whole number, 0 or more.');
    }
    this.#isCut = this.#workLeft <= -this.#bot.budget;
    if (this.#isCut) throw CUT_SHORT;
    this.#workLeft = Math.max(this.#workLeft - work, -Number.MAX_SAFE_INTEGER);
  }

  submit(command: Command): Rejection | undefined {
    this.spend(1);
    return this.#context.submit(this.player, command);
  }

  own(query: Query | Component): Entity[] {
    const view = this.#look();
    return this.#counted([...view.query(query)].filter((entity) => view.ownerOf(entity) === this.player));
  }

  // Only what is seen is charged for, or the work left would tell how much is hidden.
  others(query: Query | Component): Entity[] {
    const { player } = this;
    const view = this.#look();
    const isSeen = (entity: Entity): boolean => view.ownerOf(entity) !== player && perceives(view, player, entity);
    return this.#counted([...view.query(query)].filter(isSeen));
  }

  sees(entity: Entity): boolean {
    return this.#lookAt(entity) !== undefined;
  }

  ownerOf(entity: Entity): number {
    return this.#lookAt(entity)?.ownerOf(entity) ?? 0;
  }

  templateOf(entity: Entity): string | null {
    return this.#lookAt(entity)?.templateOf(entity) ?? null;
  }

  hasTag(entity: Entity, tag: string): boolean {
    return this.#lookAt(entity)?.tags.has(entity, tag) ?? false;
  }

  find<Members extends Fields>(entity: Entity, component: Component<Members>): ReadonlyFacade<Members> | undefined {
    return this.#lookAt(entity)?.find(entity, component);
  }

  record<Members extends Fields>(record: PlayerRecord<Members>): ReadonlyFacade<Members> {
    return this.#look().record(this.player, record);
  }

  ask<Args extends readonly unknown[], Answer>(sense: Sense<Args, Answer>, ...args: Args): Answer {
    const answer = sense.read(this.#look(sense.cost), this.player, ...args);
    return Array.isArray(answer) ? this.#counted(answer) : answer;
  }

  // The simulation's own view, and not the context, so that no facade from it can write.
  #look(work: number = 1): View {
    this.spend(work);
    return (this.#context as TickContext).world.view;
  }

  #lookAt(entity: Entity): View | undefined {
    const view = this.#look();
    return perceives(view, this.player, entity) ? view : undefined;
  }

  // The work is done by now, so this never cuts the turn.
  #counted<List extends readonly unknown[]>(list: List): List {
    this.#workLeft = Math.max(this.#workLeft - list.length, -Number.MAX_SAFE_INTEGER);
    return list;
  }
}
