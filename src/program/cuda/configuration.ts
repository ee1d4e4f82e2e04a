// What an A100 takes as a launch's configuration, and how many blocks of it fit on a multiprocessor.
import { counted, quote } from '../../runtime/faults.ts';
import { volumeOf, type Triple } from '../../runtime/launch.ts';
import type { Span } from '../../simulator/fault.ts';
import type { Value } from '../../simulator/ir/scalars.ts';
import { DEVICE, LIMITS } from '../../simulator/limits.ts';
import type { ExecutableKernel } from '../../simulator/process/executable.ts';
import { WARP_SIZE } from '../../simulator/process/launch-request.ts';
import { aligned } from '../../simulator/runtime/plan.ts';
import { Refusal } from './errors.ts';

/** A multiprocessor's, of which CUDA keeps some for each block. */
const SHARED_BYTES = { all: 164 * 1024, reserved: 1024, unit: 128 };

/** For a block whose kernel has asked for it. */
export const MOST_SHARED_BYTES = SHARED_BYTES.all - SHARED_BYTES.reserved;

export interface Launch {
  kernel: ExecutableKernel;
  /** Then the kernel has the name of a library's function, and no lines that the reader can see. */
  isLibrary: boolean;
  grid: Triple;
  block: Triple;
  sharedBytes: number;
  /** Static and dynamic together. */
  maxSharedBytes: number;
  args: Value[];
  span: Span;
}

export function staticSharedBytes({ kernel }: ExecutableKernel): number {
  return kernel.variables
    .filter(({ space, isHidden }) => space === 'workgroup' && !isHidden)
    .reduce((sum, { bytes = 0 }) => sum + bytes, 0);
}

/** Registers are not known, and set no limit. */
export function residentBlocks(kernel: ExecutableKernel, threads: number, dynamic: number): number {
  if (threads < 1 || threads > (kernel.maxThreads ?? LIMITS.threads)) return 0;
  const { all, reserved, unit } = SHARED_BYTES;
  const byShared = all / aligned(staticSharedBytes(kernel) + dynamic + reserved, unit);
  const byThreads = DEVICE.residentThreads / aligned(threads, WARP_SIZE);
  return Math.floor(Math.min(DEVICE.residentBlocks, byShared, byThreads));
}

function flawOfShape({ grid, block }: Launch): string | undefined {
  const threads = volumeOf(block);
  if (threads > LIMITS.threads) {
    const isSwapped = volumeOf(grid) <= LIMITS.threads && volumeOf(grid) % WARP_SIZE === 0;
    return `A block may have ${counted(LIMITS.threads, 'thread')}, and this one has ${threads.toLocaleString('en')}. ${isSwapped ? 'The number of blocks comes first, and the threads of each second.' : 'Use more blocks, of fewer threads.'}`;
  }
  for (const [name, sides] of Object.entries({ blockDim: block, gridDim: grid })) {
    const most = name === 'blockDim' ? DEVICE.block : DEVICE.grid;
    const axis = sides.findIndex((side, i) => side === 0 || side > most[i]);
    if (axis < 0) continue;
    const side = `${name}.${'xyz'[axis]} is ${sides[axis].toLocaleString('en')}`;
    if (sides[axis] > 0) return `${side}, and CUDA allows ${most[axis].toLocaleString('en')}.`;
    return `${side}, and must be at least 1.${name === 'gridDim' ? ' A division of integers rounds down: (n + threads - 1) / threads rounds up.' : ''}`;
  }
  return undefined;
}

/** Why CUDA would not start this launch, if it would not. */
export function refusalOf(launch: Launch, isCooperative: boolean): Refusal | undefined {
  const { kernel, grid, block, sharedBytes, maxSharedBytes } = launch;
  const flaw = flawOfShape(launch);
  if (flaw) return new Refusal('cudaErrorInvalidConfiguration', flaw);
  const threads = volumeOf(block);
  if (threads > (kernel.maxThreads ?? threads)) {
    const message = `The __launch_bounds__ of ${quote(kernel.name)} allow ${kernel.maxThreads} threads a block, not ${threads}.`;
    return new Refusal('cudaErrorInvalidValue', message);
  }
  const shared = staticSharedBytes(kernel) + sharedBytes;
  if (sharedBytes > 0 && shared > maxSharedBytes) {
    const message = `A block would have ${counted(shared, 'byte')} of shared memory, and may have ${maxSharedBytes.toLocaleString('en')}. cudaFuncSetAttribute can raise that to ${MOST_SHARED_BYTES.toLocaleString('en')}.`;
    return new Refusal('cudaErrorInvalidValue', message);
  }
  if (!isCooperative) return undefined;
  const resident = DEVICE.multiprocessors * residentBlocks(kernel, threads, sharedBytes);
  if (volumeOf(grid) <= resident) return undefined;
  const message = `All the blocks of a cooperative launch must run at once, and the device holds ${counted(resident, 'block')} of this size.`;
  return new Refusal('cudaErrorCooperativeLaunchTooLarge', message);
}
