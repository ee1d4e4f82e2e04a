// The hyperbolic functions and their inverses, from exponentials and logarithms in double-double.
import { copysign } from './bits.ts';
import { exp, expm1, expm1Pair, expOfSum, expPair, log1pOfPair, logPair } from './exponential.ts';
import { add, divide, exactProduct, exactSum, LN2, multiply, ONE, pair } from './pairs.ts';
import { squareRoot } from './pairs.ts';

/** Below this, x³ is lost beside x. */
const TINY = 1e-9;
/** Above this, e^−x is lost beside e^x. */
const LARGE = 25;
/** Above this, 1 is lost beside x². */
const HUGE = 1e10;

/** e^x / 2, which may be finite where e^x is not. */
function halfExp(x: number): number {
  const { high, low } = add(pair(x), pair(-LN2.high, -LN2.low));
  return Number.isFinite(x) ? expOfSum(high, low) : x;
}

export function sinh(x: number): number {
  const size = Math.abs(x);
  if (size < TINY) return x;
  if (!(size < LARGE)) return copysign(halfExp(size), x);
  const growth = expm1Pair(size);
  return copysign(add(growth, divide(growth, add(growth, ONE))).high / 2, x);
}

export function cosh(x: number): number {
  const size = Math.abs(x);
  if (!(size < LARGE)) return halfExp(size);
  const power = expPair(size);
  return add(power, divide(ONE, power)).high / 2;
}

export function tanh(x: number): number {
  const size = Math.abs(x);
  if (size < TINY) return x;
  if (!(size < LARGE)) return Math.sign(x);
  const growth = expm1Pair(2 * size);
  return copysign(divide(growth, add(growth, pair(2))).high, x);
}

/** Networks use it for every element, and a float needs no double-double. */
export function tanhf(x: number): number {
  const size = Math.abs(x);
  if (!(size < LARGE)) return Math.sign(x);
  const growth = size < 0.005 ? expm1(2 * size) : exp(2 * size) - 1;
  return copysign(growth / (growth + 2), x);
}

const logOfTwice = (x: number): number => (x < Infinity ? add(logPair(x), LN2).high : x);

export function asinh(x: number): number {
  const size = Math.abs(x);
  if (size < TINY) return x;
  if (!(size < HUGE)) return copysign(logOfTwice(size), x);
  const square = exactProduct(x, x);
  const excess = divide(square, add(ONE, squareRoot(add(square, ONE))));
  return copysign(log1pOfPair(add(pair(size), excess)), x);
}

export function acosh(x: number): number {
  if (x < 1) return NaN;
  if (!(x < HUGE)) return logOfTwice(x);
  const above = exactSum(x, -1);
  return log1pOfPair(add(above, squareRoot(multiply(above, exactSum(x, 1)))));
}

export function atanh(x: number): number {
  const size = Math.abs(x);
  if (size < TINY) return x;
  if (!(size < 1)) return size === 1 ? x * Infinity : NaN;
  return copysign(log1pOfPair(divide(pair(2 * size), exactSum(1, -size))) / 2, x);
}
