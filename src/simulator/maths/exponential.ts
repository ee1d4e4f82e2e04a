// Exponentials, logarithms and powers.
import { copysign, exponentOf, isNegative, ldexp } from './bits.ts';
import { add, divide, exactSum, LN2, multiply, oddSeries, ONE, pair, type Pair } from './pairs.ts';
import { productError, scaled, squareRoot, subtract, sumError, upperHalf } from './pairs.ts';

/** ln 2 in two parts, the first so short that its product with any exponent is exact. */
const LN2_HEAD = upperHalf(LN2.high);
const LN2_TAIL = LN2.high - LN2_HEAD + LN2.low;

/** 2^(j/32) for each j below 32. */
const POWERS: Pair[] = [ONE];
const ROOT_32_OF_TWO = [2, 4, 8, 16, 32].reduce((root) => squareRoot(root), pair(2));
while (POWERS.length < 32) POWERS.push(multiply(POWERS[POWERS.length - 1], ROOT_32_OF_TWO));

/** ln(j/64), by j, each worked out when it is first needed. */
const LOGARITHMS = new Array<Pair | undefined>(92).fill(undefined);

function logOfNode(j: number): Pair {
  const s = divide(pair(j - 64), pair(j + 64));
  return scaled(oddSeries(s, multiply(s, s)), 2);
}

/** e^r − 1 − r, for |r| up to ln 2 / 64. */
function expRemainder(r: number): number {
  return r * r * (1 / 2 + r * (1 / 6 + r * (1 / 24 + r * (1 / 120 + r * (1 / 720 + r / 5040)))));
}

/** e^(x + low). With x = k · ln 2 / 32 + r, that is 2^(k/32) · e^r. */
export function expOfSum(x: number, low: number): number {
  if (!(Math.abs(x) < 750)) return x < 0 ? 0 : x * Infinity;
  const k = Math.floor(x * (32 / LN2.high) + 0.5);
  const r = x - k * (LN2_HEAD / 32) + (low - k * (LN2_TAIL / 32));
  const power = POWERS[k & 31];
  return ldexp(power.high + (power.low + power.high * (r + expRemainder(r))), k >> 5);
}

export const exp = (x: number): number => expOfSum(x, 0);

/** e^x to about 66 bits, for |x| below 600. Near 0, what it adds to 1 has about 60. */
export function expPair(x: number): Pair {
  const k = Math.floor(x * (32 / LN2.high) + 0.5);
  const r = exactSum(x - k * (LN2_HEAD / 32), -k * (LN2_TAIL / 32));
  const growth = exactSum(r.high, r.low + expRemainder(r.high));
  return scaled(multiply(POWERS[k & 31], add(ONE, growth)), ldexp(1, k >> 5));
}

export function expm1Pair(x: number): Pair {
  return Math.abs(x) < 0.01 ? exactSum(x, expRemainder(x)) : subtract(expPair(x), ONE);
}

export function expm1(x: number): number {
  if (x === 0) return x;
  return Math.abs(x) < 50 ? expm1Pair(x).high : exp(x) - 1;
}

/** ln x to about 68 bits, for a finite x above 0. With x = 2^e · m and c near m, ln(m/c) = 2 atanh(s). */
export function logPair(x: number): Pair {
  let exponent = exponentOf(x);
  let m = ldexp(x, -exponent);
  if (m > Math.SQRT2) {
    m /= 2;
    exponent++;
  }
  const j = Math.floor(64 * m + 0.5);
  const node = (LOGARITHMS[j] ??= logOfNode(j));
  const c = j / 64;
  const sum = m + c;
  const s = (m - c) / sum;
  const back = s * sum;
  const sLow = (m - c - back - productError(s, sum, back) - s * sumError(m, c, sum)) / sum;
  const q = s * s;
  const series = 2 * (sLow + s * q * (1 / 3 + q * (1 / 5 + q * (1 / 7 + q / 9))));
  const head = exponent * LN2_HEAD;
  const withNode = head + node.high;
  const high = withNode + 2 * s;
  const errors = sumError(head, node.high, withNode) + sumError(withNode, 2 * s, high);
  return exactSum(high, series + errors + node.low + exponent * LN2_TAIL);
}

export const logOfPair = (x: Pair): Pair => add(logPair(x.high), pair(x.low / x.high));

const hasLogarithm = (x: number): boolean => x > 0 && x < Infinity;
const logAtEdge = (x: number): number => (x === 0 ? -Infinity : x > 0 ? x : NaN);

const LN10 = pair(2.302585092994046, -2.1707562233822494e-16);

export const log = (x: number): number => (hasLogarithm(x) ? logPair(x).high : logAtEdge(x));

export function log2(x: number): number {
  return hasLogarithm(x) ? divide(logPair(x), LN2).high : logAtEdge(x);
}

export function log10(x: number): number {
  return hasLogarithm(x) ? divide(logPair(x), LN10).high : logAtEdge(x);
}

/** ln(1 + x), for a finite x above −1. */
export function log1pOfPair(x: Pair): number {
  const { high, low } = x;
  if (Math.abs(high) < 1e-9) return high + (low - (high * high) / 2);
  return logOfPair(add(ONE, x)).high;
}

export function log1p(x: number): number {
  if (x === 0) return x;
  return hasLogarithm(1 + x) ? log1pOfPair(pair(x)) : logAtEdge(1 + x);
}

function expOfProduct(logarithm: Pair, y: number): number {
  const product = logarithm.high * y;
  return expOfSum(product, productError(logarithm.high, y, product) + logarithm.low * y);
}

export const exp2 = (x: number): number => expOfProduct(LN2, x);
export const exp10 = (x: number): number => expOfProduct(LN10, x);

export function pow(x: number, y: number): number {
  if (y === 2) return x * x;
  if (y === 0 || x === 1) return 1;
  if (Number.isNaN(x) || Number.isNaN(y)) return NaN;
  const size = Math.abs(x);
  if (!Number.isFinite(y)) return size === 1 ? 1 : size > 1 === y > 0 ? Infinity : 0;
  const sign = isNegative(x) && Math.abs(y % 2) === 1 ? -1 : 1;
  if (!hasLogarithm(size)) return sign * (size > 1 === y > 0 ? Infinity : 0);
  if (x < 0 && !Number.isInteger(y)) return NaN;
  return size === 1 ? sign : sign * expOfProduct(logPair(size), y);
}

function cubeRoot(x: number, direction: number): number {
  const { high, low } = divide(logPair(Math.abs(x)), pair(3 * direction));
  return copysign(expOfSum(high, low), x);
}

export const cbrt = (x: number): number => (hasLogarithm(Math.abs(x)) ? cubeRoot(x, 1) : x);
export const rcbrt = (x: number): number => (hasLogarithm(Math.abs(x)) ? cubeRoot(x, -1) : 1 / x);
