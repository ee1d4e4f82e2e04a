// Literals, and arithmetic on constants. It is C's, to the full 64 bits.
import { quote } from '../../runtime/faults.ts';
import { Misuse, spanOf, type Span } from '../../simulator/fault.ts';
import { halfBits, halfOf, isSigned } from '../../simulator/ir/scalars.ts';
import type { Constant, Expr } from './tree.ts';
import { DOUBLE, FLOAT, INT, isFloat, LONG, LONG_LONG, SIZE, UNSIGNED } from './types.ts';
import { arrayOf, CHAR, qualified, UNSIGNED_LONG_LONG, type ScalarType } from './types.ts';

/** The nearest double, or where that is not exact the neighbour that is odd, which a second rounding leaves right. */
function roundedToOdd(whole: bigint): number {
  const size = whole < 0n ? -whole : whole;
  if (size < 2n ** 53n) return Number(whole);
  const kept = size & 0x7ffn ? (size & ~0x7ffn) | 0x800n : size;
  return Number(whole < 0n ? -kept : kept);
}

/** An integer wraps. A float that is too large for an integer saturates, as on a GPU. */
export function valueIn(value: Constant, type: ScalarType): Constant {
  const { scalar } = type;
  if (scalar === 'bool') return BigInt(Number(value) !== 0);
  if (scalar === 'f64') return Number(value);
  if (isFloat(type)) {
    const real = typeof value === 'bigint' ? roundedToOdd(value) : value;
    if (scalar === 'f16' || scalar === 'bf16') return halfOf(halfBits(real, scalar), scalar);
    return Math.fround(real);
  }
  const wrap = (whole: bigint): bigint =>
    isSigned(scalar) ? BigInt.asIntN(8 * type.size, whole) : BigInt.asUintN(8 * type.size, whole);
  if (typeof value === 'bigint') return wrap(value);
  // A GPU converts to 32 bits at least, and a narrower integer takes the low bits of that.
  const end = 1n << BigInt(8 * Math.max(4, type.size) - Number(isSigned(scalar)));
  const low = isSigned(scalar) ? -end : 0n;
  const whole = BigInt(Math.trunc(Math.max(-1e20, Math.min(1e20, value)) || 0));
  return wrap(whole < low ? low : whole >= end ? end - 1n : whole);
}

export function constant(value: Constant, type: ScalarType, span: Span): Expr {
  return { kind: 'constant', type, ...spanOf(span), value: valueIn(value, type) };
}

export function numberLiteral(written: string, span: Span): Expr {
  const text = written.replaceAll("'", '').toLowerCase();
  const whole = /^(0x[\da-f]+|0b[01]+|0[0-7]*|[1-9]\d*)(u?l{0,2}|l{1,2}u)$/.exec(text);
  if (whole) {
    const [, digits, suffix] = whole;
    const value = BigInt(digits.replace(/^0(?=\d)/, '0o'));
    const longs = suffix.replace('u', '').length;
    const candidates = [INT, UNSIGNED, LONG, SIZE, LONG_LONG, UNSIGNED_LONG_LONG].slice(2 * longs);
    const isAllowed = ({ scalar }: ScalarType): boolean =>
      suffix.includes('u') ? !isSigned(scalar) : isSigned(scalar) || digits.startsWith('0');
    const type = candidates.find((each) => isAllowed(each) && valueIn(value, each) === value);
    if (type) return constant(value, type, span);
    throw new Misuse(`${quote(written)} is too large a number.`);
  }
  const [, decimal, head = '', tail = '', exponent, suffix] =
    (/^(?:((?:\d+\.\d*|\.\d+)(?:e[+-]?\d+)?|\d+e[+-]?\d+)|0x([\da-f]*)(?:\.([\da-f]*))?p([+-]?\d+))([fl]?)$/.exec(
      text,
    ) ?? []) as (string | undefined)[];
  if (suffix === undefined)
    throw new Misuse(
      `${quote(written)} is not a number.${/^\d+f$/.test(text) ? ' A float needs a point, as in 2.0f.' : ''}`,
      'syntax',
    );
  const value = decimal
    ? Number(decimal)
    : parseInt(head + tail, 16) * 2 ** (Number(exponent) - 4 * tail.length);
  return constant(value, suffix === 'f' ? FLOAT : DOUBLE, span);
}

