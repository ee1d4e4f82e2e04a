// Times the reader's kernels on the GPU, and is then thrown away with its device.
import { readerFor } from '../../cuda/load.ts';
import type { WrittenLaunch } from '../../launch/format.ts';
import { sizesOf } from '../../launch/formula.ts';
import { doubtOf } from '../../launch/guess.ts';
import { prepare } from '../../playground/analyse.ts';
import { checkOnGpu, type Checked } from '../../playground/on-gpu.ts';
import { sweep, withoutExpected, type Timed } from '../../playground/sweep.ts';
import type { Version } from '../../playground/work.ts';
import { causeOf } from '../../runtime/faults.ts';
import { browserWebGpu, type AdapterInfo } from '../../runtime/gpu/adapter.ts';
import { Gpu } from '../../runtime/gpu/device.ts';
import { KernelFault } from '../../simulator/fault.ts';
import { answer, type Page } from '../worker/answer.ts';

export interface Sweep {
  times: Timed[];
  sizeName?: string;
  /** How the kernel differs on WebGPU, and what was not compared. */
  notes?: string[];
  /** Why it went no further, or why it has no time. */
  end?: string;
}

export interface Times {
  adapter: AdapterInfo;
  /** One for each version, in order. */
  sweeps: Sweep[];
}

export interface TimingRequest {
  versions: Version[];
  width: number;
}

/** The same launch from another first size, at which it expects nothing. */
function resized(launch: WrittenLaunch, sizeName: string, size: number): WrittenLaunch {
  return { ...withoutExpected(launch), sizes: { ...launch.sizes, [sizeName]: size } };
}

/** Fills in `own`, and returns why it went no further. It starts where `rival` did, if it runs at that size. */
async function sweepOf(
  gpu: Gpu,
  version: Version,
  width: number,
  { own, rival }: { own: Sweep; rival?: Sweep },
  onTimed: () => void,
): Promise<string> {
  const { kernel, launch, guess } = prepare(version, await readerFor(version.language));
  const [sizeName, size] = [...sizesOf(launch)].at(0) ?? [];
  own.sizeName = sizeName;
  const check = (tried: WrittenLaunch): Promise<Checked> =>
    checkOnGpu(gpu, kernel, tried, { width, mayShrink: true });
  function sweepFrom(tried: WrittenLaunch, checked: Checked): Promise<string> {
    own.notes = checked.notes;
    return sweep(gpu, kernel, tried, checked, (timed) => {
      own.times.push(timed);
      onTimed();
    });
  }

  const start = rival?.sizeName === sizeName ? rival?.times.at(0)?.size : undefined;
  if (sizeName && start !== undefined && start !== size) {
    const moved = resized(launch, sizeName, start);
    // Whatever is wrong at its own size is found below.
    const checked = await check(moved).catch(() => undefined);
    if (checked?.results && !checked.disagreement) return sweepFrom(moved, checked);
  }
  const checked = await check(launch);
  const doubt = doubtOf(guess, checked.stepped);
  if (doubt) return doubt;
  const fault = checked.stepped.faults.at(0);
  if (fault) throw new KernelFault(fault.kind, fault, fault.message);
  return checked.disagreement ?? sweepFrom(launch, checked);
}

function reasonFor(error: unknown, { language }: Version): string {
  if (!(error instanceof KernelFault)) return causeOf(error);
  const isRefused = error.kind === 'unsupported' && language === 'cuda';
  const advice = isRefused ? ' To time it with nvcc, download it as a CUDA program.' : '';
  return `Line ${error.line}: ${causeOf(error)}${advice}`;
}

answer(async ({ versions, width }: TimingRequest, { control, update }: Page<Times>) => {
  const gpu = await Gpu.open({ webGpu: async () => browserWebGpu() }, control);
  const times: Times = { adapter: gpu.info, sweeps: [] };
  for (const version of versions) {
    const own: Sweep = { times: [] };
    const rival = times.sweeps.at(0);
    times.sweeps.push(own);
    own.end = await sweepOf(gpu, version, width, { own, rival }, () => update(times)).catch(
      (error: unknown) => reasonFor(error, version),
    );
  }
  gpu.destroy();
  return times;
});
