// The operations that the library is written in, as instructions of the IR.
import type { Builder } from '../../simulator/ir/builder.ts';
import type { Operand } from '../../simulator/ir/ir.ts';
import { unsupported } from '../check/scope.ts';
import type { Expr } from '../check/tree.ts';

/**
 * Each argument, like the result, is its scalars in order: one for a number or a pointer, four for a
 * float4, none for void. The builder's span is the call's.
 */
export function lowerPrimitive(
  builder: Builder,
  node: Expr & { kind: 'primitive' },
  args: readonly (readonly Operand[])[],
): Operand[] {
  throw unsupported(node.name);
}
