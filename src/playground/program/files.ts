// A whole program as the playground stores it: which work is one, and its files.
import { isHeader, isSource } from '../../cuda/file-names.ts';
import { hasMain } from '../../cuda/has-main.ts';
import { quote } from '../../runtime/faults.ts';
import type { ProgramFile, Work } from '../work.ts';

const FIRST_NAME = 'main.cu';
const LONGEST_NAME = 200;

export const isCodeName = (name: string): boolean => isSource(name) || isHeader(name);

export function definesMain({ name, text = '' }: ProgramFile): boolean {
  return isSource(name) && hasMain(text);
}

/** Work that does not say keeps the launch form if it has a launch of its own. */
export function isProgram(work: Work): boolean {
  if (work.language !== 'cuda') return false;
  const hasLaunch = work.launch.trim() !== '' || Boolean(work.entry ?? work.exercise);
  return work.isProgram ?? (!hasLaunch && hasMain(work.kernel));
}

/** What `isProgram` becomes when the first file gets that text. A `main` that is half typed still counts. */
export function isProgramAfter(work: Work, text: string): boolean | undefined {
  if (isProgram(work))
    return Boolean(work.files?.length) || hasMain(text) || /\bint\s+main\b/.test(text) || undefined;
  if (!hasMain(text)) return undefined;
  return hasMain(work.kernel) && work.language === 'cuda' ? work.isProgram : true;
}

/** The first is the work's `kernel`. */
export function filesOf({ name = FIRST_NAME, kernel, files = [] }: Work): ProgramFile[] {
  return [{ name, text: kernel }, ...files];
}

/** The fields of a work that has these files. */
export function withFiles([first, ...others]: readonly ProgramFile[]): Partial<Work> {
  return {
    isProgram: true,
    name: first.name,
    kernel: first.text ?? '',
    files: others.length > 0 ? others : undefined,
  };
}

/** Why a file cannot have that name, if it cannot. */
export function objectionToName(name: string, others: readonly ProgramFile[]): string | undefined {
  if (name === '') return 'Type a name, such as kernels.cuh or input.txt.';
  if (name.length > LONGEST_NAME) return `A name may have ${LONGEST_NAME} characters.`;
  if (/[\\\p{Cc}]/u.test(name) || name.split('/').some((part) => /^\.{0,2}$/.test(part)))
    return 'Write it as a plain path, such as include/common.h.';
  if (others.some((each) => each.name === name)) return `There is a file ${quote(name)} already.`;
  return undefined;
}
