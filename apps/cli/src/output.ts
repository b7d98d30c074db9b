/** The options that every command has. */
export interface OutputOptions {
  readonly json?: boolean;
}

/** The one way to stdout, once `reserveStdout` has been called. */
export const writeStdout: (text: string) => void = process.stdout.write.bind(process.stdout);

/** Sends all else to stderr, so that nothing that a game prints, on any thread, gets in among the results. */
export function reserveStdout(): void {
  process.stdout.write = process.stderr.write.bind(process.stderr);
}

/** Text with its control characters spelt out, so that a name from a file cannot drive the terminal. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, (control) => `\\x${control.charCodeAt(0).toString(16).padStart(2, '0')}`);
}

/** Prints a command's result: `value` under `--json`, and otherwise `lines`. */
export function printResult(options: OutputOptions, value: unknown, lines: readonly string[]): void {
  writeStdout(`${options.json ? JSON.stringify(value) : printable(lines.join('\n'))}\n`);
}

export function warn(message: string): void {
  console.error(printable(`warning: ${message}`));
}
