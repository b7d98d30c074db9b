/** The options that every command has. */
export interface OutputOptions {
  readonly json?: boolean;
}

/** Text with its control characters spelt out, so that a name from a file cannot drive the terminal. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, (control) => `\\x${control.charCodeAt(0).toString(16).padStart(2, '0')}`);
}

/** Prints a command's result: `value` under `--json`, and otherwise `lines`. */
export function printResult(options: OutputOptions, value: unknown, lines: readonly string[]): void {
  process.stdout.write(`${options.json ? JSON.stringify(value) : printable(lines.join('\n'))}\n`);
}

export function warn(message: string): void {
  console.error(printable(`warning: ${message}`));
}
