// The error function and its kin. Away from zero they come from erfcx(x) = e^(x²) · erfc(x), which is smooth.
import { copysign } from './bits.ts';
import { expOfSum, log } from './exponential.ts';
import { add, coefficientsOf, divide, exactProduct, factorial, multiply, ONE } from './pairs.ts';
import { pair, PI, polynomial, scaled, squareRoot, subtract, type Pair } from './pairs.ts';

/** 2/√π, which is erf's slope at 0. */
const SLOPE = divide(pair(2), squareRoot(PI));
const ROOT_HALF = squareRoot(pair(0.5));

/** Taylor's series at 0 serves below the first, series at nodes an eighth apart below the second. */
const NEAR = 0.75;
const FAR = 8;

/** In x², from the term in x³. */
const AT_ZERO = coefficientsOf(15, (n) => (n % 2 ? 1 : -1) / (factorial(n + 1) * (2 * n + 3)));

function erfNearZero(x: number): Pair {
  return multiply(SLOPE, add(pair(x), pair(x * x * x * polynomial(AT_ZERO, x * x))));
}

/** Laplace's continued fraction: √π · erfcx(x) = 1 / (x + ½ / (x + 1 / (x + …))). */
function continuedFraction(x: number): Pair {
  let denominator = pair(x);
  for (let n = 14 + Math.ceil(400 / (x * x)); n > 0; n--)
    denominator = add(pair(x), divide(pair(n / 2), denominator));
  return divide(scaled(SLOPE, 0.5), denominator);
}

const AT_NODES = new Array<Float64Array | undefined>(8 * FAR + 1).fill(undefined);

/** Taylor's coefficients, from the equation y′ = 2xy − 2/√π. */
function seriesAt(x: number): Float64Array {
  const value = continuedFraction(x);
  const terms = [value, subtract(multiply(pair(2 * x), value), SLOPE)];
  for (let n = 1; n < 13; n++)
    terms.push(divide(add(multiply(pair(x), terms[n]), terms[n - 1]), pair((n + 1) / 2)));
  return Float64Array.from(terms, (term) => term.high);
}

function erfcxFromNear(x: number): number {
  if (x > 1e9) return SLOPE.high / 2 / x;
  if (x > FAR) return continuedFraction(x).high;
  const j = Math.floor(8 * x + 0.5);
  return polynomial((AT_NODES[j] ??= seriesAt(j / 8)), x - j / 8);
}

/** e^(±x²), with no rounding of the square. */
function expOfSquare(x: number, sign: number): number {
  const { high, low } = exactProduct(x, x);
  return expOfSum(sign * high, sign * low);
}

export function erfc(x: number): number {
  if (x >= NEAR) return expOfSquare(x, -1) * erfcxFromNear(x);
  return x <= -NEAR ? 2 - erfc(-x) : subtract(ONE, erfNearZero(x)).high;
}

export function erf(x: number): number {
  if (Math.abs(x) > 6) return Math.sign(x);
  return copysign(Math.abs(x) >= NEAR ? 1 - erfc(Math.abs(x)) : erfNearZero(x).high, x);
}

export function erfcx(x: number): number {
  return x >= NEAR ? erfcxFromNear(x) : expOfSquare(x, 1) * erfc(x);
}

export function normcdf(x: number): number {
  if (Math.abs(x) > 40) return Number(x > 0);
  const { high, low } = multiply(pair(-x), ROOT_HALF);
  // In the tail, the rounding of the argument would show.
  return (erfc(high) - low * SLOPE.high * expOfSquare(high, -1)) / 2;
}

/** Newton's method. It has converged once a step is this small beside the value. */
function solve(start: number, step: (x: number) => number): number {
  for (let x = start; ;) {
    const change = step(x);
    x += change;
    if (!(Math.abs(change) > 1e-9 * Math.abs(x))) return x;
  }
}

export function erfinv(y: number): number {
  if (y === 0) return y;
  if (Math.abs(y) > 0.7) return copysign(1, y) * erfcinv(1 - Math.abs(y));
  const shortfall = (x: number): number => subtract(pair(y), erfNearZero(x)).high;
  return solve(y / SLOPE.high, (x) => (shortfall(x) * expOfSquare(x, 1)) / SLOPE.high);
}

export function erfcinv(y: number): number {
  if (y > 1) return -erfcinv(2 - y);
  if (y >= 0.5) return erfinv(1 - y);
  if (!(y > 0)) return y === 0 ? Infinity : NaN;
  // The logarithm of erfc is nearly a parabola, and does not underflow.
  const target = log(y);
  return solve(Math.sqrt(-target), (x) => {
    const smooth = erfcx(x);
    return ((log(smooth) - (x * x + target)) * smooth) / SLOPE.high;
  });
}

export const normcdfinv = (p: number): number => 0 - Math.SQRT2 * erfcinv(2 * p);
