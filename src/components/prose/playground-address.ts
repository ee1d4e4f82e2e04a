// At build time: the playground's address for one of the book's kernels.
import { readerFor } from '../../cuda/load.ts';
import { analyse } from '../../playground/analyse.ts';
import { writeFragment } from '../../playground/link.ts';
import { START, type Position } from '../../playground/work.ts';
import { bookUrl } from '../urls.ts';
import { kernelSource, languageOfFile, sourcePath } from './kernel-source.ts';

const launches = import.meta.glob<string>('/src/**/*.launch.json', {
  eager: true,
  query: '?raw',
  import: 'default',
});

/** A kernel that can stand alone has its launch beside it: `naive.launch.json` for `naive.wgsl`, and `naive.cu.launch.json` for `naive.cu`. */
export function launchBeside(file: string): string | undefined {
  return launches[`/${sourcePath(file).replace(/\.wgsl$/, '')}.launch.json`];
}

export async function playgroundAddress(
  file: string,
  position: Partial<Position> = {},
): Promise<string> {
  const { code } = await kernelSource(file);
  const [note = '', other] = (/^\/\/ Compiled together with (\S+\.wgsl).*\n+/.exec(code) ?? []) as (
    string | undefined
  )[];
  const kernel = `${code.slice(note.length)}\n${other ? `\n${(await kernelSource(other)).code}\n` : ''}`;
  const version = { kernel, launch: launchBeside(file) ?? '', language: languageOfFile(file) };
  const { problem, run, faults } = analyse(
    version,
    { width: START.width },
    await readerFor(version.language),
  );
  if (!run)
    throw new Error(
      `${sourcePath(file)} does not run in the playground. ${problem ?? `Line ${faults[0].line}: ${faults[0].message}`}`,
    );
  const fragment = await writeFragment(version, { ...START, ...position });
  if (!fragment) throw new Error('This kernel and its launch are too long for a link.');
  return bookUrl(`playground/${fragment}`);
}
