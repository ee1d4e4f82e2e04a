// What a program may read from the user's disk, and what becomes of the files that it writes.
import { lstatSync, mkdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { BadInput, mebibytes, TooLarge } from '../runtime/faults.ts';
import { checkWritable, fileError, writeWhole } from './files.ts';

export const MOST_FILE_BYTES = 2 ** 29;

/** As a program knows it: from the working folder, with "/" between folders. */
export const programPath = (path: string): string =>
  relative('.', path).split(sep).join('/') || '.';

/** Hidden files hold keys and settings, so they count as outside. So does "..", by its dot. */
function liesIn(folder: string, path: string): boolean {
  const inside = relative(folder, path);
  return !isAbsolute(inside) && !inside.split(sep).some((part) => part.startsWith('.'));
}

export function readGiven(path: string): Uint8Array {
  try {
    if (statSync(path).size <= MOST_FILE_BYTES) return readFileSync(path);
  } catch (error) {
    throw fileError(path, error);
  }
  throw new TooLarge(`${path}: it is larger than ${mebibytes(MOST_FILE_BYTES)}.`);
}

function realFolder(path: string): string {
  try {
    if (statSync(path).isDirectory()) return realpathSync(path);
  } catch (error) {
    throw fileError(path, error);
  }
  throw fileError(path, { code: 'EEXIST' });
}

/** Behind all links. Nothing, if it is no plain file. */
function realFile(path: string): string | undefined {
  try {
    return statSync(path).isFile() ? realpathSync(path) : undefined;
  } catch {
    return undefined;
  }
}

/** Reads files as a program asks for them, from some folders and those within them. */
export class Folders {
  /** By the paths that were asked for. */
  readonly read = new Map<string, Uint8Array>();
  /** Those that exist, but outside. */
  readonly refused = new Set<string>();
  readonly #folders: string[];

  constructor(folders: readonly string[]) {
    this.#folders = folders.map(realFolder);
  }

  find(path: string): Uint8Array | undefined {
    if (this.read.has(path)) return this.read.get(path);
    const real = realFile(path);
    if (real === undefined) return undefined;
    if (this.#folders.some((folder) => liesIn(folder, real))) this.read.set(path, readGiven(real));
    else this.refused.add(path);
    return this.read.get(path);
  }
}

/** Source code is never replaced, whether or not this program used it. */
const CODE = /\.(cu|cuh|c|cc|cpp|cxx|h|hh|hpp|hip|inl|inc)$/i;

/** Throws BadInput, with the reason, if it may not be written. Returns whether that changed anything. */
export async function saveWritten(
  path: string,
  bytes: Uint8Array,
  { sources, mayOverwrite }: { sources: readonly string[]; mayOverwrite: boolean },
): Promise<boolean> {
  const refusal = (why: string): BadInput => new BadInput(`${path} was not written: ${why}`);
  if (!liesIn(resolve(), resolve(path)) || programPath(path) === '.')
    throw refusal('it is hidden, or outside the working folder.');
  try {
    let above = '.';
    for (const part of programPath(path).split('/')) {
      above = join(above, part);
      if (lstatSync(above, { throwIfNoEntry: false })?.isSymbolicLink())
        throw refusal(`${above} is a link.`);
    }
    const old = statSync(path, { throwIfNoEntry: false });
    if (old && !old.isFile()) throw refusal('it is no plain file.');
    if (old?.size === bytes.length && readFileSync(path).equals(bytes)) return false;
    if (old && CODE.test(path)) throw refusal('it is source code.');
    if (old && !mayOverwrite) throw refusal('it exists. With --overwrite it would be replaced.');
    mkdirSync(dirname(path), { recursive: true });
  } catch (error) {
    throw error instanceof BadInput ? error : fileError(path, error);
  }
  checkWritable(path, sources);
  await writeWhole(path, bytes);
  return true;
}
