// Lets a stranger's kernel onto a GPU: only after the simulator has found no fault in it, with its loops
// bounded, and only as long as the two agree.
import type { Examiner } from '../exercises/check.ts';
import type { WrittenLaunch } from '../launch/format.ts';
import { sizesOf } from '../launch/formula.ts';
import type { BoundKernel, ParsedKernel } from '../launch/kernel.ts';
import { resultsOf, type Result } from '../launch/results.ts';
import { step, type Stepped } from '../launch/step.ts';
import { Unavailable } from '../runtime/faults.ts';
import type { Gpu } from '../runtime/gpu/device.ts';
import { runLaunch } from '../runtime/gpu/launch.ts';
import { holding } from '../runtime/launch.ts';
import { LIMITS } from '../simulator/limits.ts';
import { agreementOf } from './gpu/agreement.ts';
import { BoundedRun } from './gpu/bounded-run.ts';
import { prepare, type Prepared } from './gpu/prepare.ts';
import widthSource from './width.wgsl?raw';

export interface Checked {
  bound: BoundKernel;
  /** The launch's first size, or less where the simulator would have taken long over that. */
  size?: number;
  stepped: Stepped;
  /** The GPU's own. There are none if the simulator found a fault. */
  results?: Result[];
  /** Where the GPU and the simulator differ. */
  disagreement?: string;
  /** What the reader should know of the run on the GPU. They are among the simulator's notes too. */
  notes: string[];
}

const MOST_SHRINKS = 4;
/** An endless loop is endless at every size, so the smaller sizes share one more budget. */
const SHORT_BUDGET = LIMITS.work / MOST_SHRINKS;

/** An adapter's subgroups may be of any width from 4 to 128. */
async function widthOf(gpu: Gpu): Promise<number> {
  const buffers = new Map([['width', holding(new Uint32Array(1))]]);
  const bindings = [{ group: 0, binding: 0, buffer: 'width' }];
  const after = await runLaunch(gpu, widthSource, {
    buffers,
    passes: [{ grid: [1, 1, 1], bindings }],
    repeat: 1,
  });
  return after.get('width')?.[0] ?? 32;
}

function resultsOn(gpu: Gpu, bound: BoundKernel, prepared: Prepared): Promise<Result[]> {
  return BoundedRun.use(gpu, prepared, async (run) => {
    await run.toEnd();
    const read = async (name: string): Promise<[string, Uint32Array]> => [
      name,
      await run.download(name),
    ];
    return resultsOf(bound, new Map(await Promise.all([...bound.launch.buffers.keys()].map(read))));
  });
}

export function examinerOn(gpu: Gpu, where: string): Examiner {
  async function run(bound: BoundKernel): Promise<Result[]> {
    const prepared = await prepare(gpu, bound);
    const results = await resultsOn(gpu, bound, prepared);
    if (prepared.isNarrowed && results.some(({ wrong }) => wrong.length > 0))
      throw new Unavailable('It needs 64 bits, and WebGPU has 32.');
    return results;
  }
  return { where, run };
}

/**
 * With `mayShrink`, a launch past the simulator's usual budget, or the GPU's grid, is checked at a smaller size. Throws a
 * KernelFault or Unavailable for a sound kernel that cannot run there.
 */
export async function checkOnGpu(
  gpu: Gpu,
  kernel: ParsedKernel,
  launch: WrittenLaunch,
  options: { width: number; mayShrink?: boolean },
): Promise<Checked> {
  let size = [...sizesOf(launch).values()].at(0);
  let bound = kernel.bindTo(launch);
  let shrinksLeft = options.mayShrink ? MOST_SHRINKS : 0;
  const mayShrink = (): boolean => shrinksLeft > 0 && size !== undefined && size >= 8;
  function shrink(): void {
    shrinksLeft--;
    size = Math.ceil((size as number) / 8);
    bound = kernel.bindTo(launch, size);
  }
  const widest = gpu.device.limits.maxComputeWorkgroupsPerDimension;
  while (mayShrink() && bound.launch.passes.some(({ grid }) => Math.max(...grid) > widest))
    shrink();

  let prepared: Prepared;
  try {
    prepared = await prepare(gpu, bound);
  } catch (refusal) {
    // A bug matters more than a GPU's refusal, but is not worth a long search.
    const stepped = step(kernel, bound, { width: options.width, budget: SHORT_BUDGET });
    if (stepped.faults.every(({ kind }) => kind === 'budget')) throw refusal;
    return { bound, size, stepped, notes: [] };
  }
  const width = !bound.width && prepared.usesSubgroups ? await widthOf(gpu) : options.width;
  let stepped = step(kernel, bound, { width, budget: mayShrink() ? LIMITS.work : undefined });
  while (mayShrink() && stepped.faults.at(0)?.kind === 'budget') {
    shrink();
    prepared = await prepare(gpu, bound);
    stepped = step(kernel, bound, { width, budget: SHORT_BUDGET });
  }
  if (stepped.faults.length > 0) return { bound, size, stepped, notes: [] };
  const results = await resultsOn(gpu, bound, prepared);
  const { disagreement, notes: unchecked } = agreementOf(
    bound,
    stepped,
    results,
    prepared.isNarrowed,
  );
  const notes = [...prepared.notes, ...unchecked];
  stepped.notes.push(...notes);
  return { bound, size, stepped, results, disagreement, notes };
}
