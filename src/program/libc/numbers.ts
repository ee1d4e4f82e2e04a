// Numbers at the start of a text, as strtol, strtod and scanf read them.

/** Without the characters after it. */
export interface Parsed<T> {
  value: T;
  length: number;
  isOutOfRange: boolean;
}

/** Of 64 bits. The length is 0 if there is none. */
export function parseInteger(text: string, base: number, isSigned: boolean): Parsed<bigint> {
  let at = /^[-+]/.test(text) ? 1 : 0;
  const isHexadecimal = (base === 0 || base === 16) && /^[-+]?0x[\da-f]/i.test(text);
  const radix = isHexadecimal ? 16 : base || (text[at] === '0' ? 8 : 10);
  if (isHexadecimal) at += 2;
  const first = at;
  let size = 0n;
  for (; at < text.length && parseInt(text[at], radix) >= 0; at++)
    size = size * BigInt(radix) + BigInt(parseInt(text[at], radix));
  const isMinus = text[0] === '-';
  const most = isSigned ? 2n ** 63n - (isMinus ? 0n : 1n) : 2n ** 64n - 1n;
  const isOutOfRange = size > most;
  const kept = isOutOfRange ? most : size;
  const value = isMinus && (isSigned || !isOutOfRange) ? -kept : kept;
  return { value, length: at > first ? at : 0, isOutOfRange };
}

const FLOAT =
  /^[-+]?(?:0x(?=\.?[\da-f])(?<whole>[\da-f]*)\.?(?<fraction>[\da-f]*)(?:p(?<power>[-+]?\d+))?|(?<digits>\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?|(?<word>inf(?:inity)?|nan))/i;

export function parseReal(text: string, bytes: 4 | 8): Parsed<number> {
  const match = FLOAT.exec(text);
  if (!match) return { value: 0, length: 0, isOutOfRange: false };
  const groups: Record<string, string | undefined> = match.groups ?? {};
  const { whole = '', fraction = '', power = '0', digits, word } = groups;
  let size = Math.abs(Number(match[0]));
  if (word !== undefined) {
    size = /^i/i.test(word) ? Infinity : NaN;
  } else if (digits === undefined) {
    // In two steps, since the whole power of two may be out of range where the product is not.
    const exponent = Number(power) - 4 * fraction.length;
    const half = Math.trunc(exponent / 2);
    size = Number(`0x${whole}${fraction}`) * 2 ** half * 2 ** (exponent - half) || 0;
  }
  if (bytes === 4) size = Math.fround(size);
  const isTiny =
    size < (bytes === 4 ? 2 ** -126 : 2 ** -1022) && /[1-9a-f]/i.test(digits ?? whole + fraction);
  const isOutOfRange = word === undefined && (size === Infinity || isTiny);
  return { value: text[0] === '-' ? -size : size, length: match[0].length, isOutOfRange };
}
