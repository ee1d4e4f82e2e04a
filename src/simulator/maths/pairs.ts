// Double-double arithmetic: a number as the sum of two doubles, which has about 106 bits.

export interface Pair {
  high: number;
  /** At most half a unit in the last place of `high`. */
  low: number;
}

export const pair = (high: number, low = 0): Pair => ({ high, low });

export const ONE = pair(1);
export const PI = pair(3.141592653589793, 1.2246467991473532e-16);
export const LN2 = pair(0.6931471805599453, 2.3190468138462996e-17);

/** What rounding took from `sum`, which is a + b. Knuth's two-sum. */
export function sumError(a: number, b: number, sum: number): number {
  const ofB = sum - a;
  return a - (sum - ofB) + (b - ofB);
}

/** The first 26 bits, so that products of halves are exact. It overflows above 2^996. */
export function upperHalf(a: number): number {
  const scaled = a * 134217729;
  return scaled - (scaled - a);
}

/** What rounding took from `product`, which is a · b. Dekker's product. */
export function productError(a: number, b: number, product: number): number {
  const aHigh = upperHalf(a);
  const bHigh = upperHalf(b);
  const aLow = a - aHigh;
  const bLow = b - bHigh;
  return aHigh * bHigh - product + aHigh * bLow + aLow * bHigh + aLow * bLow;
}

export function exactSum(a: number, b: number): Pair {
  const high = a + b;
  return { high, low: sumError(a, b, high) };
}

export function exactProduct(a: number, b: number): Pair {
  const high = a * b;
  return { high, low: productError(a, b, high) };
}

export function add(a: Pair, b: Pair): Pair {
  const sum = a.high + b.high;
  return exactSum(sum, sumError(a.high, b.high, sum) + (a.low + b.low));
}

/** For a factor that loses nothing: ± a power of two. */
export const scaled = (a: Pair, factor: number): Pair => pair(a.high * factor, a.low * factor);

export const subtract = (a: Pair, b: Pair): Pair => add(a, scaled(b, -1));

export function multiply(a: Pair, b: Pair): Pair {
  const product = a.high * b.high;
  const rest = productError(a.high, b.high, product) + (a.high * b.low + a.low * b.high);
  return exactSum(product, rest);
}

export function divide(a: Pair, b: Pair): Pair {
  const quotient = a.high / b.high;
  const product = quotient * b.high;
  const rest = a.high - product - productError(quotient, b.high, product);
  return exactSum(quotient, (rest + a.low - quotient * b.low) / b.high);
}

export function squareRoot(a: Pair): Pair {
  if (a.high === 0) return a;
  const root = Math.sqrt(a.high);
  return exactSum(root, subtract(a, exactProduct(root, root)).high / (2 * root));
}

/** s + s·q/3 + s·q²/5 + …, which is atanh(s) for q = s², and atan(s) for q = −s². */
export function oddSeries(s: Pair, q: Pair): Pair {
  let sum = s;
  let power = s;
  for (let n = 3; Math.abs(power.high) > 1e-26; n += 2) {
    power = multiply(power, q);
    sum = add(sum, divide(power, pair(n)));
  }
  return sum;
}

/** Horner's rule, with the constant term first. */
export function polynomial(coefficients: Float64Array, x: number): number {
  let sum = 0;
  for (let i = coefficients.length - 1; i >= 0; i--) sum = sum * x + coefficients[i];
  return sum;
}

export const factorial = (n: number): number => (n < 2 ? 1 : n * factorial(n - 1));

export function coefficientsOf(count: number, term: (n: number) => number): Float64Array {
  return Float64Array.from({ length: count }, (_, n) => term(n));
}
