import { emitKeypressEvents, type Key } from 'node:readline';
import { TICKS_PER_SECOND } from '@drumline/core';
import type { Session } from '../session.js';
import { loadFrom, saveTo } from './save-slot.js';
import { drawScreen, inColour, plain } from './screen.js';

// The alternate screen, with no cursor and no wrapping; and back.
const ENTER = '\x1b[?1049h\x1b[?25l\x1b[?7l';
const LEAVE = '\x1b[?7h\x1b[?25h\x1b[?1049l';
const MOST_TICKS_A_FRAME = 30;

export interface PlayOptions {
  readonly seed: number;
  readonly speed: number;
  readonly save: string;
}

/** Plays in real time until the player quits. */
export function play(session: Session, { seed, speed, save }: PlayOptions): void {
  const { stdin, stdout } = process;
  const paint = stdout.hasColors() ? inColour : plain;
  const tickMs = 1000 / TICKS_PER_SECOND / speed;
  let steppedTo = performance.now();
  let shown = '';

  function frame(): void {
    const now = performance.now();
    steppedTo = Math.max(steppedTo, now - MOST_TICKS_A_FRAME * tickMs);
    for (; steppedTo + tickMs <= now; steppedTo += tickMs) session.step();
    const screen = drawScreen(session, paint).slice(0, stdout.rows || undefined);
    const text = `\x1b[H${screen.join('\x1b[K\n')}\x1b[J`;
    if (text !== shown) stdout.write((shown = text));
  }

  function press(_text: string, { name = '', ctrl }: Key): void {
    if (name === 'q' || (ctrl && (name === 'c' || name === 'd'))) process.exit();
    else if (/^[1-9]$/.test(name)) session.pick(Number(name) - 1);
    else if (['b', 'escape', 'backspace'].includes(name)) session.back();
    else if (name === 's') session.log.push(saveTo(session, save));
    else if (name === 'l') session.log.push(loadFrom(session, save));
    else if (name === 'n') session.restart(++seed);
  }

  process.on('exit', () => stdout.write(LEAVE));
  process.on('SIGTERM', () => process.exit(143));
  stdout.on('resize', () => (shown = '')).write(ENTER);
  emitKeypressEvents(stdin);
  stdin.setRawMode(true).on('keypress', press);
  setInterval(frame, 1000 / TICKS_PER_SECOND);
}
