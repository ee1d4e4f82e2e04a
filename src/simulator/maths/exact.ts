// Operations that round their exact result once: fused multiply-adds, and the directed roundings.
import { exponentOf, isOdd, ldexp, nextafter } from './bits.ts';
import { productError, sumError } from './pairs.ts';

/** As CUDA's suffixes: to the nearest, toward zero, up and down. */
export type Rounding = 'rn' | 'rz' | 'ru' | 'rd';

export interface Format {
  bits: number;
  /** The exponent of the smallest number above zero. */
  least: number;
  largest: number;
}

export const DOUBLE: Format = { bits: 53, least: -1074, largest: Number.MAX_VALUE };
export const SINGLE: Format = { bits: 24, least: -149, largest: 3.4028234663852886e38 };

/** whole · 2^exponent. */
export interface Exact {
  whole: bigint;
  exponent: number;
}

export function exactOf(x: number): Exact {
  const exponent = x === 0 ? 0 : exponentOf(x) - 52;
  return { whole: BigInt(ldexp(x, -exponent)), exponent };
}

function roundedTo(format: Format, rounding: Rounding, { whole, exponent }: Exact): number {
  const sign = whole < 0n ? -1 : 1;
  const size = whole * BigInt(sign);
  const dropped = Math.max(0, size.toString(2).length - format.bits, format.least - exponent);
  const unit = 1n << BigInt(dropped);
  const kept = size / unit;
  const rest = size % unit;
  const isOutward = rounding === (sign < 0 ? 'rd' : 'ru');
  const growsNearest = 2n * rest + (kept & 1n) > unit;
  const grows = rounding === 'rn' ? growsNearest : isOutward && rest > 0n;
  const result = ldexp(Number(kept) + Number(grows), exponent + dropped);
  if (result <= format.largest) return sign * result;
  return sign * (rounding === 'rn' || isOutward ? Infinity : format.largest);
}

const isOrdinary = (x: number): boolean => x !== 0 && Number.isFinite(x);

export function fmaIn(format: Format, rounding: Rounding, a: number, b: number, c: number): number {
  /** A sum of exactly zero is +0, but −0 when rounding down. */
  const plainSum = (x: number): number => (rounding === 'rd' ? -(-x - c) : x + c);
  if (!isOrdinary(a) || !isOrdinary(b)) return plainSum(a * b);
  if (!Number.isFinite(c)) return c;
  const left = exactOf(a);
  const right = exactOf(b);
  const addend = exactOf(c);
  const ofProduct = left.exponent + right.exponent;
  const exponent = Math.min(ofProduct, addend.exponent);
  const whole =
    ((left.whole * right.whole) << BigInt(ofProduct - exponent)) +
    (addend.whole << BigInt(addend.exponent - exponent));
  return whole === 0n ? plainSum(-c) : roundedTo(format, rounding, { whole, exponent });
}

export function multiplyIn(format: Format, rounding: Rounding, a: number, b: number): number {
  return isOrdinary(a) && isOrdinary(b) ? fmaIn(format, rounding, a, b, 0) : a * b;
}

/** So many more bits than a double has that the last can stand for all that follow it. */
const GUARD_BITS = 128;

export function divideIn(format: Format, rounding: Rounding, a: number, b: number): number {
  if (!isOrdinary(a) || !isOrdinary(b)) return a / b;
  const top = exactOf(a);
  const bottom = exactOf(b);
  const widened = top.whole << BigInt(GUARD_BITS);
  const sticky = widened % bottom.whole === 0n ? 0n : BigInt(Math.sign(a) * Math.sign(b));
  return roundedTo(format, rounding, {
    whole: 2n * (widened / bottom.whole) + sticky,
    exponent: top.exponent - bottom.exponent - GUARD_BITS - 1,
  });
}

export function sqrtIn(format: Format, rounding: Rounding, a: number): number {
  if (!isOrdinary(a) || a < 0) return Math.sqrt(a);
  const root = exactOf(Math.sqrt(a));
  const { whole, exponent } = exactOf(a);
  // The true root lies within half a unit of the nearest double, on the side that this tells.
  const side = Math.sign(
    Number((whole << BigInt(exponent - 2 * root.exponent)) - root.whole ** 2n),
  );
  return roundedTo(format, rounding, {
    whole: 8n * root.whole + BigInt(side),
    exponent: root.exponent - 3,
  });
}

/** An inexact sum takes the neighbour whose last bit is 1, so that a second rounding is still right. */
function sumToOdd(a: number, b: number): number {
  const sum = a + b;
  const error = sumError(a, b, sum);
  return error === 0 || Number.isNaN(error) || isOdd(sum) ? sum : nextafter(sum, error * Infinity);
}

/** For floats and narrower, whose product is exact in a double. The caller rounds to its own type. */
export function fmaf(a: number, b: number, c: number): number {
  return sumToOdd(a * b, c);
}

const isModerate = (x: number): boolean => Math.abs(x) > 1e-120 && Math.abs(x) < 1e120;

/** Boldo and Melquiond's emulation, where nothing in it can overflow or underflow. */
export function fma(a: number, b: number, c: number): number {
  if (!isModerate(a) || !isModerate(b) || !(Math.abs(c) < 1e300))
    return fmaIn(DOUBLE, 'rn', a, b, c);
  const product = a * b;
  const sum = product + c;
  return sum + sumToOdd(sumError(product, c, sum), productError(a, b, product));
}
