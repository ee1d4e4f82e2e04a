// Literals, and arithmetic on constants. It is C's, to the full 64 bits.
import { quote } from '../../runtime/faults.ts';
import { Misuse } from '../../simulator/fault.ts';
import { WRAP } from '../../wgsl/scalars.ts';
import type { Constant, Expr } from './tree.ts';
import { DOUBLE, FLOAT, INT, isFloat, LONG, SIZE, UNSIGNED, type ScalarType } from './types.ts';

/** A float that is too large for an integer saturates, as on a GPU. */
function valueIn(value: Constant, type: ScalarType): Constant {
  if (type.rep === 'bool') return BigInt(Number(value) !== 0);
  if (isFloat(type)) return type.size === 8 ? Number(value) : WRAP[type.rep](Number(value));
  const wrap = (whole: bigint, bits: number): bigint =>
    type.rep === 'i32' ? BigInt.asIntN(bits, whole) : BigInt.asUintN(bits, whole);
  if (typeof value === 'bigint') return wrap(value, 8 * type.size);
  const end = 1n << BigInt(8 * Math.max(4, type.size) - Number(type.rep === 'i32'));
  const [whole, low] = [
    BigInt(Math.trunc(Math.max(-1e20, Math.min(1e20, value)) || 0)),
    type.rep === 'i32' ? -end : 0n,
  ];
  return wrap(whole < low ? low : whole >= end ? end - 1n : whole, 8 * type.size);
}

export function constant(value: Constant, type: ScalarType, line: number): Expr {
  return { kind: 'constant', type, line, value: valueIn(value, type) };
}

export function numberLiteral(written: string, line: number): Expr {
  const text = written.replaceAll("'", '').toLowerCase();
  const whole = /^(0x[\da-f]+|0b[01]+|0[0-7]*|[1-9]\d*)(u?l{0,2}|l{1,2}u)$/.exec(text);
  if (whole) {
    const [, digits, suffix] = whole;
    const value = BigInt(digits.replace(/^0(?=\d)/, '0o'));
    const type = [INT, UNSIGNED, LONG, SIZE].find(
      (each) =>
        (each.size === 8 || !suffix.includes('l')) &&
        (suffix.includes('u')
          ? each.rep === 'u32'
          : each.rep === 'i32' || digits.startsWith('0')) &&
        valueIn(value, each) === value,
    );
    if (type) return constant(value, type, line);
    throw new Misuse(`${quote(written)} is too large a number.`);
  }
  const [, decimal, head = '', tail = '', exponent, suffix] =
    (/^(?:((?:\d+\.\d*|\.\d+)(?:e[+-]?\d+)?|\d+e[+-]?\d+)|0x([\da-f]*)\.?([\da-f]*)p([+-]?\d+))([fl]?)$/.exec(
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
  return constant(value, suffix === 'f' ? FLOAT : DOUBLE, line);
}

const ESCAPES: Record<string, string | undefined> = {
  a: '\x07',
  b: '\b',
  f: '\f',
  n: '\n',
  r: '\r',
  t: '\t',
  v: '\v',
  '\n': '',
};

export function unescaped(text: string): string {
  return text.replace(/\\(x[\da-fA-F]{1,2}|[0-7]{1,3}|[^])/g, (_, code: string) =>
    /^(x.|[0-7])/.test(code)
      ? String.fromCharCode(code[0] === 'x' ? parseInt(code.slice(1), 16) : parseInt(code, 8))
      : (ESCAPES[code] ?? code),
  );
}

// One table serves both, since JavaScript's operators take two numbers or two BigInts.
// prettier-ignore
const OPERATORS: Record<string, (a: number, b: number) => number | boolean> = {
  '+': (a, b) => a + b, '-': (a, b) => a - b, '*': (a, b) => a * b, '/': (a, b) => a / b, '%': (a, b) => a % b,
  '&': (a, b) => a & b, '|': (a, b) => a | b, '^': (a, b) => a ^ b, '<<': (a, b) => a << b, '>>': (a, b) => a >> b,
  '<': (a, b) => a < b, '>': (a, b) => a > b, '<=': (a, b) => a <= b, '>=': (a, b) => a >= b, '==': (a, b) => a === b, '!=': (a, b) => a !== b,
};

/** What C leaves undefined is not folded, since it may lie in code that never runs. */
export function folded(expr: Expr & { kind: 'binary' }): Expr {
  const { operator, left, right, type, line } = expr;
  if (left.kind !== 'constant' || right.kind !== 'constant' || type.kind !== 'scalar') return expr;
  if (/^[/%]$/.test(operator) && right.value === 0n) return expr;
  if (/<<|>>/.test(operator) && (right.value < 0 || right.value >= 8 * type.size)) return expr;
  const value = OPERATORS[operator](left.value as number, right.value as number);
  return constant(typeof value === 'boolean' ? BigInt(value) : value, type, line);
}
