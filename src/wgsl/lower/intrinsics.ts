// Lowers the built-in functions that work on memory.
import type { Builder } from '../../simulator/ir/builder.ts';
import type * as ir from '../../simulator/ir/ir.ts';
import type { ExprOf } from '../check/tree.ts';
import { ATOMICS } from '../functions/atomics.ts';
import type { Type } from '../types.ts';
import { accessTo, lengthOf, load, registersFor, type MemoryPlace } from './places.ts';

function barrier(builder: Builder, space: ir.Space): void {
  builder.emit({ op: 'barrier', reach: 'block', spaces: [space], args: [], results: [] });
}

function atomic(
  builder: Builder,
  operator: ir.AtomicOperator,
  target: MemoryPlace,
  type: Type,
  args: ir.Operand[],
): ir.Operand[] {
  const [result] = registersFor(type);
  const reach = target.root.variable.space === 'storage' ? 'grid' : 'block';
  builder.emit({ op: 'atomic', ...accessTo(target, type), operator, result, args, reach });
  if (operator === 'compareExchange') return [result, builder.compare('eq', result, args[0])];
  return operator === 'store' ? [] : [result];
}

/** `target` is where the first argument points, and `args` are the others. A barrier has neither. */
export function intrinsic(
  builder: Builder,
  { name, args: [pointer] }: ExprOf<'intrinsic'>,
  target: MemoryPlace | undefined,
  args: ir.Operand[],
): readonly ir.Operand[] {
  if (!target || pointer.type.kind !== 'pointer') {
    barrier(builder, name === 'storageBarrier' ? 'storage' : 'workgroup');
    return [];
  }
  const type = pointer.type.target;
  if (name === 'arrayLength' && type.kind === 'array')
    return [lengthOf(builder, type, target.root)];
  const operator = ATOMICS.get(name);
  if (operator) return atomic(builder, operator, target, type, args);
  // workgroupUniformLoad(p)   →   workgroupBarrier();  *p;  workgroupBarrier()
  barrier(builder, 'workgroup');
  const values = load(builder, target, type);
  barrier(builder, 'workgroup');
  return values;
}
