// The user's files, with errors that name the path and the cause.
import {
  accessSync,
  constants,
  existsSync,
  openAsBlob,
  realpathSync,
  rmSync,
  statSync,
} from 'node:fs';
import { readFile, rename, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { BadInput, causeOf } from '../runtime/faults.ts';

const CAUSES: Record<string, string | undefined> = {
  ENOENT: 'there is no such file or folder.',
  EACCES: 'permission is denied.',
  EISDIR: 'it is a folder.',
  ENOTDIR: 'part of the path is not a folder.',
  ENOSPC: 'the disk is full.',
  EFBIG: 'it would be larger than a file may be here.',
  EEXIST: 'it is a file, not a folder.',
};

export function fileError(path: string, error: unknown): BadInput {
  const cause = CAUSES[(error as NodeJS.ErrnoException).code ?? ''] ?? causeOf(error);
  return new BadInput(`${path}: ${cause}`);
}

export async function readWith<T>(path: string, read: (file: Blob) => Promise<T>): Promise<T> {
  let file: Blob;
  try {
    accessSync(path, constants.R_OK);
    // A pipe has no size and cannot be read twice, so it is taken into memory.
    file = statSync(path).isFile() ? await openAsBlob(path) : new Blob([await readFile(path)]);
  } catch (error) {
    throw fileError(path, error);
  }
  try {
    return await read(file);
  } catch (error) {
    if (error instanceof BadInput) error.message = `${path}: ${error.message}`;
    throw error;
  }
}

/** A pipe or a device, such as /dev/stdout, is written to and never replaced. */
function isStream(path: string): boolean {
  return (
    path.startsWith('/dev/std') || statSync(path, { throwIfNoEntry: false })?.isFile() === false
  );
}

function behindLinks(path: string): string {
  return existsSync(path) ? realpathSync(path) : path;
}

/** Fails now, rather than after a long run, and never lets a result replace an input. */
export function checkWritable(path: string, inputs: readonly (string | undefined)[]): void {
  try {
    if (existsSync(path)) accessSync(path, constants.W_OK);
    if (!isStream(path)) accessSync(dirname(behindLinks(path)), constants.W_OK);
  } catch (error) {
    throw fileError(path, error);
  }
  const target = statSync(path, { throwIfNoEntry: false });
  if (target?.isDirectory()) throw fileError(path, { code: 'EISDIR' });
  const isTarget = (input: string | undefined): boolean => {
    const source = input ? statSync(input, { throwIfNoEntry: false }) : undefined;
    return Boolean(target?.isFile() && source?.ino === target.ino && source.dev === target.dev);
  };
  if (inputs.some(isTarget)) throw new BadInput(`${path}: the output would overwrite an input.`);
}

type Text = string | Iterable<string> | Uint8Array;

async function replace(path: string, text: Text): Promise<void> {
  const partial = `${path}.${process.pid}.partial`;
  const interrupted = (signal: NodeJS.Signals): void => {
    rmSync(partial, { force: true });
    process.kill(process.pid, signal);
  };
  process.once('SIGINT', interrupted).once('SIGTERM', interrupted);
  try {
    await writeFile(partial, text, { mode: statSync(path, { throwIfNoEntry: false })?.mode });
    await rename(partial, path);
  } finally {
    rmSync(partial, { force: true });
    process.off('SIGINT', interrupted).off('SIGTERM', interrupted);
  }
}

/** The file ends up whole, or stays as it was: after a full disk, and after Ctrl-C. */
export async function writeWhole(path: string, text: Text): Promise<void> {
  try {
    await (isStream(path)
      ? writeFile(path, text, { flag: 'a' })
      : replace(behindLinks(path), text));
  } catch (error) {
    throw fileError(path, error);
  }
}

/** One number a line, each with the fewest digits that read back to the same value. */
export function* linesOf(numbers: Float64Array): Generator<string> {
  for (let i = 0; i < numbers.length; i += 4096)
    yield `${numbers.subarray(i, i + 4096).join('\n')}\n`;
}
