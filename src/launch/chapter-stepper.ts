// The lane stepper as a chapter calls it. A mistake in the WGSL stops the build, so its message says where it is.
import { lineName } from '../runtime/gpu/shader-files.ts';
import { KernelFault } from '../simulator/fault.ts';
import { parse as parseWgsl } from '../wgsl/parse.ts';
import { runKernel as runProgram } from '../wgsl/run.ts';
import type { Program } from '../wgsl/syntax/tree.ts';

/** A figure may show a race or a bad index on purpose, and then quotes the message as it is. */
const COMPILE_ERRORS = ['syntax', 'type', 'unsupported'];

const sources = new WeakMap<Program, string>();

function addLocation(fault: unknown, source: string): void {
  if (fault instanceof KernelFault && COMPILE_ERRORS.includes(fault.kind))
    fault.message = `In ${lineName(source, fault.line)}: ${fault.message}`;
}

export function parse(source: string): Program {
  try {
    const program = parseWgsl(source);
    sources.set(program, source);
    return program;
  } catch (error) {
    addLocation(error, source);
    throw error;
  }
}

export const runKernel: typeof runProgram = (program, launch, watch) => {
  const outcome = runProgram(program, launch, watch);
  addLocation(outcome.fault, sources.get(program) ?? '');
  return outcome;
};
