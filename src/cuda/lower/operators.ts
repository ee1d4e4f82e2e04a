// C's operators and conversions, on operands that are worked out already.
import type { Builder } from '../../simulator/ir/builder.ts';
import type { BinaryOperator, Comparison, Operand } from '../../simulator/ir/ir.ts';
import { constant } from '../../simulator/ir/operands.ts';
import { isFloat, isSigned } from '../../simulator/ir/scalars.ts';
import type { Expr } from '../check/tree.ts';

// prettier-ignore
export const COMPARISONS: Record<string, Comparison | undefined> = {
  '==': 'eq', '!=': 'ne', '<': 'lt', '<=': 'le', '>': 'gt', '>=': 'ge',
};

// prettier-ignore
const ARITHMETIC: Record<string, BinaryOperator> = {
  '+': 'add', '-': 'sub', '*': 'mul', '/': 'div', '%': 'rem',
  '&': 'and', '|': 'or', '^': 'xor', '<<': 'shl', '>>': 'shr',
};

/** Whether C leaves an operation undefined for some operands. */
function mayBeUndefined(operator: BinaryOperator, { type }: Operand): boolean {
  if (isFloat(type) || operator === 'and' || operator === 'or' || operator === 'xor') return false;
  return isSigned(type) || (operator !== 'add' && operator !== 'sub' && operator !== 'mul');
}

function arithmetic(builder: Builder, operator: BinaryOperator, a: Operand, b: Operand): Operand {
  // The library stands for the GPU's own instructions, which wrap.
  const isChecked = builder.span.line > 0 && mayBeUndefined(operator, a);
  return builder.binary(operator, a, b, isChecked);
}

export function unary(builder: Builder, operator: string, value: Operand): Operand {
  if (operator !== '-') return builder.unary('not', value);
  if (isFloat(value.type)) return builder.unary('neg', value);
  return arithmetic(builder, 'sub', constant(value.type, 0), value);
}

/** All but `&&`, `||` and the comma. */
export function binary(
  builder: Builder,
  { operator, left, right }: Expr & { kind: 'binary' },
  a: Operand,
  b: Operand,
): Operand {
  const comparison = COMPARISONS[operator];
  if (comparison) return builder.compare(comparison, a, b);
  if (left.type.kind !== 'pointer') return arithmetic(builder, ARITHMETIC[operator], a, b);
  const stride = left.type.target.size;
  if (right.type.kind === 'pointer') {
    // `p - q` becomes `(long)(p's address - q's) / sizeof *p`.
    const bytes = builder.convert(builder.binary('sub', a, b), 'i64');
    return builder.binary('div', bytes, constant('i64', stride));
  }
  if (operator === '+') return builder.element(a, asIndex(builder, b), stride);
  // `p - i` becomes `p + -(long)i`, so that an unsigned i does not wrap.
  const back =
    b.kind === 'constant'
      ? constant('i64', BigInt.asIntN(64, -BigInt(b.value)))
      : builder.binary('sub', constant('i64', 0), builder.convert(b, 'i64'));
  return builder.element(a, back, stride);
}

/** An index keeps its own width and sign. */
export const asIndex = (builder: Builder, index: Operand): Operand =>
  index.type === 'bool' ? builder.convert(index, 'i32') : index;
