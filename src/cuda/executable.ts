// From a whole program's files to the IR of its host code and its kernels. docs/cuda.md has the stages.
import type { ProgramInput } from '../program/report.ts';
import { spanOf } from '../simulator/fault.ts';
import type { Executable, ExecutableKernel } from '../simulator/process/executable.ts';
import { Budget } from './budgets.ts';
import type { CheckedKernel } from './check/launches.ts';
import { at } from './check/scope.ts';
import { startOf } from './check/start.ts';
import { emptyUnit, parse, scopeFor } from './file.ts';
import { Globals } from './lower/globals.ts';
import { lowerHost, lowerKernel } from './lower/kernel.ts';
import { scalarOf } from './lower/layout.ts';
import { leavesOf, pointeeOf } from './parameters.ts';
import { Sources } from './sources.ts';

/** Times a lone kernel's budgets. */
const BUDGET_SCALE = 2;

function executableKernel(
  { name, fn, maxThreads }: CheckedKernel,
  device: Globals,
): ExecutableKernel {
  const { kernel, readOnly } = at(fn, () => lowerKernel(fn, device));
  const args = leavesOf(fn).map((leaf, index) => ({
    name: leaf.name,
    type: scalarOf(leaf.type),
    parameter: fn.params.indexOf(leaf.param),
    offset: leaf.offset,
    pointee: pointeeOf(leaf, readOnly.has(index)),
  }));
  return { name, span: spanOf(fn), kernel, args, maxThreads };
}

/** Throws a KernelFault. */
export function executableOf(input: ProgramInput): Executable {
  return at(1, () => {
    const budget = new Budget(BUDGET_SCALE);
    const sources = new Sources(input, budget);
    const tokens = sources.read().flat();
    const library = sources.library.parsed();
    const { unit } = parse(
      tokens,
      { ...emptyUnit(sources.lacked), isProgram: true },
      budget,
      library,
    );
    const scope = scopeFor(unit, library.unit, budget);
    const start = startOf(scope);
    const device = new Globals();
    const kernels = scope.file.kernels.map((kernel) => executableKernel(kernel, device));
    return { ...lowerHost(start, device), kernels };
  });
}
