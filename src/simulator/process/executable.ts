// A whole program in the IR: what a front end hands to a Process.
import type { Span } from '../fault.ts';
import type { Fn, Kernel, Variable } from '../ir/ir.ts';
import type { Scalar } from '../ir/scalars.ts';

/** What one of a kernel's `argument` operands reads. */
export interface KernelArgument {
  name: string;
  type: Scalar;
  /** The parameter that it is, or is a part of, and where in that. */
  parameter: number;
  offset: number;
  /** Of a pointer: the name, the type and the constness by which the kernel knows its buffer. */
  pointee?: Variable;
}

export interface ExecutableKernel {
  /** Such as "reduce<float, 256>". */
  name: string;
  span: Span;
  /** Its storage and constant variables are the same objects as the host's, where both name them. */
  kernel: Kernel;
  args: KernelArgument[];
  /** By `__launch_bounds__`. */
  maxThreads?: number;
}

export interface Executable {
  /** It has no parameters, and returns the exit status. It constructs the globals, and calls the reader's `main`. */
  main: Fn;
  /** All that the host's code uses but the functions' locals. */
  variables: Variable[];
  /** The address of a kernel, as a value in host code, is its place here plus one. */
  kernels: ExecutableKernel[];
}
