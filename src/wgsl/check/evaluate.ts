// Works out an operation on constants: writes the instructions that a thread would run, and folds each.
import { Misuse, NO_SPAN } from '../../simulator/fault.ts';
import { Builder } from '../../simulator/ir/builder.ts';
import { exactly, fold } from '../../simulator/ir/fold.ts';
import type { BinaryOperator, Constant, Operand } from '../../simulator/ir/ir.ts';
import { constant, isComputation } from '../../simulator/ir/operands.ts';
import type { Value } from '../../simulator/ir/scalars.ts';
import type { Operation } from '../functions/overload.ts';
import { fits } from '../scalars.ts';

/** Abstract integers do not wrap, and a shift's count does not either. */
function ofAbstractIntegers(operator: BinaryOperator, [left, right]: Constant[]): bigint {
  const isShift = operator === 'shl' || operator === 'shr';
  const other = isShift ? Math.min(Number(right.value), 64) : right.value;
  const value = exactly(operator, BigInt(left.value), BigInt(other));
  if (fits(value, 'abstract-int')) return value;
  throw new Misuse('This constant overflows. An integer with no suffix has 64 bits.');
}

export function evaluate(operation: Operation, args: readonly Constant[][]): Value[] {
  const builder = new Builder('', NO_SPAN);
  const results = operation(builder, args);
  const known = new Map<Operand, Constant>();
  const constantOf = (operand: Operand): Constant => known.get(operand) ?? (operand as Constant);
  for (const each of builder.fn.blocks[0].instructions.filter(isComputation)) {
    const { result } = each;
    const given = each.args.map(constantOf);
    const isAbstract = each.op === 'binary' && result.type === 'i64';
    const value = isAbstract ? ofAbstractIntegers(each.operator, given) : fold(each, given);
    known.set(result, constant(result.type, value));
  }
  return results.map((result) => constantOf(result).value);
}
