// From a reader's text to all that the playground shows of it, without a GPU.
import { readLaunch, type WrittenLaunch } from '../launch/format.ts';
import { BadInput } from '../runtime/faults.ts';
import { volumeOf } from '../runtime/launch.ts';
import { KernelFault, type Fault } from '../simulator/fault.ts';
import type { Follow, Watch } from '../simulator/trace.ts';
import { wgslKernel, type BoundKernel, type ParsedKernel, type Reader } from '../launch/kernel.ts';
import { plainFault, step, type Stepped } from '../launch/step.ts';
import { exerciseKernel } from './exercise.ts';
import type { Version } from './work.ts';

export interface Run extends Stepped {
  /** The warp that was followed, which is the nearest to the one asked for, and how many there are of each. */
  follow: Required<Follow>;
  counts: Required<Follow>;
  entry: string;
  /** For a translation: what a GPU gets for the followed pass, and a whole program around the kernel. */
  wgsl?: string;
  program?: string;
}

export interface Analysis {
  /** With whatever was worked out for it. */
  launch?: WrittenLaunch;
  /** The host code's own, where that is not the one in use. */
  offered?: WrittenLaunch;
  entries: string[];
  /** What is wrong with the launch. */
  problem?: string;
  faults: Fault[];
  run?: Run;
}

/** A launch that serves none of the kernel's variables was left by another kernel, and makes way. */
function launchFor(version: Version, kernel: ParsedKernel): WrittenLaunch {
  if (version.launch.trim() === '')
    return kernel.suggest(kernel.entries.find((name) => name === version.entry));
  const own = readLaunch(version.launch);
  const entry = own.passes[0].entry;
  const fresh = kernel.suggest(
    kernel.entries.includes(entry?.replace(/<.*/, '') ?? '')
      ? entry?.replace(/<.*/, '')
      : undefined,
  );
  const served = [own.buffers, ...own.passes.map(({ args }) => args ?? {})].flatMap(Object.keys);
  const needed = Object.keys(fresh.buffers);
  const isLeftOver =
    served.length > 0 && needed.length > 0 && !needed.some((name) => served.includes(name));
  return isLeftOver ? fresh : kernel.complete(own);
}

/** `onKernel` hears of the kernel even if its launch then throws. */
export function prepare(
  version: Version,
  read: Reader,
  onKernel?: (kernel: ParsedKernel) => void,
): { kernel: ParsedKernel; launch: WrittenLaunch } {
  if (version.exercise && version.launch.trim() === '') return exerciseKernel(version, read);
  const kernel = read(version.kernel);
  onKernel?.(kernel);
  return { kernel, launch: launchFor(version, kernel) };
}

function runOf(kernel: ParsedKernel, bound: BoundKernel, watch: Watch): Run {
  const width = bound.width ?? watch.width;
  const wanted = watch.follow;
  const { passes, repeat, buffers } = bound.launch;
  const pass = Math.min(wanted?.pass ?? 0, passes.length * repeat - 1);
  const { grid, bindings, kernel: entry } = passes[pass % passes.length];
  const counts = {
    pass: passes.length * repeat,
    group: volumeOf(grid),
    warp: Math.ceil(volumeOf(entry.size) / width),
  };
  const follow = {
    pass,
    group: Math.min(wanted?.group ?? 0, counts.group - 1),
    warp: Math.min(wanted?.warp ?? 0, counts.warp - 1),
  };
  const stepped = step(kernel, bound, { width, follow });
  stepped.logs
    .filter(({ space }) => space === 'storage')
    .forEach((log, i) => {
      log.columns ??= buffers.get(
        bindings.filter(({ isUniform }) => !isUniform)[i].buffer,
      )?.columns;
    });
  return { ...stepped, follow, counts, entry: entry.name };
}

function translationOf(
  kernel: ParsedKernel,
  bound: BoundKernel,
  launch: WrittenLaunch,
  { follow, results, isHalted }: Run,
): Pick<Run, 'wgsl' | 'program'> {
  const { passes } = bound.forGpu(false).launch;
  const program = isHalted
    ? undefined
    : kernel.program?.(launch, { buffers: bound.launch.buffers, results });
  return { wgsl: passes[follow.pass % passes.length].source, program };
}

/** With a `probe`, it follows the warp that wrote there last, if any did. */
export function analyse(version: Version, watch: Watch, read: Reader = wgslKernel): Analysis {
  const analysis: Analysis = { entries: [], faults: [] };
  try {
    const { kernel, launch } = prepare(version, read, ({ entries, refusals }) =>
      Object.assign(analysis, { entries, faults: refusals }),
    );
    const bound = kernel.bindTo((analysis.launch = launch));
    const writer = watch.probe && step(kernel, bound, { ...watch, follow: undefined }).writer;
    const follow = writer
      ? { ...writer, warp: Math.floor(writer.index / (bound.width ?? watch.width)) }
      : watch.follow;
    const run = { ...runOf(kernel, bound, { ...watch, follow }), writer };
    const extras = kernel.program && translationOf(kernel, bound, analysis.launch, run);
    const offered = kernel.offer?.(
      bound.launch.passes.length === 1 ? analysis.launch.passes[0].entry : undefined,
    );
    const isInUse = JSON.stringify(offered) === JSON.stringify(analysis.launch);
    return {
      ...analysis,
      run: { ...run, ...extras },
      faults: run.faults,
      offered: isInUse ? undefined : offered,
    };
  } catch (error) {
    if (error instanceof KernelFault) return { ...analysis, faults: [plainFault(error)] };
    if (error instanceof BadInput) return { ...analysis, problem: error.message };
    throw error;
  }
}
