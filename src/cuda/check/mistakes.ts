// nvcc refuses a program for a mistake in a function that nothing calls, and so do we. What is only
// unsupported there is no matter.
import { KernelFault, type Span } from '../../simulator/fault.ts';
import type { Unit } from '../syntax/tree.ts';
import { instanceOf } from './functions.ts';
import { checkKernel } from './launches.ts';
import { bindOverload } from './overloads.ts';
import { at, type Overload, type Scope } from './scope.ts';

export const isMistake = (error: unknown): error is KernelFault =>
  error instanceof KernelFault && (error.kind === 'type' || error.kind === 'syntax');

/** Of the declarations that could not be parsed. What follows an unsupported one may fail only through that. */
export function unparsedMistake(
  { broken }: Unit,
  isHeld: (span: Span) => boolean,
): KernelFault | undefined {
  const first = broken.find(({ words }) => !words.has('template'))?.fault;
  return isMistake(first) && isHeld(first) ? first : undefined;
}

function check(overload: Overload): void {
  const bindable = bindOverload(overload, []);
  if (typeof bindable === 'string') return;
  if (overload.declaration.words.has('__global__')) checkKernel(bindable);
  else instanceOf(bindable);
}

/** The first in the functions that are no templates, and that stand where mistakes are held against the reader. */
export function mistakeInFunctions(
  scope: Scope,
  isHeld: (span: Span) => boolean,
): KernelFault | undefined {
  const { unit, budget } = scope.file;
  scope.file.isSurveying = true;
  const functions = [...unit.globals.values()]
    .flat()
    .filter((each) => each.kind === 'function')
    .filter((each) => each.body && !each.template && isHeld(each))
    .sort((a, b) => (a.file ?? '').localeCompare(b.file ?? '') || a.line - b.line);
  for (const declaration of functions) {
    if (budget.isSpent('checking')) break;
    try {
      at(declaration, () => {
        const overloads = scope.overloads(declaration.key ?? declaration.name);
        overloads.filter((each) => each.declaration === declaration).forEach(check);
      });
    } catch (error) {
      if (isMistake(error)) return error;
      if (!(error instanceof KernelFault)) throw error;
    }
  }
  return undefined;
}
