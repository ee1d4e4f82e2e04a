// The atomic functions, each on just the types that CUDA declares it for.
import { Misuse } from '../../../simulator/fault.ts';
import type { AtomicOperator, Reach } from '../../../simulator/ir/ir.ts';
import { convert, decayed } from '../convert.ts';
import type { Expr } from '../tree.ts';
import { isFloat, plain, type Type } from '../types.ts';
import { constantAt, isHip, primitiveNode, requireCount, textAt } from './call.ts';
import type { Builtin, Call } from './call.ts';

interface Atomic {
  operator: AtomicOperator;
  /** By name. */
  types: readonly string[];
  /** What HIP takes besides. */
  inHip?: readonly string[];
}

const WORDS = ['int', 'unsigned'];
const INTEGERS = [...WORDS, 'unsigned long long'];
const SIGNED_TOO = [...INTEGERS, 'long long'];
const HALVES = ['half', 'half2', '__nv_bfloat16', '__nv_bfloat162'];
const HIP_TYPES = ['unsigned long', 'unsigned long long', 'float', 'double'];

const FUNCTIONS: Record<string, Atomic> = {
  atomicAdd: {
    operator: 'add',
    types: [...INTEGERS, 'float', 'double', ...HALVES, 'float2', 'float4'],
    inHip: HIP_TYPES,
  },
  atomicSub: { operator: 'sub', types: WORDS, inHip: HIP_TYPES },
  atomicExch: { operator: 'exchange', types: [...INTEGERS, 'float'], inHip: HIP_TYPES },
  atomicMin: { operator: 'min', types: SIGNED_TOO, inHip: HIP_TYPES },
  atomicMax: { operator: 'max', types: SIGNED_TOO, inHip: HIP_TYPES },
  atomicInc: { operator: 'inc', types: ['unsigned'] },
  atomicDec: { operator: 'dec', types: ['unsigned'] },
  atomicCAS: {
    operator: 'compareExchange',
    types: [...INTEGERS, 'unsigned short'],
    inHip: HIP_TYPES,
  },
  atomicAnd: { operator: 'and', types: SIGNED_TOO, inHip: ['unsigned long'] },
  atomicOr: { operator: 'or', types: SIGNED_TOO, inHip: ['unsigned long'] },
  atomicXor: { operator: 'xor', types: SIGNED_TOO, inHip: ['unsigned long'] },
};

const OPERATORS: readonly AtomicOperator[] = [
  'load',
  'store',
  ...Object.values(FUNCTIONS).map(({ operator }) => operator),
];

function operandCount(operator: AtomicOperator): number {
  if (operator === 'load') return 0;
  return operator === 'compareExchange' ? 2 : 1;
}

function targetOf({ name }: Call, { type }: Expr): Type {
  if (type.kind === 'pointer') return type.target;
  throw new Misuse(`${name} needs an address first, as in ${name}(&total[0], x).`);
}

function atomicNode(call: Call, operator: AtomicOperator, reach: Reach): Expr {
  requireCount(call, 1 + operandCount(operator));
  const pointer = decayed(call.args[0]);
  const type = plain(targetOf(call, pointer));
  const operands = call.args.slice(1).map((arg) => convert(arg, type));
  const primitive = { name: 'atomic', operator, reach, caller: call.name } as const;
  return primitiveNode(call, primitive, type, [pointer, ...operands]);
}

function advice(target: Type, { operator, types }: Atomic): string {
  if (operator === 'sub' && FUNCTIONS.atomicAdd.types.includes(target.name))
    return 'Use atomicAdd, with the value negated.';
  if (isFloat(target))
    return operator === 'compareExchange'
      ? 'Give it the bits as an integer, with __float_as_int or __double_as_longlong.'
      : 'Build one from atomicCAS.';
  return `It takes ${new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(types)}.`;
}

function atomicFunction(atomic: Atomic, reach: Reach): Builtin {
  return (call) => {
    requireCount(call, 1 + operandCount(atomic.operator));
    const { name } = call;
    const target = targetOf(call, decayed(call.args[0]));
    if (target.isConst) throw new Misuse('This is const, so it cannot be changed.');
    if (target.isVolatile)
      throw new Misuse(`${name} takes no pointer to volatile. Cast it, as in (${target.name}*)p.`);
    const isHips = isHip(call) && atomic.inHip?.includes(target.name);
    if (!atomic.types.includes(target.name) && !isHips)
      throw new Misuse(`CUDA has no ${name} for ${target.name}. ${advice(target, atomic)}`);
    return atomicNode(call, atomic.operator, reach);
  };
}

/** `__builtin_atomic("add", isWithinBlock, pointer, value)`, for cuda::atomic_ref, on any number. */
function anyAtomic(call: Call): Expr {
  const operator = OPERATORS.find((each) => each === textAt(call, 0));
  const reach = constantAt(call, 1) ? 'block' : 'grid';
  const inner = { ...call, name: 'cuda::atomic', args: call.args.slice(2) };
  const target = inner.args.length > 0 ? targetOf(inner, inner.args[0]) : undefined;
  const isBitwise = operator === 'and' || operator === 'or' || operator === 'xor';
  if (!operator || target?.kind !== 'scalar' || (isBitwise && isFloat(target)))
    throw new Misuse(`cuda::atomic has no such operation on ${target?.name ?? 'nothing'}.`);
  return atomicNode(inner, operator, reach);
}

export const ATOMICS = new Map<string, Builtin>([['__builtin_atomic', anyAtomic]]);

for (const [name, atomic] of Object.entries(FUNCTIONS)) {
  const scoped = { ...atomic, types: atomic.types.filter((type) => !HALVES.includes(type)) };
  ATOMICS.set(name, atomicFunction(atomic, 'grid'));
  ATOMICS.set(`${name}_system`, atomicFunction(scoped, 'grid'));
  ATOMICS.set(`${name}_block`, atomicFunction(scoped, 'block'));
}
