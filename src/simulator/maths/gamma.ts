// The gamma function and its logarithm, by Stirling's series.
import { expOfSum, log, logOfPair, logPair } from './exponential.ts';
import { add, divide, multiply, ONE, pair, PI, polynomial, scaled } from './pairs.ts';
import { subtract, type Pair } from './pairs.ts';
import { sinpi } from './trigonometric.ts';

export const EULER = pair(0.5772156649015329, -4.942915152430645e-18);

/** B₂ₙ / (2n (2n − 1)), for the Bernoulli numbers from B₄. */
// prettier-ignore
const STIRLING = Float64Array.of(
  -1 / 360, 1 / 1260, -1 / 1680, 1 / 1188, -691 / 360360, 1 / 156, -3617 / 122400, 43867 / 244188,
);

/** ln Γ(1 + h) / h, whose terms after −γ are ±ζ(n)/n. */
// prettier-ignore
const AT_ONE = Float64Array.of(
  -EULER.high, 1.6449340668482264 / 2, -1.2020569031595942 / 3, 1.0823232337111381 / 4, -1.03692775514337 / 5,
);
/** The same at 2: it adds the series of ln(1 + h). */
const AT_TWO = AT_ONE.map((term, n) => term + (n % 2 ? -1 : 1) / (n + 1));

/** For x above 0. Γ(x) = Γ(x + 1) / x takes it up to where the series is good. */
function logGamma(x: number): Pair {
  let z = pair(x);
  let product = ONE;
  for (; z.high < 16; z = add(z, ONE)) product = multiply(product, z);
  const inverse = 1 / z.high;
  const series = inverse * inverse * inverse * polynomial(STIRLING, inverse * inverse);
  const leading = subtract(multiply(add(z, pair(-0.5)), logOfPair(z)), z);
  const rest = add(scaled(logOfPair(scaled(PI, 2)), 0.5), divide(divide(ONE, z), pair(12)));
  return subtract(add(add(leading, rest), pair(series)), logOfPair(product));
}

/** ln |Γ(x)|. Below 0 it uses Γ(x) · Γ(−x) = −π / (x sin πx). */
function logSize(x: number): Pair {
  if (x > 0) return logGamma(x);
  const divisor = add(logPair(-x), logPair(Math.abs(sinpi(x))));
  return subtract(subtract(logOfPair(PI), divisor), logGamma(-x));
}

const isPole = (x: number): boolean => x <= 0 && Number.isInteger(x);

export function lgamma(x: number): number {
  if (isPole(x)) return Infinity;
  if (!Number.isFinite(x)) return Math.abs(x);
  if (x > 1e20) return x * (log(x) - 1);
  if (Math.abs(x) < 1e-20) return -log(Math.abs(x));
  // At its two zeros, the terms of Stirling's series cancel.
  if (Math.abs(x - 1) < 2e-4) return (x - 1) * polynomial(AT_ONE, x - 1) + 0;
  if (Math.abs(x - 2) < 2e-4) return (x - 2) * polynomial(AT_TWO, x - 2);
  return logSize(x).high;
}

export function tgamma(x: number): number {
  if (Math.abs(x) < 1e-20) return 1 / x;
  if (x > 172) return Infinity;
  if (isPole(x) || !Number.isFinite(x)) return NaN;
  const { high, low } = logSize(x);
  return (x < 0 ? Math.sign(sinpi(x)) : 1) * expOfSum(high, low);
}
