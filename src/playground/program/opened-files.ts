// What becomes of the files that a reader drops or chooses.
import { isSource } from '../../cuda/file-names.ts';
import { wholeText } from '../../formats/text/bytes.ts';
import { languageOf } from '../../launch/language.ts';
import { BadInput, causeOf, mebibytes, quote } from '../../runtime/faults.ts';
import type { ProgramFile, Work } from '../work.ts';
import {
  definesMain,
  filesOf,
  isCodeName,
  isProgram,
  objectionToName,
  withFiles,
} from './files.ts';
import { heldFiles } from './input.ts';
import { FILE_LIMITS } from './limits.ts';

export interface OpenedFile {
  /** With "/" between folders. */
  path: string;
  contents: Blob;
}

/** Only what gives the same bytes again, since the program reads those. */
function exactText(bytes: Uint8Array): string | undefined {
  if (bytes.includes(0)) return undefined;
  try {
    return new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    return undefined;
  }
}

async function readCode({ path, contents }: OpenedFile): Promise<ProgramFile> {
  try {
    if (contents.size > FILE_LIMITS.codeCharacters)
      throw new BadInput(`It is larger than ${mebibytes(FILE_LIMITS.codeCharacters)}.`);
    return { name: path, text: (await wholeText(contents)).replace(/\r\n?/g, '\n') };
  } catch (error) {
    throw new BadInput(`${quote(path)} cannot be read. ${causeOf(error)}`);
  }
}

const storedLength = ({ text, base64 }: ProgramFile): number => (text ?? base64 ?? '').length;

/** `room` is what a draft still has, in characters. */
async function readData({ path: name, contents }: OpenedFile, room: number): Promise<ProgramFile> {
  const bytes = new Uint8Array(await contents.arrayBuffer());
  if (bytes.length <= room) {
    const text = exactText(bytes);
    if (text !== undefined) return { name, text };
    const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
    if (base64.length <= room) return { name, base64 };
  }
  const heldAs = `${Date.now()}-${Math.random().toString(36).slice(2)}`;
  heldFiles.set(heldAs, bytes);
  return { name, heldAs };
}

const isKernelOrCode = ({ path }: OpenedFile): boolean => isCodeName(path) || /\.wgsl$/.test(path);

function requireWithinLimits(opened: readonly OpenedFile[], others: number): void {
  if (opened.length === 0) throw new BadInput('There are no files in it.');
  if (opened.length + others > FILE_LIMITS.files)
    throw new BadInput(`A program may have ${FILE_LIMITS.files} files.`);
  if (opened.reduce((sum, { contents }) => sum + contents.size, 0) > FILE_LIMITS.bytes)
    throw new BadInput(`Together they are larger than ${mebibytes(FILE_LIMITS.bytes)}.`);
  if (opened.length === 1 && opened[0].contents.size === 0)
    throw new BadInput(`${quote(opened[0].path)} is empty.`);
  if (opened.length === 1 && /\.(zip|tar|tgz|tar\.gz|7z|rar)$/.test(opened[0].path))
    throw new BadInput('This is an archive. Unpack it, and drop its folder here.');
  for (const { path } of opened) {
    const objection = objectionToName(path, []);
    if (objection) throw new BadInput(`${quote(path)} cannot be a file’s name. ${objection}`);
  }
}

/** The new ones take the places of those that have their names. */
function merged(old: readonly ProgramFile[], added: readonly ProgramFile[]): ProgramFile[] {
  return [...new Map([...old, ...added].map((file) => [file.name, file])).values()];
}

const depthOf = ({ path }: OpenedFile): number => path.split('/').length;

/** Notepad, and many a course's site, add ".txt" to a source's name. */
function withoutTxt(file: OpenedFile): OpenedFile {
  const bare = file.path.replace(/\.txt$/, '');
  return isCodeName(bare) ? { ...file, path: bare } : file;
}

/**
 * Files with a `main` are a program of their own, unless the open one has that file. Any others join the
 * open program. Where there is none, one file may be a lone kernel. Throws a BadInput.
 */
export async function workWith(work: Work, given: readonly OpenedFile[]): Promise<Work> {
  const opened = given
    .map(withoutTxt)
    .sort((a, b) => depthOf(a) - depthOf(b) || (a.path < b.path ? -1 : 1));
  const own = isProgram(work) ? filesOf(work) : [];
  requireWithinLimits(opened, 0);
  const code = await Promise.all(opened.filter(isKernelOrCode).map(readCode));
  const main = code.find(definesMain);
  const isKernel = opened.length === 1 && code.length === 1 && !main;
  if (isKernel && code[0].name.endsWith('.wgsl'))
    return { kernel: code[0].text ?? '', launch: '', language: 'wgsl' };
  if (own.length === 0 && !main) {
    const { name = '', text = '' } = code.at(0) ?? {};
    if (isKernel && (isSource(name) || languageOf(text) === 'cuda'))
      return { kernel: text, launch: '', language: 'cuda' };
    throw new BadInput('Headers and data go with a program. Add a .cu file that has a main.');
  }

  const isNew = main && !own.some(({ name }) => name === main.name);
  let files = merged(isNew ? [main] : own, code);
  requireWithinLimits(opened, files.length - code.length);
  const used = (): number => files.reduce((sum, file) => sum + storedLength(file), 0);
  if (used() > FILE_LIMITS.codeCharacters)
    throw new BadInput(`Their code is larger than ${mebibytes(FILE_LIMITS.codeCharacters)}.`);
  const data = opened.filter((each) => !isKernelOrCode(each));
  for (const each of data.sort((a, b) => a.contents.size - b.contents.size))
    files = merged(files, [await readData(each, FILE_LIMITS.storedCharacters - used())]);
  const base: Work = isNew ? { kernel: '', launch: '', language: 'cuda' } : work;
  return { ...base, ...withFiles(files) };
}
