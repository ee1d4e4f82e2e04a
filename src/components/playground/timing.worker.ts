// Times the reader's kernels on the GPU, and is then thrown away with its device.
import { readerFor } from '../../cuda/load.ts';
import { prepare } from '../../playground/analyse.ts';
import { checkOnGpu } from '../../playground/on-gpu.ts';
import { sweep, type Timed } from '../../playground/sweep.ts';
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

/** Fills in `own`, and returns why it went no further. */
async function sweepOf(
  gpu: Gpu,
  version: Version,
  width: number,
  own: Sweep,
  onTimed: () => void,
): Promise<string> {
  const { kernel, launch } = prepare(version, await readerFor(version.language));
  own.sizeName = Object.keys(launch.sizes ?? {}).at(0);
  const checked = await checkOnGpu(gpu, kernel, launch, { width, mayShrink: true });
  own.notes = checked.notes;
  const fault = checked.stepped.faults.at(0);
  if (fault) throw new KernelFault(fault.kind, fault, fault.message);
  function add(timed: Timed): void {
    own.times.push(timed);
    onTimed();
  }
  return checked.disagreement ?? sweep(gpu, kernel, launch, checked, add);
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
    times.sweeps.push(own);
    own.end = await sweepOf(gpu, version, width, own, () => update(times)).catch((error: unknown) =>
      reasonFor(error, version),
    );
  }
  gpu.destroy();
  return times;
});
