// Roots, lengths, remainders and whole parts.
import { copysign, exponentOf, ldexp } from './bits.ts';
import { add, divide, exactProduct, ONE, pair, squareRoot } from './pairs.ts';

export function rsqrt(x: number): number {
  if (!(x > 0 && x < Infinity)) return 1 / Math.sqrt(x);
  const half = exponentOf(x) >> 1;
  return ldexp(divide(ONE, squareRoot(pair(ldexp(x, -2 * half)))).high, -half);
}

/** The length of a vector, or its reciprocal. It is scaled first, so that no square overflows. */
export function length(x: number, y: number, z: number, isReciprocal: boolean): number {
  const sizes = [Math.abs(x), Math.abs(y), Math.abs(z)];
  const largest = sizes.includes(Infinity) ? Infinity : Math.max(...sizes);
  if (largest === 0 || !Number.isFinite(largest)) return isReciprocal ? 1 / largest : largest;
  const exponent = exponentOf(largest);
  const parts = sizes.map((size) => ldexp(size, -exponent));
  const root = squareRoot(parts.map((part) => exactProduct(part, part)).reduce(add));
  return isReciprocal ? ldexp(divide(ONE, root).high, -exponent) : ldexp(root.high, exponent);
}

/** Halves go away from zero. */
export function round(x: number): number {
  const whole = Math.trunc(x);
  return Math.abs(x - whole) >= 0.5 ? whole + Math.sign(x) : whole;
}

/** Halves go to the even neighbour. */
export function rint(x: number): number {
  return Math.abs(x % 1) === 0.5 ? 2 * round(x / 2) : round(x);
}

/** x less the nearest multiple of y, or of two as near the even one. */
export function remainder(x: number, y: number): number {
  if (y === 0) return NaN;
  const step = Math.abs(y);
  let rest = Math.abs(x) % (2 * step);
  if (2 * rest > step) {
    rest -= step;
    if (2 * rest >= step) rest -= step;
  }
  return copysign(1, x) * rest;
}

export function logb(x: number): number {
  if (x === 0) return -Infinity;
  return Number.isFinite(x) ? exponentOf(x) : Math.abs(x);
}
