// printf's formats, with the digits that glibc prints: those of the exact value, with halves going to even.
import type { Value } from '../../simulator/ir/scalars.ts';
import { exponentOf, isNegative } from '../../simulator/maths/bits.ts';
import { exactOf } from '../../simulator/maths/exact.ts';

export type Category = 'integer' | 'float' | 'string' | 'pointer';

// prettier-ignore
const CATEGORIES: Record<string, Category | undefined> = {
  d: 'integer', i: 'integer', u: 'integer', o: 'integer', x: 'integer', X: 'integer', c: 'integer',
  f: 'float', F: 'float', e: 'float', E: 'float', g: 'float', G: 'float', a: 'float', A: 'float',
  s: 'string', p: 'pointer',
};

const BITS: Record<string, number | undefined> = {
  hh: 8,
  h: 16,
  l: 64,
  ll: 64,
  z: 64,
  t: 64,
  j: 64,
  L: 64,
};

/** A wider field is cut to this, so that a wild width cannot fill the memory. */
export const WIDEST = 2000;

const CONVERSION = /%([-+ 0#']*)(\*|\d*)(?:\.(\*|\d*))?(hh?|ll?|[ztjL])?([^]?)/g;

/** Such as “%-8.3lf”. */
export interface Conversion {
  text: string;
  index: number;
  flags: string;
  /** Digits, or “*” to take it from the arguments. */
  width: string;
  precision?: string;
  /** Of an integer. */
  bits: number;
  letter: string;
  /** “%%” has none, nor has what printf does not know. */
  category?: Category;
}

export function conversionsOf(format: string): Conversion[] {
  return [...format.matchAll(CONVERSION)].map((match) => {
    const [text, flags, width, precision, length, letter] = match;
    const bits = BITS[length] ?? 32;
    const category = CATEGORIES[letter];
    return { text, index: match.index, flags, width, precision, bits, letter, category };
  });
}

/** The whole number nearest to size · radix^places. */
function shifted(size: number, radix: bigint, places: number): bigint {
  const { whole, exponent } = exactOf(size);
  const top = (whole << BigInt(Math.max(0, exponent))) * radix ** BigInt(Math.max(0, places));
  const bottom = (1n << BigInt(Math.max(0, -exponent))) * radix ** BigInt(Math.max(0, -places));
  const quotient = top / bottom;
  return 2n * (top % bottom) + (quotient & 1n) > bottom ? quotient + 1n : quotient;
}

/** A number without its sign. The point stands between the first two parts. */
interface Digits {
  whole: string;
  fraction: string;
  exponent: string;
}

function split(digits: string, places: number, exponent = ''): Digits {
  const padded = digits.padStart(places + 1, '0');
  const point = padded.length - places;
  return { whole: padded.slice(0, point), fraction: padded.slice(point), exponent };
}

const signed = (n: number, digits: number): string =>
  (n < 0 ? '-' : '+') + String(Math.abs(n)).padStart(digits, '0');

/** The power of ten of the first digit, once the number is rounded to so many places after that. */
function decimalExponent(size: number, places: number): number {
  if (size === 0) return 0;
  let exponent = Math.floor(exponentOf(size) * Math.LOG10E * Math.LN2);
  while (String(shifted(size, 10n, places - exponent)).length > places + 1) exponent++;
  return exponent;
}

const fixed = (size: number, places: number): Digits =>
  split(String(shifted(size, 10n, places)), places);

function scientific(size: number, places: number): Digits {
  const exponent = decimalExponent(size, places);
  return split(String(shifted(size, 10n, places - exponent)), places, `e${signed(exponent, 2)}`);
}

function general(size: number, precision: number): Digits {
  const places = Math.max(1, precision) - 1;
  const exponent = decimalExponent(size, places);
  if (exponent < -4 || exponent > places) return scientific(size, places);
  return fixed(size, places - exponent);
}

function hexadecimal(size: number, places: number): Digits {
  const exponent = size === 0 ? 0 : Math.max(-1022, exponentOf(size));
  const digits = shifted(size, 2n, 4 * places - exponent).toString(16);
  return split(digits, places, `p${signed(exponent, 1)}`);
}

function floatDigits(size: number, letter: string, flags: string, precision?: number): string {
  const style = { f: fixed, e: scientific, g: general }[letter] ?? hexadecimal;
  const { whole, fraction, exponent } = style(size, precision ?? (letter === 'a' ? 13 : 6));
  const keepsPoint = flags.includes('#');
  const isTrimmed = letter === 'g' ? !keepsPoint : letter === 'a' && precision === undefined;
  let end = fraction.length;
  while (isTrimmed && fraction[end - 1] === '0') end--;
  return whole + (end > 0 || keepsPoint ? '.' : '') + fraction.slice(0, end) + exponent;
}

/** Zeros that pad a number go between its two parts. */
interface Field {
  prefix: string;
  body: string;
  takesZeros: boolean;
}

function signOf(isMinus: boolean, flags: string): string {
  return isMinus ? '-' : (['+', ' '].find((flag) => flags.includes(flag)) ?? '');
}

function floatField(value: number, letter: string, flags: string, precision?: number): Field {
  const sign = signOf(isNegative(value), flags);
  if (!Number.isFinite(value))
    return { prefix: sign, body: Number.isNaN(value) ? 'nan' : 'inf', takesZeros: false };
  const body = floatDigits(Math.abs(value), letter, flags, precision);
  return { prefix: letter === 'a' ? `${sign}0x` : sign, body, takesZeros: true };
}

function integerField(whole: bigint, letter: string, flags: string, precision?: number): Field {
  const digits = (whole < 0n ? -whole : whole).toString({ o: 8, x: 16 }[letter] ?? 10);
  let body = precision === 0 && whole === 0n ? '' : digits.padStart(precision ?? 0, '0');
  let prefix = letter === 'd' ? signOf(whole < 0n, flags) : '';
  if (flags.includes('#') && letter === 'x' && whole !== 0n) prefix = '0x';
  if (flags.includes('#') && letter === 'o' && !body.startsWith('0')) body = `0${body}`;
  return { prefix, body, takesZeros: precision === undefined };
}

const textField = (body: string): Field => ({ prefix: '', body, takesZeros: false });

/** It need read no more than `most` characters. */
type StringAt = (pointer: bigint, most?: number) => string;

function fieldOf(
  { category, letter, flags, bits }: Conversion,
  value: Value,
  precision: number | undefined,
  stringAt: StringAt,
): Field {
  if (category === 'float')
    return floatField(Number(value), letter.toLowerCase(), flags, precision);
  const whole = typeof value === 'bigint' || Number.isInteger(value) ? BigInt(value) : 0n;
  if (category === 'string' && whole === 0n) return textField((precision ?? 6) < 6 ? '' : '(null)');
  if (category === 'string') return textField(stringAt(whole, precision).slice(0, precision));
  if (category === 'pointer' && whole === 0n) return textField('(nil)');
  if (category === 'pointer') {
    const field = integerField(BigInt.asUintN(64, whole), 'x', '#', precision);
    return { ...field, prefix: signOf(false, flags) + field.prefix };
  }
  if (letter === 'c') return textField(String.fromCharCode(Number(whole & 255n)));
  if (letter === 'd' || letter === 'i')
    return integerField(BigInt.asIntN(bits, whole), 'd', flags, precision);
  return integerField(BigInt.asUintN(bits, whole), letter.toLowerCase(), flags, precision);
}

/** `next` gives each value that it takes. */
export function converted(conversion: Conversion, next: () => Value, stringAt: StringAt): string {
  const { flags, letter, category, text } = conversion;
  if (!category) return letter === '%' ? '%' : text;
  const amount = (written: string, most = WIDEST): number =>
    Math.max(-most, Math.min(most, Math.trunc(Number(written === '*' ? next() : written)) || 0));
  // A string's precision can only shorten it.
  const mostPlaces = category === 'string' ? Infinity : WIDEST;
  const width = amount(conversion.width);
  const places = conversion.precision === undefined ? -1 : amount(conversion.precision, mostPlaces);
  const field = fieldOf(conversion, next(), places < 0 ? undefined : places, stringAt);
  const isLeft = flags.includes('-') || width < 0;
  const zeros =
    field.takesZeros && flags.includes('0') && !isLeft ? width - field.prefix.length : 0;
  const plain = field.prefix + field.body.padStart(zeros, '0');
  const cased = letter === letter.toUpperCase() ? plain.toUpperCase() : plain;
  return isLeft ? cased.padEnd(Math.abs(width)) : cased.padStart(width);
}

export function formatted(format: string, values: readonly Value[], stringAt: StringAt): string {
  let taken = 0;
  const next = (): Value => values.at(taken++) ?? 0;
  let text = '';
  let end = 0;
  for (const conversion of conversionsOf(format)) {
    text += format.slice(end, conversion.index) + converted(conversion, next, stringAt);
    end = conversion.index + conversion.text.length;
  }
  return text + format.slice(end);
}
