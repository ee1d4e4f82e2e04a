// What a CUDA kernel becomes outside the simulator: WGSL for WebGPU, and a whole program for nvcc.
import type { BoundKernel, Reader } from '../launch/kernel.ts';
import { step } from '../launch/step.ts';
import type { Watch } from '../simulator/trace.ts';
import { prepare } from './analyse.ts';
import type { Version } from './work.ts';

/** Of every pass. Throws a KernelFault if the kernel needs more than WebGPU has. */
export async function wgslOf(bound: BoundKernel): Promise<string> {
  const { launch } = await bound.forGpu(false);
  return [...new Set(launch.passes.map(({ source }) => source))].join('\n');
}

export function translate(version: Version, read: Reader): Promise<string> {
  const { kernel, launch } = prepare(version, read);
  return wgslOf(kernel.bindTo(launch));
}

/** It compares its results with the simulator's. */
export function programOf(version: Version, watch: Watch, read: Reader): string {
  const { kernel, launch } = prepare(version, read);
  const bound = kernel.bindTo(launch);
  const stepped = step(kernel, bound, watch);
  return kernel.program?.(launch, stepped) ?? '';
}
