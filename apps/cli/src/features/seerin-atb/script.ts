import { DrumlineError, quote, suggest } from '@drumline/core';

export type Step =
  | { readonly op: 'add' | 'finish' | 'freeze' | 'thaw' | 'destroy' | 'clearTurn'; readonly id: number }
  | { readonly op: 'beat'; readonly times: number }
  | { readonly op: 'canCharge'; readonly id: number; readonly value: boolean }
  | { readonly op: 'rate'; readonly id: number; readonly percent: number }
  | { readonly op: 'schedule'; label: string; delay: number; owner?: number; effect?: number };

export const SCRIPT_LIMIT_MIB = 16;
const MOST_BEATS = 1_000_000;
const MOST_IDS = 10_000;
/** Each callback that is scheduled or run may move all the others in their list. */
const MOST_CALLBACKS = 20_000;
/** Each step reports every combatant's charge, and each beat may visit every combatant. */
const MOST_REPORTED = 5_000_000;
const MOST_VISITS = 1_000_000_000;

interface Argument {
  readonly fits: (value: unknown) => boolean;
  readonly remedy: string;
}

const whole = (min: number, max: number): Argument => ({
  fits: (value) => Number.isInteger(value) && (value as number) >= min && (value as number) <= max,
  remedy: `Give a whole number from ${min} to ${max}.`,
});
const optional = ({ fits, remedy }: Argument): Argument => ({ fits: (value) => value == null || fits(value), remedy });
const id = whole(1, Number.MAX_SAFE_INTEGER);

const OPS: Readonly<Record<Step['op'], Readonly<Record<string, Argument>>>> = {
  add: { id },
  beat: { times: whole(0, MOST_BEATS) },
  finish: { id },
  freeze: { id },
  thaw: { id },
  canCharge: { id, value: { fits: (value) => typeof value === 'boolean', remedy: 'Give true or false.' } },
  rate: { id, percent: { fits: Number.isInteger, remedy: 'Give a whole number; it is limited to 1 to 300.' } },
  destroy: { id },
  schedule: {
    label: { fits: (value) => typeof value === 'string', remedy: 'Give some text.' },
    delay: whole(0, MOST_BEATS),
    owner: optional(id),
    effect: optional(whole(1, 0x7fffffff)),
  },
  clearTurn: { id },
};
const IGNORED = ['op', 'note', 'events', 'active', 'ready', 'charge'];

function invalid(place: string, problem: string, remedy: string): DrumlineError {
  return new DrumlineError('atb-script-invalid', `${place} ${problem}.`, remedy);
}

function parse(bytes: Uint8Array, file: string): unknown {
  const isWide = (zero: number): boolean => bytes[zero] === 0 || (bytes[zero] === 0xfe && bytes[1 - zero] === 0xff);
  const text = new TextDecoder(isWide(1) ? 'utf-16le' : isWide(0) ? 'utf-16be' : 'utf-8').decode(bytes);
  try {
    return JSON.parse(text);
  } catch (error) {
    const message = (error as Error).message.replace(/\s+/g, ' ');
    const position = /position (\d+)/.exec(message)?.[1];
    const place = position ? `${file}:${text.slice(0, Number(position)).split('\n').length}` : file;
    throw invalid(place, `is not valid JSON: ${message}`, 'Write { "steps": [{ "op": "add", "id": 1 }, ...] }.');
  }
}

function readStep(data: unknown, place: string): Step {
  if (typeof data !== 'object' || data === null)
    throw invalid(place, `is ${quote(data)}`, 'Give an object with an "op".');
  const step = data as Readonly<Record<string, unknown>>;
  if (typeof step.op !== 'string' || !Object.hasOwn(OPS, step.op)) {
    throw invalid(`${place}.op`, `is ${quote(step.op)}`, suggest(String(step.op), Object.keys(OPS)));
  }
  const expected = OPS[step.op as Step['op']];
  const unknown = Object.keys(step).find((key) => !Object.hasOwn(expected, key) && !IGNORED.includes(key));
  if (unknown !== undefined)
    throw invalid(place, `has the key ${quote(unknown)}`, suggest(unknown, Object.keys(expected)));
  for (const [name, { fits, remedy }] of Object.entries(expected)) {
    if (!fits(step[name]))
      throw invalid(`${place}.${name}`, `is ${name in step ? quote(step[name]) : 'missing'}`, remedy);
  }
  if (step.owner && step.effect) throw invalid(place, 'has both an owner and an effect', 'Give at most one of them.');
  return step as Step;
}

function requireModest(steps: readonly Step[], file: string): void {
  const ids = new Set(steps.flatMap((step) => ('id' in step ? step.id : ('owner' in step && step.owner) || []))).size;
  const beats = steps.reduce((sum, step) => sum + (step.op === 'beat' ? step.times : 0), 0);
  const sizes = [
    ['ids', ids, MOST_IDS],
    ['callbacks', steps.filter(({ op }) => op === 'schedule').length, MOST_CALLBACKS],
    ['steps times ids', steps.length * ids, MOST_REPORTED],
    ['beats', beats, MOST_BEATS * 10],
    ['beats times ids', beats * ids, MOST_VISITS],
  ] as const;
  for (const [what, size, limit] of sizes) {
    if (size > limit) throw invalid(file, `has ${size} ${what}`, `Split it: the limit is ${limit}.`);
  }
}

/** The steps of a script, saved as UTF-8 or UTF-16. Recorded results in it are ignored. */
export function readScript(bytes: Uint8Array, file: string): Step[] {
  const { steps } = (parse(bytes, file) ?? {}) as { steps?: unknown };
  if (!Array.isArray(steps)) throw invalid(file, 'has no list of steps', 'Write { "steps": [...] }.');
  const read = steps.map((step, index) => readStep(step, `${file}: steps[${index}]`));
  requireModest(read, file);
  return read;
}
