// Lets a stranger's kernel onto a GPU: only after the stepper has seen it end, and only if the two agree.
import type { Examiner } from '../exercises/check.ts';
import { differences } from '../launch/compare.ts';
import type { WrittenLaunch } from '../launch/format.ts';
import { sizesOf } from '../launch/formula.ts';
import { Unavailable } from '../runtime/faults.ts';
import type { Gpu } from '../runtime/gpu/device.ts';
import { runLaunch } from '../runtime/gpu/launch.ts';
import { holding, volumeOf } from '../runtime/launch.ts';
import { LIMITS } from '../simulator/limits.ts';
import type { BoundKernel, ParsedKernel } from '../launch/kernel.ts';
import { resultsOf, type Result } from '../launch/results.ts';
import { step, type Stepped } from '../launch/step.ts';
import widthSource from './width.wgsl?raw';

export interface Checked {
  bound: BoundKernel;
  /** The launch's first size, or less where the stepper could not take that. */
  size?: number;
  stepped: Stepped;
  /** The GPU's own. There are none if the stepper found a fault. */
  results?: Result[];
  /** Where the GPU and the stepper differ. */
  disagreement?: string;
}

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

const enables = ({ passes }: BoundKernel['launch'], extension: string): boolean =>
  passes.some(({ kernel }) => kernel.enabled.has(extension));

/** A bound kernel as this GPU runs it. */
export function formFor({ device }: Gpu, bound: BoundKernel): ReturnType<BoundKernel['forGpu']> {
  const info = device.adapterInfo as Partial<GPUAdapterInfo> | undefined;
  return bound.forGpu(
    device.features.has('subgroups') && info?.subgroupMinSize === 32 && info.subgroupMaxSize === 32,
  );
}

export function examinerOn(gpu: Gpu, where: string): Examiner {
  return {
    where,
    run: async (bound) => resultsOf(bound, await runLaunch(gpu, '', formFor(gpu, bound).launch)),
  };
}

function requireAbilities({ device }: Gpu, { launch }: Pick<BoundKernel, 'launch'>): void {
  for (const [extension, feature] of [
    ['f16', 'shader-f16'],
    ['subgroups', 'subgroups'],
  ])
    if (enables(launch, extension) && !device.features.has(feature))
      throw new Unavailable(
        `This adapter has no ${extension}, so the kernel runs only in the stepper.`,
      );
  const most = device.limits.maxComputeInvocationsPerWorkgroup;
  const threads = Math.max(...launch.passes.map(({ kernel }) => volumeOf(kernel.size)));
  if (threads > most)
    throw new Unavailable(
      `This adapter allows ${most} threads in a workgroup, and the kernel has ${threads}.`,
    );
}

/** Atomics may hand out places in any order, so with them the same values in another order will do. */
function disagreementOf(
  found: readonly Result[],
  { results, totals }: Stepped,
): string | undefined {
  const hasAtomics = totals.atomics + totals.workgroupAtomics > 0;
  for (const [i, { name, types, numbers }] of results.entries()) {
    const own = found[i].numbers;
    const first = differences(types, own, numbers).at(0);
    if (first === undefined) continue;
    if (hasAtomics && differences(types, own.toSorted(), numbers.toSorted()).length === 0) continue;
    const cause = hasAtomics
      ? 'the order of its atomics'
      : 'rounding, or on what WGSL leaves undefined';
    return `${name}[${first}] is ${own[first]} on the adapter, and ${numbers[first]} in the stepper. The kernel may depend on ${cause}.`;
  }
  return undefined;
}

/** With `mayShrink`, a launch past the stepper's budget is tried again at smaller sizes. */
export async function checkOnGpu(
  gpu: Gpu,
  kernel: ParsedKernel,
  launch: WrittenLaunch,
  { width, mayShrink }: { width: number; mayShrink: boolean },
): Promise<Checked> {
  let size = [...sizesOf(launch).values()].at(0);
  let bound = kernel.bindTo(launch);
  requireAbilities(gpu, formFor(gpu, bound));
  const watch = {
    width: !bound.width && enables(bound.launch, 'subgroups') ? await widthOf(gpu) : width,
  };
  let stepped = step(kernel, bound, watch);
  // An endless loop is endless at every size, so the tries share one more budget.
  for (
    let tries = 0;
    mayShrink && size && size >= 8 && tries < 4 && stepped.faults.at(0)?.kind === 'budget';
    tries++
  ) {
    bound = kernel.bindTo(launch, (size = Math.ceil(size / 8)));
    stepped = step(kernel, bound, { ...watch, budget: LIMITS.work / 4 });
  }
  if (stepped.faults.length > 0) return { bound, size, stepped };
  const own = formFor(gpu, bound);
  const results = resultsOf(bound, await runLaunch(gpu, '', own.launch));
  stepped.notes.push(...own.notes);
  return { bound, size, stepped, results, disagreement: disagreementOf(results, stepped) };
}
