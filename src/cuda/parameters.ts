// A kernel's parameters, as the numbers and pointers that a launch gives values to.
import { KernelFault, spanOf, type Span } from '../simulator/fault.ts';
import type { Variable as IrVariable } from '../simulator/ir/ir.ts';
import type { Fn, Variable } from './check/tree.ts';
import { arrayOf, roundUp, type PointerType, type ScalarType } from './check/types.ts';
import { described, givenParts, partsOf, type Part } from './lower/layout.ts';

/** Of all a kernel's parameters together, on every GPU before Volta and in every CUDA before 12.1. */
const MOST_BYTES = 4096;

/** A parameter, or a part of one that is a struct, such as "size.width". */
export interface Leaf extends Span {
  name: string;
  type: ScalarType | PointerType;
  param: Variable;
  /** Within the parameter. */
  offset: number;
}

function leavesIn(param: Variable, { type, offset, path }: Part, isWhole: boolean): Leaf[] {
  if (type.kind === 'scalar' || type.kind === 'pointer')
    return [{ name: path, ...spanOf(param), type, param, offset }];
  return (isWhole ? [...partsOf(type)] : givenParts(type)).flatMap((part) =>
    leavesIn(
      param,
      { type: part.type, offset: offset + part.offset, path: path + part.path },
      isWhole,
    ),
  );
}

/** To the simulator, a pointer parameter is a variable of its own name that is bound to the buffer. */
export function pointeeOf(leaf: Leaf, isReadOnly: boolean): IrVariable | undefined {
  const { name, type } = leaf;
  if (type.kind === 'scalar') return undefined;
  const elements = described(arrayOf(type.target, 0));
  return { name, span: spanOf(leaf), space: 'storage', ...elements, isReadOnly };
}

/** A parameter with no name has none. Of a union, a launch gives the first member, and a program `isWhole` all. Throws a KernelFault. */
export function leavesOf(fn: Fn, isWhole = false): Leaf[] {
  const bytes = fn.params.reduce((end, { type }) => roundUp(end, type.align) + type.size, 0);
  if (bytes > MOST_BYTES)
    throw new KernelFault(
      'launch',
      fn,
      `This kernel’s parameters take ${bytes} bytes, and may take ${MOST_BYTES}. Pass a pointer to what is large.`,
    );
  return fn.params.flatMap((param) =>
    param.name ? leavesIn(param, { type: param.type, offset: 0, path: param.name }, isWhole) : [],
  );
}
