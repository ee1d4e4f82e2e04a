// Describes WGSL's variables as the IR's, and decides which of a function's need an address.
import type { Span } from '../../simulator/fault.ts';
import type * as ir from '../../simulator/ir/ir.ts';
import { SCALAR_BYTES } from '../../simulator/ir/scalars.ts';
import type { Expr, ExprOf, Fn, Local, Variable } from '../check/tree.ts';
import { isKnown } from '../check/values.ts';
import { childrenOf, expressionsOf, rootOf, statementsIn } from '../check/walk.ts';
import { irTypeOf } from '../scalars.ts';
import {
  elementOf,
  firstScalarOf,
  isScalarOrVector,
  leavesOf,
  type Space,
  type Type,
} from '../types.ts';

const SPACES: Record<Space, ir.Space> = {
  storage: 'storage',
  uniform: 'constant',
  workgroup: 'workgroup',
  private: 'local',
  function: 'local',
};

/** A variable of more scalars than this lies in memory, however it is used. */
const MOST_REGISTERS = 64;
/** An element of more bytes than this is shown as a row of its first scalar. */
const LARGEST_ELEMENT = 256;

export function fieldsOf(type: Type): ir.Field[] {
  return leavesOf(type).map(({ scalar, offset }) => ({ type: irTypeOf(scalar), offset }));
}

function layoutOf(type: Type): Pick<ir.Variable, 'element' | 'shape'> {
  const shape: number[] = [];
  let inner = type;
  for (; inner.kind === 'array'; inner = inner.element) shape.push(inner.count);
  const isOpen = inner.holds === 'an array of unknown length';
  if (inner.size <= LARGEST_ELEMENT && !isOpen)
    return { shape, element: { bytes: inner.size, fields: fieldsOf(inner) } };
  const scalar = irTypeOf(firstScalarOf(elementOf(inner)));
  const bytes = SCALAR_BYTES[scalar];
  const length = type.holds === 'an array of unknown length' ? 0 : type.size / bytes;
  return { shape: [length], element: { bytes, fields: [{ type: scalar, offset: 0 }] } };
}

export const isLarge = ({ parts }: Type): boolean => parts > MOST_REGISTERS;

export function describe({ name, span, type, access, slot }: Variable): ir.Variable {
  const space = SPACES[access.space];
  return {
    name,
    span,
    space,
    bytes: slot ? undefined : type.size,
    ...layoutOf(type),
    isReadOnly: !access.writable,
    isZeroed: space === 'workgroup',
    // A compiler picks a vector's component by comparisons, and needs no memory for that.
    isInRegisters: space === 'local' && isScalarOrVector(type),
  };
}

/** Memory for a value from which a thread picks an element. The reader declared none, and sees none. */
export function hiddenVariable(type: Type, space: ir.Space, span: Span): ir.Variable {
  return { name: type.name, span, space, bytes: type.size, ...layoutOf(type), isHidden: true };
}

/** The index of an element, if it is known and no fault. */
export function fixedIndexOf({ index, of }: ExprOf<'element'>): number | undefined {
  const known = isKnown(index) ? Number(index.values[0]) : -1;
  return known >= 0 && known < of.count ? known : undefined;
}

/** The names in a function that need an address: they are pointed to, or indexed by a variable. */
export function namesInMemory({ body }: Fn): Set<Local> {
  const names = new Set<Local>();
  function visit(expr: Expr): void {
    const needsAddress =
      expr.type.kind === 'pointer' || (expr.kind === 'element' && fixedIndexOf(expr) === undefined);
    const root = needsAddress && rootOf(expr);
    if (root) names.add(root);
    childrenOf(expr).forEach(visit);
  }
  statementsIn(body).flatMap(expressionsOf).forEach(visit);
  return names;
}
