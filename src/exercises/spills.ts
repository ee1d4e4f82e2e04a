// A thread that copies a whole matrix into an array of its own loads each entry once, and has saved nothing:
// on a GPU that array lies in the same memory as the matrix.
import type { Fn, Kernel, Variable } from '../simulator/ir/ir.ts';
import type { SimulatedLaunch } from '../simulator/launch.ts';

/** A thread may have 255 registers of four bytes. */
const REGISTER_BYTES = 255 * 4;

function localsOf({ entry, variables }: Kernel): Variable[] {
  // A set's loop also visits what is added during it.
  const functions = new Set<Fn>([entry]);
  for (const { blocks } of functions)
    for (const instruction of blocks.flatMap(({ instructions }) => instructions))
      if (instruction.op === 'call') functions.add(instruction.callee);
  const all = [...variables, ...[...functions].flatMap(({ locals }) => locals)];
  return all.filter(({ space, isHidden }) => space === 'local' && !isHidden);
}

/**
 * Whether a thread's own arrays are more than its registers could hold. Smaller ones are not held against
 * a goal, even where a varying index puts them in memory: unrolling could have kept them in registers.
 */
export function spills({ passes }: SimulatedLaunch): boolean {
  const kernels = new Set(passes.map(({ kernel }) => kernel));
  return [...kernels].some(
    (kernel) => localsOf(kernel).reduce((sum, { bytes = 0 }) => sum + bytes, 0) > REGISTER_BYTES,
  );
}
