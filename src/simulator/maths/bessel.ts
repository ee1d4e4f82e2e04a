// Bessel's functions of whole order: power series in double-double near zero, and Hankel's expansion far from it.
import { exp, logPair } from './exponential.ts';
import { EULER } from './gamma.ts';
import { add, divide, exactProduct, LN2, multiply, ONE, pair, PI, scaled } from './pairs.ts';
import { subtract, type Pair } from './pairs.ts';
import { cos, sin } from './trigonometric.ts';

/** From here on, the least term of the expansion is too small to show. */
const FAR = 25;
/** The recurrences take a step for each order, and a call must not take long. */
const HIGHEST_ORDER = 10_000;

/**
 * Σ (±x²/4)^k (x/2)^order / (k! (k + order)!), for order 0 or 1. In `weighted`, each term is multiplied
 * by the sum of the harmonic numbers of k and k + order.
 */
function series(order: number, x: number, sign: number): { plain: Pair; weighted: Pair } {
  const ratio = scaled(exactProduct(x, x), sign / 4);
  let term = pair(order ? x / 2 : 1);
  let weight = pair(order);
  let plain = term;
  let weighted = scaled(term, order);
  for (let k = 1; k < 12 + 2.5 * x; k++) {
    term = divide(multiply(term, ratio), pair(k * (k + order)));
    weight = add(weight, divide(pair(2 * k + order), pair(k * (k + order))));
    plain = add(plain, term);
    weighted = add(weighted, multiply(term, weight));
  }
  return { plain, weighted };
}

/** The terms of Hankel's expansion, summed by their number modulo 4. */
function expansion(order: number, x: number): number[] {
  const sums = [0, 0, 0, 0];
  let term = 1;
  for (let k = 1; k < 28; k++) {
    term *= (4 * order - (2 * k - 1) * (2 * k - 1)) / (8 * k * x);
    sums[k % 4] += term;
  }
  sums[0] += 1;
  return sums;
}

/** J, or a quarter turn `behind` it Y. */
function wave(order: number, x: number, behind: number): number {
  if (x === Infinity) return 0;
  const [a, b, c, d] = expansion(order, x);
  // √2 times the cosine of x − π/4, and of that less each further quarter turn.
  const phases = [cos(x) + sin(x), sin(x) - cos(x), -cos(x) - sin(x), cos(x) - sin(x)];
  const turn = order + behind;
  return ((a - c) * phases[turn] - (b - d) * phases[turn + 1]) / Math.sqrt(PI.high) / Math.sqrt(x);
}

function firstKind(order: number, x: number): number {
  const size = Math.abs(x);
  const value = size < FAR ? series(order, size, -1).plain.high : wave(order, size, 0);
  return order && x < 0 ? -value : value;
}

function secondKind(order: number, x: number): number {
  if (!(x > 0)) return x === 0 ? -Infinity : NaN;
  if (x >= FAR) return wave(order, x, 1);
  if (order && x < 1e-20) return -2 / PI.high / x;
  const { plain, weighted } = series(order, x, -1);
  const logarithm = add(subtract(logPair(x), LN2), EULER);
  const sum = subtract(multiply(scaled(logarithm, 2), plain), weighted);
  return divide(order ? subtract(sum, scaled(divide(ONE, pair(x)), 2)) : sum, PI).high;
}

function modified(order: number, x: number): number {
  const size = Math.abs(x);
  const sign = order && x < 0 ? -1 : 1;
  if (size < 500) return sign * series(order, size, 1).plain.high;
  if (size === Infinity) return sign * size;
  const [a, b, c, d] = expansion(order, size);
  const root = exp(size / 2);
  return ((sign * root * (a + (c - b - d))) / Math.sqrt(2 * PI.high * size)) * root;
}

export const j0 = (x: number): number => firstKind(0, x);
export const j1 = (x: number): number => firstKind(1, x);
export const y0 = (x: number): number => secondKind(0, x);
export const y1 = (x: number): number => secondKind(1, x);
export const i0 = (x: number): number => modified(0, x);
export const i1 = (x: number): number => modified(1, x);

/** f(n + 1) = 2n/x · f(n) − f(n − 1). */
function upward(order: number, x: number, first: number, second: number): number {
  let before = first;
  let value = second;
  for (let n = 1; n < order && Number.isFinite(value); n++) {
    const next = ((2 * n) / x) * value - before;
    before = value;
    value = next;
  }
  return order === 0 ? first : value;
}

export function yn(order: number, x: number): number {
  return order < 0 || order > HIGHEST_ORDER ? NaN : upward(order, x, y0(x), y1(x));
}

export function jn(order: number, x: number): number {
  if (order < 0 || order > HIGHEST_ORDER) return NaN;
  if (order < 2 || !(Math.abs(x) < order)) return upward(order, x, j0(x), j1(x));
  // Here the recurrence is stable only downward. It gives the ratio of each order to the one below.
  let ratio = 0;
  let product = 1;
  for (let n = 2 * order + 30; n > 1; n--) {
    ratio = x / (2 * n - x * ratio);
    if (n <= order) product *= ratio;
  }
  const isFirstLarger = Math.abs(j0(x)) > Math.abs(j1(x));
  return product * (isFirstLarger ? (j0(x) * x) / (2 - x * ratio) : j1(x));
}
