import { lstatSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { OutputFile, readInput, writeOutput } from './files.js';

function workspace(files: Record<string, string | Uint8Array> = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'drumline-files-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const path = (name: string) => join(folder, name);
  for (const [name, data] of Object.entries(files)) writeFileSync(path(name), data);
  return { folder, path, read: (name: string) => readFileSync(path(name)), list: () => readdirSync(folder) };
}

test('a file keeps its old contents until the new ones are committed', () => {
  const { path, read, list } = workspace({ out: 'old' });
  const output = new OutputFile(path('out'));
  output.write('ne');
  output.write('w');
  expect(`${read('out')}`).toBe('old');
  output.commit();
  expect([`${read('out')}`, list()]).toEqual(['new', ['out']]);
});

test('a discarded file leaves nothing behind', () => {
  const { path, list } = workspace();
  const output = new OutputFile(path('out'));
  output.write('half');
  output.discard();
  expect(list()).toEqual([]);
});

test('writing through a link keeps the link', () => {
  const { path, read } = workspace({ real: 'old' });
  symlinkSync(path('real'), path('link'));
  writeOutput(path('link'), 'new');
  expect([`${read('real')}`, lstatSync(path('link')).isSymbolicLink()]).toEqual(['new', true]);
});

test('a file is read up to its limit and refused past it', () => {
  const { path } = workspace({ full: new Uint8Array(2 << 20).fill(7), over: new Uint8Array((2 << 20) + 1) });
  expect(Buffer.alloc(2 << 20, 7).equals(readInput(path('full'), 2))).toBe(true);
  expect(() => readInput(path('over'), 2)).toThrow(/over is larger than 2 MiB/);
});

test('a path that cannot be used is named with the cause', () => {
  const { path, folder } = workspace();
  expect(() => readInput(path('absent'), 1)).toThrow(/absent: there is no such file/);
  expect(() => readInput(folder, 1)).toThrow(/it is a folder/);
  expect(() => writeOutput(folder, '')).toThrow(/it is a folder/);
  expect(() => writeOutput(path('absent/out'), '')).toThrow(/Cannot write .*out: there is no such file or folder/);
});
