// A launch of CUDA kernels, as WebGPU runs it.
import type { TypedLaunch } from '../../launch/bind.ts';
import type { GpuForm } from '../../launch/kernel.ts';
import { KernelFault } from '../../simulator/fault.ts';
import type { CudaPass } from '../bind.ts';

export function forGpu(_: TypedLaunch, passes: readonly CudaPass[], _hasWarps: boolean): GpuForm {
  throw new KernelFault('unsupported', passes[0].fn, 'This kernel cannot be timed on WebGPU.');
}
