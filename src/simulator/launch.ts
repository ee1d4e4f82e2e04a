// What the simulator runs: kernels in the IR, with every size and buffer worked out.
import type { BoundBuffer, Triple } from '../runtime/launch.ts';
import type { Kernel, Variable } from './ir/ir.ts';
import type { Value } from './ir/scalars.ts';

export interface SimulatedPass {
  /** It is compiled once, however many passes and runs share it. */
  kernel: Kernel;
  grid: Triple;
  block: Triple;
  /** Of `extern __shared__`. */
  sharedBytes?: number;
  /** What a block may have in all, if the host has asked for more than CUDA's default. */
  maxSharedBytes?: number;
  /** What the `argument` operands read. A variable stands for a pointer to its start. */
  args: readonly (Value | Variable)[];
  /** The buffer of each storage or constant variable, the kernel's or an argument. Any other gets memory of its own. */
  buffers: ReadonlyMap<Variable, string>;
}

export interface SimulatedLaunch {
  /** `bytes` is exact: an access past it is a fault. */
  buffers: ReadonlyMap<string, BoundBuffer>;
  passes: readonly SimulatedPass[];
  /** How many times all the passes run. */
  repeat: number;
}
