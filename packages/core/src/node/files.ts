import { randomBytes } from 'node:crypto';
import * as fs from 'node:fs';
import { dirname } from 'node:path';
import { DrumlineError } from '../errors/drumline-error.js';

const MEBIBYTE = 1024 * 1024;

const CAUSES: Readonly<Record<string, string>> = {
  ENOENT: 'there is no such file or folder',
  ENOTDIR: 'part of its path is not a folder',
  EISDIR: 'it is a folder',
  EACCES: 'permission is denied',
  ENOSPC: 'the disk is full',
};

function attempt<Result>(verb: 'read' | 'write', path: string, action: () => Result): Result {
  try {
    return action();
  } catch (cause) {
    if (cause instanceof DrumlineError) throw cause;
    const { code = '', message } = cause as NodeJS.ErrnoException;
    throw new DrumlineError(
      verb === 'read' ? 'file-unreadable' : 'file-unwritable',
      `Cannot ${verb} ${path}: ${CAUSES[code] ?? message}.`,
      `Check the path; a relative one starts from ${process.cwd()}.`,
      { cause },
    );
  }
}

/** A whole file of at most `limitMiB`. It is counted as it is read, since a pipe tells no size. */
export function readInput(path: string, limitMiB: number): Uint8Array {
  const requireWithinLimit = (size: number): void => {
    if (size <= limitMiB * MEBIBYTE) return;
    const problem = `${path} is larger than ${limitMiB} MiB, the limit for this kind of file.`;
    throw new DrumlineError('file-too-large', problem, 'Check that it is the file you meant.');
  };
  return attempt('read', path, () => {
    const file = fs.openSync(path, 'r');
    try {
      requireWithinLimit(fs.fstatSync(file).size);
      const buffer = Buffer.allocUnsafe(MEBIBYTE);
      const chunks: Buffer[] = [];
      let size = 0;
      for (let count = fs.readSync(file, buffer); count > 0; count = fs.readSync(file, buffer)) {
        requireWithinLimit((size += count));
        chunks.push(Buffer.from(buffer.subarray(0, count)));
      }
      return Buffer.concat(chunks);
    } finally {
      fs.closeSync(file);
    }
  });
}

/** A file that appears whole or not at all: it is written beside its place, and `commit` moves it there. */
export class OutputFile {
  private readonly target: string;
  private draft: string | undefined;
  private file: number | undefined;

  /** Opens at once, so that a bad path is reported before any long work. */
  constructor(readonly path: string) {
    const existing = attempt('write', path, () => fs.statSync(path, { throwIfNoEntry: false }));
    // A link is followed; a device or a pipe is written in place, since moving a file there would replace it.
    this.target = existing?.isFile() ? fs.realpathSync(path) : path;
    this.draft = existing?.isFile() === false ? undefined : `${this.target}.${randomBytes(4).toString('hex')}.tmp`;
    this.file = attempt('write', path, () => fs.openSync(this.draft ?? path, this.draft ? 'wx' : 'w', existing?.mode));
  }

  /** Appends. */
  write(data: string | Uint8Array): void {
    attempt('write', this.path, () => fs.writeFileSync(this.file!, data));
  }

  /** Moves it to its place while it is still being written, for a format that is good however it ends. */
  publish(): void {
    attempt('write', this.path, () => this.draft && fs.renameSync(this.draft, this.target));
    this.draft = undefined;
  }

  /** Puts it in its place, once it is safely on the disk. */
  commit(): void {
    attempt('write', this.path, () => {
      if (this.draft) fs.fsyncSync(this.file!);
      this.close();
      if (this.draft) fs.renameSync(this.draft, this.target);
    });
  }

  /** Leaves whatever was at the path before. After `commit` it does nothing. */
  discard(): void {
    this.close();
    if (this.draft) fs.rmSync(this.draft, { force: true });
  }

  private close(): void {
    if (this.file !== undefined) fs.closeSync(this.file);
    this.file = undefined;
  }
}

/** Writes a whole file atomically. */
export function writeOutput(path: string, data: string | Uint8Array): void {
  const output = new OutputFile(path);
  try {
    output.write(data);
    output.commit();
  } finally {
    output.discard();
  }
}

/** The same, after making any folders that its path lacks. */
export function writeWithFolders(path: string, data: string | Uint8Array): void {
  attempt('write', path, () => fs.mkdirSync(dirname(path), { recursive: true }));
  writeOutput(path, data);
}
