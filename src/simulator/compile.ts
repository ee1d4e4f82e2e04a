// From a kernel's IR to a WebAssembly module, with all that the runtime must know to run it.
import { atLine } from './fault.ts';
import type { Fn, Kernel } from './ir/ir.ts';
import { markWhatACompilerLeaves } from './passes/compiler/mark.ts';
import { markHarmlessBranches } from './passes/harmless.ts';
import { inline } from './passes/inline.ts';
import { markPolls } from './passes/polls.ts';
import { markQuietAccesses } from './passes/quiet.ts';
import { followUnsetValues, type Shadows } from './passes/unset.ts';
import { generate, type Generated } from './wasm/generate.ts';
import { layOut, type Layout } from './wasm/layout.ts';

export interface Program extends Layout, Omit<Generated, 'bytes'> {
  kernel: Kernel;
  /** The lanes in a warp. */
  width: number;
  /** The entry point first. */
  functions: Fn[];
  shadows: Shadows;
  module: WebAssembly.Module;
}

/** The kernel as it is run: a copy, after all the passes. */
export function afterPasses(kernel: Kernel): Pick<Program, 'functions' | 'shadows'> {
  const functions = inline(kernel.entry);
  for (const fn of functions) markPolls(fn);
  markWhatACompilerLeaves(kernel, functions);
  if (functions.length === 1) markQuietAccesses(functions[0]);
  // WGSL starts every variable as zeros.
  if (kernel.language === 'wgsl')
    return { functions, shadows: { registers: new Map(), origins: [] } };
  for (const fn of functions) markHarmlessBranches(fn);
  return { functions, shadows: followUnsetValues(functions) };
}

function compile(kernel: Kernel, width: number): Program {
  const { functions, shadows } = afterPasses(kernel);
  const layout = layOut(functions, shadows.registers);
  const { bytes, ...generated } = generate(layout, shadows.registers, width);
  const module = new WebAssembly.Module(bytes);
  return { ...layout, ...generated, kernel, width, functions, shadows, module };
}

const compiled = new WeakMap<Kernel, Map<number, Program>>();

/** Throws a KernelFault. */
export function programFor(kernel: Kernel, width: number): Program {
  const byWidth = compiled.get(kernel) ?? new Map<number, Program>();
  const program = byWidth.get(width) ?? atLine(kernel.entry.span, () => compile(kernel, width));
  compiled.set(kernel, byWidth.set(width, program));
  return program;
}
