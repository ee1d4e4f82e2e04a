// C's scalars and their arithmetic, in WGSL's.
import { constant } from '../check/constants.ts';
import type { Constant, Expr } from '../check/tree.ts';
import { isFloat, isInteger, type ScalarType } from '../check/types.ts';
import type { Body } from './body.ts';
import { lacks } from './module.ts';
import { called, infixed, literal, prefixed, type Value } from './wgsl.ts';

/** An integer's low 32 bits, if they say all: (size_t)-1 is 0xffffffffu. */
export function narrowed(value: Constant, { scalar }: ScalarType): number {
  const whole = BigInt.asIntN(64, BigInt(value));
  const isUnsigned = scalar === 'u64' || scalar === 'u32';
  if (whole < -(2 ** 31) || whole >= 2 ** (isUnsigned ? 32 : 31))
    throw lacks(`64-bit integers, which ${value} needs`);
  return isUnsigned ? Number(whole) >>> 0 : Number(whole);
}

/** The low 32 bits of these need only the low 32 of their operands. */
const RING = ['+', '-', '*', '&', '|', '^'];

/** `(unsigned)(x * 2654435761l)` is `x * 2654435761u`, exactly. Nothing, where all 64 bits may count. */
export function lowHalfOf(expr: Expr, type: ScalarType): Expr | undefined {
  if (!isInteger(expr.type) || expr.type.size < 8) return undefined;
  const cut = (value: Expr): Expr => ({ kind: 'convert', type, value, line: value.line });
  if (expr.kind === 'constant') return constant(expr.value, type, expr);
  if (expr.kind === 'convert' && isInteger(expr.value.type)) return cut(expr.value);
  if (expr.kind !== 'binary' || !RING.includes(expr.operator)) return undefined;
  if (expr.left.type.kind === 'pointer')
    return type.scalar === 'i32' ? { ...expr, type } : undefined;
  return { ...expr, type, left: cut(expr.left), right: cut(expr.right) };
}

export function constantValue({ module }: Body, value: Constant, type: ScalarType): Value {
  const rep = module.repOf(type);
  if (!isFloat(type)) return literal(narrowed(value, type), rep);
  const exact = Number(value);
  const number = Math.fround(exact);
  if (number !== exact && (number === 0 || Math.abs(number) === Infinity))
    throw lacks(`double, which ${exact} needs`);
  if (Number.isFinite(number)) return literal(number, rep);
  // WGSL has no constant infinity, but a function may return one.
  module.needs.add('maths');
  const own = Number.isNaN(number)
    ? called('c_nan')
    : called('c_infinity', literal(Math.sign(number), 'f32'));
  return { ...(rep === 'f16' ? called('f16', own) : own), isStable: true };
}

/** A char or a short keeps its wrap-around: `(short)x` is `extractBits(x, 0u, 16u)`. */
export function converted(body: Body, given: Value, from: ScalarType, to: ScalarType): Value {
  const before = body.module.repOf(from);
  const after = body.module.repOf(to);
  if (from.scalar === to.scalar) return given;
  if (after === 'bool') return infixed(given, '!=', literal(0, before));
  const isSmall = !isFloat(to) && to.size < 4;
  const value = before === after && !isSmall ? given : body.atRunTime(given, from);
  // A negative float reaches an unsigned char by way of int.
  const whole = isFloat(from) && isSmall && after === 'u32' ? called('i32', value) : value;
  const own = before === after ? whole : called(after, whole);
  const keepsAll = !isSmall || before === 'bool' || (before === after && from.size < to.size);
  return keepsAll
    ? own
    : called('extractBits', own, literal(0, 'u32'), literal(8 * to.size, 'u32'));
}

export function unaryValue(body: Body, operator: string, given: Value, type: ScalarType): Value {
  if (operator === '!' && given.number !== undefined) return literal(1 - given.number, 'bool');
  const value = body.atRunTime(given, type);
  const isUnsigned = body.module.repOf(type) === 'u32';
  if (operator === '-' && isUnsigned) return infixed(literal(0, 'u32'), '-', value);
  return operator === '+' ? value : prefixed(operator, value);
}

function shifted(body: Body, left: Value, operator: string, count: Value, type: ScalarType): Value {
  const { number } = count;
  if (type.size === 8 && number !== undefined && number > 31)
    throw lacks('64-bit integers, whose upper half this shift needs');
  const isSound = number !== undefined && number >= 0 && number <= 31;
  const bits = isSound ? literal(number, 'u32') : called('u32', body.atRunTime(count, 'i32'));
  return infixed(body.atRunTime(left, type), operator, bits);
}

export function binaryValue(
  body: Body,
  left: Value,
  operator: string,
  right: Value,
  type: ScalarType,
): Value {
  if (operator === '<<' || operator === '>>') return shifted(body, left, operator, right, type);
  const isRefused = right.number === 0 && (operator === '/' || operator === '%');
  const second = isRefused || left.number !== undefined ? body.atRunTime(right, type) : right;
  return infixed(left, operator, second);
}
