// Constant folding for integers and bools, as far as indices and loop counters need it.
import type { BinaryOperator, Comparison, Computation, UnaryOperator } from '../../ir/ir.ts';
import { isFloat, isLong, isSigned, SCALAR_BYTES, type Scalar } from '../../ir/scalars.ts';

/** What the type makes of an integer. A 64-bit one that a number cannot hold exactly is left unknown. */
export function wrap(value: number, type: Scalar): number | undefined {
  if (!Number.isSafeInteger(value) || isFloat(type)) return undefined;
  if (type === 'bool') return Number(value !== 0);
  if (isLong(type)) return type === 'u64' && value < 0 ? undefined : value;
  const unused = 32 - 8 * SCALAR_BYTES[type];
  return isSigned(type) ? (value << unused) >> unused : (value << unused) >>> unused;
}

export const COMPARISONS: Record<Comparison, (a: number, b: number) => boolean> = {
  eq: (a, b) => a === b,
  ne: (a, b) => a !== b,
  lt: (a, b) => a < b,
  le: (a, b) => a <= b,
  gt: (a, b) => a > b,
  ge: (a, b) => a >= b,
};

const BINARY: Partial<Record<BinaryOperator, (a: number, b: number) => number>> = {
  add: (a, b) => a + b,
  sub: (a, b) => a - b,
  mul: (a, b) => a * b,
  div: (a, b) => Math.trunc(a / b),
  rem: (a, b) => a % b,
  and: (a, b) => Number(BigInt(a) & BigInt(b)),
  or: (a, b) => Number(BigInt(a) | BigInt(b)),
  xor: (a, b) => Number(BigInt(a) ^ BigInt(b)),
  shl: (a, b) => (b >= 0 && b < 32 ? a * 2 ** b : NaN),
  shr: (a, b) => (b >= 0 && b < 32 ? Math.floor(a / 2 ** b) : NaN),
  min: Math.min,
  max: Math.max,
};

const UNARY: Partial<Record<UnaryOperator, (a: number, type: Scalar) => number>> = {
  neg: (a) => -a,
  not: (a, type) => (type === 'bool' ? 1 - a : -a - 1),
  abs: Math.abs,
};

function exactly(computation: Computation, [a, b]: readonly number[]): number {
  switch (computation.op) {
    case 'convert':
    case 'bitcast':
      return a;
    case 'unary':
      return UNARY[computation.operator]?.(a, computation.result.type) ?? NaN;
    case 'binary':
      return BINARY[computation.operator]?.(a, b) ?? NaN;
    case 'compare':
      return Number(COMPARISONS[computation.operator](a, b));
    default:
      return NaN;
  }
}

export function fold(computation: Computation, args: readonly number[]): number | undefined {
  return wrap(exactly(computation, args), computation.result.type);
}
