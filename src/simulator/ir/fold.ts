// Works out a computation whose arguments are constants, to the value that a thread would get.
import { MATHS } from '../maths/index.ts';
import type { BinaryOperator, Comparison, Computation, Constant, UnaryOperator } from './ir.ts';
import { bitsIn, isFloat, isSigned, readValue, rounded, roundToEven } from './scalars.ts';
import { wrapped, writeValue, type Scalar, type Value } from './scalars.ts';

const scratch = new DataView(new ArrayBuffer(8));

function saturated(value: number, type: Scalar): Value {
  const end = 1n << BigInt(bitsIn(type) - Number(isSigned(type)));
  const least = isSigned(type) ? -end : 0n;
  if (value >= end) return wrapped(end - 1n, type);
  return wrapped(value <= least ? least : BigInt(Math.trunc(value) || 0), type);
}

/** A double that a narrower float rounds as it would the integer itself: a last bit stands for all that is cut. */
function roundedToOdd(value: bigint): number {
  if (Number.isSafeInteger(Number(value))) return Number(value);
  const isInexact = (value & 0x7ffn) !== 0n;
  return Number(((value >> 11n) | BigInt(isInexact)) << 11n);
}

function converted({ type: from, value }: Constant, to: Scalar): Value {
  if (to === 'bool') return Number(Number(value) !== 0);
  if (!isFloat(to))
    return isFloat(from) ? saturated(Number(value), to) : wrapped(BigInt(value), to);
  return rounded(
    typeof value === 'bigint' && to !== 'f64' ? roundedToOdd(value) : Number(value),
    to,
  );
}

// prettier-ignore
function unaryOfFloat(operator: UnaryOperator, a: number): number {
  switch (operator) {
    case 'neg': return -a;
    case 'nearest': return roundToEven(a);
    case 'abs': case 'sqrt': case 'floor': case 'ceil': case 'trunc': return Math[operator](a);
    default: throw new Error(`A float has no ${operator}.`);
  }
}

// prettier-ignore
function unaryOfInteger(operator: UnaryOperator, a: bigint, bits: number): bigint {
  const digits = [...BigInt.asUintN(bits, a).toString(2).padStart(bits, '0')];
  switch (operator) {
    case 'neg': return -a;
    case 'not': return ~a;
    case 'abs': return a < 0n ? -a : a;
    case 'popcount': return BigInt(digits.filter((digit) => digit === '1').length);
    case 'leadingZeros': return BigInt(a ? digits.indexOf('1') : bits);
    case 'trailingZeros': return BigInt(bits - 1 - digits.lastIndexOf('1'));
    default: throw new Error(`An integer has no ${operator}.`);
  }
}

// prettier-ignore
function binaryOfFloats(operator: BinaryOperator, a: number, b: number): number {
  switch (operator) {
    case 'add': return a + b;
    case 'sub': return a - b;
    case 'mul': return a * b;
    case 'div': return a / b;
    case 'min': case 'max':
      return Math[operator](Number.isNaN(a) ? b : a, Number.isNaN(b) ? a : b);
    case 'copysign': return MATHS.copysign(a, b, 0);
    default: throw new Error(`Floats have no ${operator}.`);
  }
}

/** Before it wraps, and with a shift's count taken as it is. */
// prettier-ignore
export function exactly(operator: BinaryOperator, a: bigint, b: bigint): bigint {
  switch (operator) {
    case 'add': return a + b;
    case 'sub': return a - b;
    case 'mul': return a * b;
    case 'div': return b ? a / b : a;
    case 'rem': return b ? a % b : 0n;
    case 'and': return a & b;
    case 'or': return a | b;
    case 'xor': return a ^ b;
    case 'shl': return a << b;
    case 'shr': return a >> b;
    case 'min': return a < b ? a : b;
    case 'max': return a > b ? a : b;
    default: throw new Error(`Integers have no ${operator}.`);
  }
}

// prettier-ignore
function holds(comparison: Comparison, a: Value, b: Value): boolean {
  switch (comparison) {
    case 'eq': return a === b;
    case 'ne': return a !== b;
    case 'lt': return a < b;
    case 'le': return a <= b;
    case 'gt': return a > b;
    case 'ge': return a >= b;
  }
}

/** `args` stand for the computation's own. What `isChecked` would call a fault gets WGSL's value. */
export function fold(computation: Computation, args: readonly Constant[]): Value {
  const { type } = computation.result;
  const [a, b, c] = args.map(({ value }) => value);
  switch (computation.op) {
    case 'move':
      return a;
    case 'convert':
      return converted(args[0], type);
    case 'bitcast':
      writeValue(scratch, 0, args[0].type, a);
      return readValue(scratch, 0, type);
    case 'select':
      return a ? b : c;
    case 'compare':
      return Number(holds(computation.operator, a, b));
    case 'unary':
      if (isFloat(type)) return rounded(unaryOfFloat(computation.operator, Number(a)), type);
      return wrapped(unaryOfInteger(computation.operator, BigInt(a), bitsIn(type)), type);
    case 'binary': {
      const { operator } = computation;
      if (isFloat(type)) return rounded(binaryOfFloats(operator, Number(a), Number(b)), type);
      const isShift = operator === 'shl' || operator === 'shr';
      const right = isShift ? BigInt(b) & BigInt(bitsIn(type) - 1) : BigInt(b);
      return wrapped(exactly(operator, BigInt(a), right), type);
    }
    case 'maths': {
      const { name } = computation;
      const formula = (type === 'f32' && MATHS[`${name}f`]) || MATHS[name];
      return rounded(formula(Number(a), Number(b), Number(c)), type);
    }
    case 'element':
      throw new Error('An address is no constant.');
  }
}
