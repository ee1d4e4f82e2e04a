// C's maths library, on doubles. One seed must give one result in every browser, and engines differ in
// Math.sin, Math.exp and `**`. So all here is made of + − × ÷ %, square roots and bits, which are exact.
import { length, logb, remainder, rint, round, rsqrt } from './algebraic.ts';
import { i0, i1, j0, j1, jn, y0, y1, yn } from './bessel.ts';
import { copysign, ldexp, nextafter, nextafterf } from './bits.ts';
import { erf, erfc, erfcinv, erfcx, erfinv, normcdf, normcdfinv } from './error-function.ts';
import { divideIn, DOUBLE, fma, fmaf, fmaIn, multiplyIn, SINGLE, sqrtIn } from './exact.ts';
import { cbrt, exp, exp10, exp2, expm1, log, log10, log1p, log2 } from './exponential.ts';
import { pow, rcbrt } from './exponential.ts';
import { lgamma, tgamma } from './gamma.ts';
import { acosh, asinh, atanh, cosh, sinh, tanh, tanhf } from './hyperbolic.ts';
import { acos, asin, atan, atan2, cos, cospi, sin, sinpi, tan } from './trigonometric.ts';

type Maths = (a: number, b: number, c: number) => number;

/** Each declares just the parameters that it takes. An integer, such as ldexp's second, comes as a float. */
// prettier-ignore
export const FUNCTIONS = {
  exp, exp2, exp10, expm1, log, log2, log10, log1p, pow, cbrt, rcbrt, rsqrt,
  sin, cos, tan, sinpi, cospi, asin, acos, atan, atan2,
  sinh, cosh, tanh, asinh, acosh, atanh,
  erf, erfc, erfcx, erfinv, erfcinv, normcdf, normcdfinv, lgamma, tgamma,
  j0, j1, jn, y0, y1, yn, cyl_bessel_i0: i0, cyl_bessel_i1: i1,
  fma, remainder, round, rint, logb, ldexp, copysign, nextafter,
  sqrt: Math.sqrt, floor: Math.floor, ceil: Math.ceil, trunc: Math.trunc,
  fmod: (x, y) => x % y,
  fdim: (x, y) => (x <= y ? 0 : x - y),
  hypot: (x, y) => length(x, y, 0, false),
  rhypot: (x, y) => length(x, y, 0, true),
  norm3d: (x, y, z) => length(x, y, z, false),
  rnorm3d: (x, y, z) => length(x, y, z, true),
} satisfies Record<string, Maths>;

/** For a float, where rounding twice would be wrong, or where fewer digits are much quicker. */
const SINGLES: Record<string, Maths> = {
  fmaf,
  nextafterf,
  tanhf,
  rsqrtf: (x) => 1 / Math.sqrt(x),
};

export const DIRECTIONS = ['rz', 'ru', 'rd'] as const;

export type MathsName =
  | keyof typeof FUNCTIONS
  | `${'add' | 'mul' | 'div' | 'fma' | 'sqrt'}_${(typeof DIRECTIONS)[number]}`;

/** What the IR's `maths` instruction can work out. For an f32, the name with an “f” comes first. */
export const MATHS: Record<string, Maths> = { ...FUNCTIONS, ...SINGLES };

for (const rounding of DIRECTIONS)
  for (const format of [DOUBLE, SINGLE]) {
    const suffix = format === SINGLE ? `${rounding}f` : rounding;
    MATHS[`add_${suffix}`] = (a, b) => fmaIn(format, rounding, a, 1, b);
    MATHS[`mul_${suffix}`] = (a, b) => multiplyIn(format, rounding, a, b);
    MATHS[`div_${suffix}`] = (a, b) => divideIn(format, rounding, a, b);
    MATHS[`fma_${suffix}`] = (a, b, c) => fmaIn(format, rounding, a, b, c);
    MATHS[`sqrt_${suffix}`] = (a) => sqrtIn(format, rounding, a);
  }
