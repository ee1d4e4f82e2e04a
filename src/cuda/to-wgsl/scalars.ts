// C's scalars and their arithmetic, in WGSL's.
import { Misuse } from '../../simulator/fault.ts';
import { unsupported } from '../check/scope.ts';
import type { Constant } from '../check/tree.ts';
import { isFloat, type ScalarType, type Type } from '../check/types.ts';
import type { Body } from './body.ts';
import { called, infixed, literal, prefixed, type Value } from './wgsl.ts';

export function noteNarrowing({ module, line }: Body, type: Type): void {
  if (type.kind !== 'scalar' || type.size < 8) return;
  module.note(
    isFloat(type)
      ? 'WGSL has no double, so it is narrowed to float: about 7 digits, and not 16. A literal such as 0.5 is a double too.'
      : 'WGSL has no 64-bit integers, so long and size_t are narrowed to 32 bits.',
    line,
  );
}

export function constantValue({ module }: Body, value: Constant, type: ScalarType): Value {
  const number = isFloat(type) ? Math.fround(Number(value)) : Number(value);
  if (type.rep === 'f16') module.needs.add('f16');
  if (!isFloat(type) && number !== (type.rep === 'i32' ? number | 0 : number >>> 0))
    throw unsupported(`${value}, which needs more than 32 bits`);
  if (Number.isFinite(number)) return literal(number, type.rep);
  // WGSL has no constant infinity, but a function may return one.
  module.needs.add('fromBits');
  const bits = {
    text: `fromBits(${Number.isNaN(number) ? '0x7fc00000u' : number > 0 ? '0x7f800000u' : '0xff800000u'})`,
  };
  return { ...(type.rep === 'f16' ? called('f16', bits) : bits), isStable: true };
}

/** A char or a short keeps its wrap-around. */
export function wrapped(value: Value, type: ScalarType): Value {
  if (isFloat(type) || type.rep === 'bool' || type.size >= 4) return value;
  if (type.rep === 'u32') return infixed(value, '&', literal(2 ** (8 * type.size) - 1, 'u32'));
  return called('extractBits', value, literal(0, 'u32'), literal(8 * type.size, 'u32'));
}

export function converted(body: Body, value: Value, from: ScalarType, to: ScalarType): Value {
  if (to.rep === 'bool') return infixed(value, '!=', literal(0, from.rep));
  if (to.rep === 'f16') body.module.needs.add('f16');
  // A negative float reaches an unsigned char by way of int.
  const whole =
    isFloat(from) && !isFloat(to) && to.size < 4 && to.rep === 'u32' ? called('i32', value) : value;
  const own = from.rep === to.rep ? whole : called(to.rep, whole);
  return from.rep === 'bool' || (from.rep === to.rep && from.size <= to.size)
    ? own
    : wrapped(own, to);
}

/** WGSL works out what has only literals when it compiles, and refuses an overflow there. */
export function atRunTime(body: Body, value: Value, type: ScalarType): Value {
  return value.number === undefined ? value : body.temporary('let', type.rep, value);
}

export function unaryValue(operator: string, value: Value, type: ScalarType): Value {
  if (operator === '!' && value.number !== undefined) return literal(1 - value.number, 'bool');
  return operator === '-' && type.rep === 'u32'
    ? infixed(literal(0, 'u32'), '-', value)
    : prefixed(operator, value);
}

/** `type` and `rightType` are the operands'. */
export function binaryValue(
  body: Body,
  left: Value,
  operator: string,
  right: Value,
  type: ScalarType,
  rightType: ScalarType,
): Value {
  if (/^[/%]$/.test(operator) && right.number === 0 && !isFloat(type))
    throw new Misuse('This divides by zero.');
  if (operator !== '<<' && operator !== '>>')
    return infixed(
      right.number === undefined ? left : atRunTime(body, left, type),
      operator,
      right,
    );
  if (right.number !== undefined && (right.number < 0 || right.number > 31))
    throw type.size === 8
      ? unsupported('the upper half of a 64-bit integer')
      : new Misuse(`A shift must be by 0 to 31 bits, not ${right.number}.`);
  const count =
    right.number !== undefined
      ? literal(right.number, 'u32')
      : rightType.rep === 'u32'
        ? right
        : called('u32', right);
  return infixed(
    left.number !== undefined && type.rep === 'i32' ? { text: `i32(${left.text})` } : left,
    operator,
    count,
  );
}
