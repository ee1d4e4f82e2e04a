// Runs the reader's kernel in the simulator, so that typing never waits. It stays from edit to edit.
import { readerFor } from '../../cuda/load.ts';
import type { ParsedKernel, Reader } from '../../launch/kernel.ts';
import type { Stepped } from '../../launch/step.ts';
import { analyse, trace, type Analysis, type Trace } from '../../playground/analyse.ts';
import { programOf, translate } from '../../playground/translate.ts';
import type { Version } from '../../playground/work.ts';
import type { Watch } from '../../simulator/trace.ts';
import { answer, type Page } from '../worker/answer.ts';

export interface Replies {
  analysis: Analysis;
  trace: Trace;
  wgsl: string;
  program: string;
}

export interface StepperRequest {
  wanted: keyof Replies;
  version: Version;
  watch: Pick<Watch, 'width' | 'seed' | 'follow' | 'probe'>;
}

/** A shorter run shows no progress. */
const PROGRESS_MILLISECONDS = 200;

let latest: { read: Reader; source: string; kernel: ParsedKernel } | undefined;

/** A kernel that is read again is compiled again, so the latest is kept for its other launches and warps. */
function remembering(read: Reader): Reader {
  return (source) => {
    if (latest?.read !== read || latest.source !== source)
      latest = { read, source, kernel: read(source) };
    return latest.kernel;
  };
}

function throttled(update: (share: number) => void): (share: number) => void {
  let last = performance.now();
  return (share) => {
    if (performance.now() - last < PROGRESS_MILLISECONDS) return;
    last = performance.now();
    update(share);
  };
}

/** The page gets these as they are. A copy of a large one would hold it up. */
function memoryOf({ results = [], logs = [] }: Partial<Stepped> = {}): ArrayBufferLike[] {
  const arrays = [...results.map(({ numbers }) => numbers), ...logs.map(({ start }) => start)];
  return arrays.flatMap((array) => (ArrayBuffer.isView(array) ? array.buffer : []));
}

answer(async ({ wanted, version, watch: asked }: StepperRequest, page: Page<number>) => {
  const read = remembering(await readerFor(version.language));
  page.begin();
  const watch = { ...asked, onProgress: throttled(page.update) };
  if (wanted === 'wgsl') return translate(version, read);
  if (wanted === 'program') return programOf(version, watch, read);
  if (wanted === 'trace') {
    const found = trace(version, watch, read);
    page.handOver(memoryOf(found));
    return found;
  }
  const analysis = analyse(version, watch, read);
  page.handOver(memoryOf(analysis.run));
  return analysis;
});
