import { quote, suggest } from '../../errors/suggest.js';
import { misfitError } from '../../state/codec.js';
import { isRecord } from '../../state/json.js';
import {
  type Command,
  CommandGuards,
  type CommandHandler,
  Commands,
  type Refusal,
  type Rejection,
} from '../content/command.js';
import { Limits, Seat } from '../kernel-state.js';
import type { View } from '../view.js';
import type { Outbox } from './outbox.js';
import type { Payloads } from './payloads.js';
import type { Store } from '../../state/store.js';

export interface PendingCommand extends Command {
  readonly tick: number;
  readonly player: number;
}

/** A command that may be applied now. */
export interface AdmittedCommand {
  readonly handler: CommandHandler;
  readonly payload: never;
}

/** Commands in their total order: by tick, then by player, then as that player sent them. */
export class CommandQueue {
  private readonly checked: WeakSet<PendingCommand> = new WeakSet();

  constructor(
    private readonly store: Store,
    private readonly view: View,
    private readonly payloads: Payloads,
    private readonly outbox: Outbox,
  ) {}

  private get pending(): PendingCommand[] {
    return this.store.inbox as unknown as PendingCommand[];
  }

  /** `earliest` is the first tick whose commands have not been applied. */
  submit(player: number, command: Command, tick: number, earliest: number): Rejection | undefined {
    const refusal = this.malformed(player, command) ?? this.unwelcome(player, tick, earliest);
    if (refusal) return this.reject(player, command, refusal);
    const { pending } = this;
    const { type } = command;
    const payload = this.payloads.of(this.view.game.get(Commands, type)).complete(command.payload ?? {}) as object;
    const follows = (other: PendingCommand): boolean => (other.tick - tick || other.player - player) > 0;
    let at = pending.length;
    while (at > 0 && follows(pending[at - 1])) at--;
    const queued = { tick, player, type, payload };
    pending.splice(at, 0, queued);
    this.checked.add(queued);
    return undefined;
  }

  takeDue(): PendingCommand[] {
    const { pending } = this;
    const later = pending.findIndex(({ tick }) => tick > this.view.tick);
    return pending.splice(0, later < 0 ? pending.length : later);
  }

  /** One that came with a restore has its form checked again, since it may be from another build. */
  admit(command: PendingCommand): AdmittedCommand | undefined {
    const { player } = command;
    const checked = this.checked.delete(command);
    let refusal = checked ? undefined : this.malformed(player, command);
    if (!refusal) {
      const handler = this.view.game.get(Commands, command.type);
      const payload = (checked ? command.payload : this.payloads.of(handler).complete(command.payload ?? {})) as never;
      refusal =
        this.unauthorised(handler, player) ?? this.guarded(command) ?? handler.check?.(this.view, payload, player);
      if (!refusal) return { handler, payload };
    }
    this.reject(player, command, refusal);
    return undefined;
  }

  private malformed(player: number, command: unknown): Refusal | undefined {
    const { game, playerCount } = this.view;
    if (!Number.isInteger(player) || player < 0 || player > playerCount) {
      return { reason: 'unknown-player', message: `There is no player ${quote(player)}; there are ${playerCount}.` };
    }
    if (!isRecord(command) || typeof command.type !== 'string') {
      return { reason: 'malformed', message: 'A command is an object with a type and a payload.' };
    }
    const handler = game.find(Commands, command.type);
    if (!handler) {
      const known = game.entries(Commands).map(({ id }) => id);
      return { reason: 'unknown-command', message: `There is no such command. ${suggest(command.type, known)}` };
    }
    const found = this.payloads.of(handler).check(command.payload ?? {});
    return found && { reason: 'malformed', message: misfitError('payload', found).message };
  }

  private unwelcome(player: number, tick: number, earliest: number): Refusal | undefined {
    if (!Number.isSafeInteger(tick) || tick < earliest) {
      return { reason: 'too-late', message: `It is for tick ${quote(tick)}, and the earliest is ${earliest}.` };
    }
    const { pending } = this;
    const limit = this.view.settings(Limits).maxPendingCommands;
    if (pending.length < limit || pending.filter((other) => other.player === player).length < limit) return undefined;
    return { reason: 'too-many-commands', message: `The setting core.limits.maxPendingCommands is ${limit}.` };
  }

  private unauthorised({ from = 'player' }: CommandHandler, player: number): Refusal | undefined {
    const refuse = (message: string): Refusal => ({ reason: 'unauthorised', message });
    if (player === 0) return from === 'player' ? refuse('Only a player may send it, and 0 is the host.') : undefined;
    if (from === 'host') return refuse('Only the host, as player 0, may send it.');
    return this.view.record(player, Seat).kind === 'spectator' ? refuse('A spectator cannot act.') : undefined;
  }

  private guarded({ type, player }: PendingCommand): Refusal | undefined {
    for (const guard of this.view.game.entries(CommandGuards)) {
      const refusal = guard.check(this.view, type, player);
      if (refusal) return refusal;
    }
    return undefined;
  }

  private reject(player: number, command: unknown, refusal: Refusal): Rejection {
    const type = isRecord(command) && typeof command.type === 'string' ? command.type : '';
    const rejection = { ...refusal, tick: this.view.tick, player, type };
    this.outbox.rejections.push(rejection);
    return rejection;
  }
}