const ESCAPES: Record<string, string | undefined> = {
  a: '\x07',
  b: '\b',
  e: '\x1b',
  f: '\f',
  n: '\n',
  r: '\r',
  t: '\t',
  v: '\v',
  '\n': '',
};

/** An escaped byte past ASCII, such as "\xff", is held as the lone surrogate this much above it. */
const RAW_BYTES = 0xdc00;
const ESCAPE = /\\(x[\da-fA-F]{1,2}|u[\da-fA-F]{4}|U000[\da-fA-F]{5}|[0-7]{1,3}|[^])/g;

export function unescaped(text: string): string {
  return text.replace(ESCAPE, (_, code: string) => {
    if (/^u./i.test(code)) return String.fromCodePoint(parseInt(code.slice(1), 16));
    if (!/^(x.|[0-7])/.test(code)) return ESCAPES[code] ?? code;
    const byte = (code[0] === 'x' ? parseInt(code.slice(1), 16) : parseInt(code, 8)) & 0xff;
    return String.fromCharCode(byte < 0x80 ? byte : RAW_BYTES + byte);
  });
}

/** Of a literal that has no escapes left, without its zero. */
export function bytesOf(text: string): Uint8Array {
  const parts = text.split(/([\udc80-\udcff])/u);
  if (parts.length === 1) return new TextEncoder().encode(text);
  return Uint8Array.from(
    parts.flatMap((part, i) => (i % 2 === 1 ? part.charCodeAt(0) - RAW_BYTES : [...bytesOf(part)])),
  );
}

/** `text` has no escapes left. */
export function stringLiteral(text: string, span: Span): Expr {
  const length = bytesOf(text).length + 1;
  const type = arrayOf(qualified(CHAR, { isConst: true }), length);
  return { kind: 'string', type, ...spanOf(span), text };
}

// One table serves both, since JavaScript's operators take two numbers or two BigInts.
// prettier-ignore
const OPERATORS: Record<string, (a: number, b: number) => number | boolean> = {
  '+': (a, b) => a + b, '-': (a, b) => a - b, '*': (a, b) => a * b, '/': (a, b) => a / b, '%': (a, b) => a % b,
  '&': (a, b) => a & b, '|': (a, b) => a | b, '^': (a, b) => a ^ b, '<<': (a, b) => a << b, '>>': (a, b) => a >> b,
  '<': (a, b) => a < b, '>': (a, b) => a > b, '<=': (a, b) => a <= b, '>=': (a, b) => a >= b, '==': (a, b) => a === b, '!=': (a, b) => a !== b,
};

/** Whether a result, worked out exactly, is too large for a signed type. */
export const overflows = (exact: Constant, type: ScalarType): boolean =>
  isSigned(type.scalar) && valueIn(exact, type) !== exact;

/** What C leaves undefined is not folded, so that it is reported if it ever runs. */
export function folded(expr: Expr & { kind: 'binary' }): Expr {
  const { operator, left, right, type } = expr;
  if (left.kind !== 'constant' || right.kind !== 'constant' || type.kind !== 'scalar') return expr;
  const isShift = operator === '<<' || operator === '>>';
  if (isShift && (right.value < 0 || right.value >= 8 * type.size)) return expr;
  if ((operator === '/' || operator === '%') && right.value === 0n) return expr;
  if (operator === '%' && right.value === -1n && overflows(-left.value, type)) return expr;
  const value = OPERATORS[operator](left.value as number, right.value as number);
  if (typeof value === 'boolean') return constant(BigInt(value), type, expr);
  // Since C++20 a left shift wraps.
  return !isShift && overflows(value, type) ? expr : constant(value, type, expr);
}
