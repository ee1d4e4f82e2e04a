// The specification's numeric and logical built-in functions.
import type { UnaryOperator } from '../../simulator/ir/ir.ts';
import type { MathsName } from '../../simulator/maths/index.ts';
import { matrixType, structType, vectorType, type Type } from '../types.ts';
import { dot, shapeOf } from './operators.ts';
import { each, FLOATS, NUMBERS, SCALARS, SIGNED, whole } from './overload.ts';
import type { Formula, Validator, Overload, Overloads, Traits, WholeFormula } from './overload.ts';
import type { Term } from './term.ts';

const signatureOf = (arity: number): string => `${'T '.repeat(arity)}→ T`;

/** Every argument and the result are of one type. */
function plain(formula: Formula, scalars = FLOATS, traits: Traits = {}): Overload[] {
  return [each(signatureOf(formula.length), scalars, formula, traits)];
}

/** As `plain`, for a formula of several steps. */
function widened(formula: Formula, flops: number, validate?: Validator): Overload[] {
  return plain(formula, FLOATS, { flops, validate, isWidened: true });
}

const unary = (operator: UnaryOperator): Overload[] => plain((a) => a.unary(operator));

function elementary(name: MathsName, arity = 1, validate?: Validator): Overload[] {
  const formula: Formula = (first, ...rest) => first.maths(name, ...rest);
  return [each(signatureOf(arity), FLOATS, formula, { flops: 1, validate })];
}

/** It counts so many flops for each component of its first argument, and a few more. */
function geometric(signature: string, formula: WholeFormula, slope: number, more = 0): Overload[] {
  const flops: Traits['flops'] = ({ params }) => slope * params[0].parts + more;
  return [whole(signature, FLOATS, formula, { flops, isWidened: true })];
}

/** Refuses two constant arguments, from the `first` on, that have a component at which this holds. */
function refusing(
  first: number,
  holds: (a: number, b: number) => boolean,
  message: string,
): Validator {
  return (args) => {
    const [a, b] = args.slice(first);
    return b && a?.some((value, i) => holds(value, b[i])) && message;
  };
}

const largeExponent: Validator = ([, powers], scalar) => {
  const most = scalar === 'f16' ? 16 : scalar === 'f32' ? 128 : 1024;
  return powers?.some((power) => power > most) && `ldexp’s exponent may be at most ${most}.`;
};

const length = (a: Term[]): Term => dot(a, a).unary('sqrt');
const sign: Formula = (a) => a.unless(a.is('gt', 0), 1).unless(a.is('lt', 0), -1);
const mix: Formula = (a, b, t) => a.mul(t.from(1)).add(b.mul(t));

const smoothstep: Formula = (low, high, a) => {
  const t = a.sub(low).div(high.sub(low)).clamp(0, 1);
  return t.mul(t).mul(t.mul(2).from(3));
};

const frexp: WholeFormula = ([a]) => {
  const powers = a.map((x) => x.maths('logb').add(1).unless(x.is('eq', 0), 0));
  return [...a.map((x, i) => x.maths('ldexp', powers[i].unary('neg'))), ...powers];
};

const modf: WholeFormula = ([a]) => {
  const wholes = a.map((x) => x.unary('trunc'));
  return [...a.map((x, i) => x.sub(wholes[i])), ...wholes];
};

/** The struct that frexp or modf returns. */
function split(name: string, second: string, secondType: (type: Type) => Type): Traits['result'] {
  return ([type]) =>
    structType(`${name}’s result for ${type.name}`, [
      { name: 'fract', type },
      { name: second, type: secondType(type) },
    ]);
}

const normalize: WholeFormula = ([a]) => {
  const size = length(a);
  return a.map((x) => x.div(size));
};

const cross: WholeFormula = ([a, b]) =>
  [1, 2, 0].map((i) => a[i].mul(b[(i + 1) % 3]).sub(a[(i + 1) % 3].mul(b[i])));

const faceForward: WholeFormula = ([a, b, c]) => {
  const isFacing = dot(b, c).is('lt', 0);
  return a.map((x) => x.unary('neg').unless(isFacing, x));
};

const reflect: WholeFormula = ([a, normal]) => {
  const twice = dot(normal, a).mul(2);
  return a.map((x, i) => x.sub(twice.mul(normal[i])));
};

const refract: WholeFormula = ([a, normal, [ratio]]) => {
  const along = dot(normal, a);
  const k = ratio.mul(ratio).mul(along.mul(along).from(1)).from(1);
  const bend = ratio.mul(along).add(k.unary('sqrt'));
  const isReflected = k.is('lt', 0);
  return a.map((x, i) => ratio.mul(x).sub(bend.mul(normal[i])).unless(isReflected, 0));
};

/** By the first column. */
function determinant(a: Term[]): Term {
  const n = Math.sqrt(a.length);
  if (n === 1) return a[0];
  const minor = (row: number): Term[] => a.filter((_, i) => i >= n && i % n !== row);
  const terms = a.slice(0, n).map((x, row) => x.mul(determinant(minor(row))));
  return terms.reduce((sum, term, row) => (row % 2 ? sum.sub(term) : sum.add(term)));
}

const transpose: WholeFormula = ([a], { params }) => {
  const { columns, rows } = shapeOf(params[0]);
  return a.map((_, i) => a[(i % columns) * rows + Math.floor(i / columns)]);
};

// prettier-ignore
const ELEMENTARY = [
  'acos', 'acosh', 'asin', 'asinh', 'atan', 'atanh', 'cos', 'cosh', 'exp', 'exp2', 'log', 'log2',
  'sin', 'sinh', 'tan', 'tanh',
] as const;

export const NUMERIC: Overloads = {
  ...Object.fromEntries(ELEMENTARY.map((name) => [name, elementary(name)])),
  atan2: elementary('atan2', 2),
  pow: elementary(
    'pow',
    2,
    refusing(0, (a, b) => a < 0 || (a === 0 && b <= 0), 'pow is not defined for these constants.'),
  ),
  sqrt: plain((a) => a.unary('sqrt'), FLOATS, { flops: 1 }),
  inverseSqrt: widened((a) => a.like(1).div(a.unary('sqrt')), 1),
  degrees: widened((a) => a.mul(180).div(Math.PI), 1),
  radians: widened((a) => a.mul(Math.PI).div(180), 1),
  abs: plain((a) => (a.type === 'u32' ? a : a.unary('abs')), NUMBERS),
  sign: plain(sign, SIGNED),
  min: plain((a, b) => a.binary('min', b), NUMBERS),
  max: plain((a, b) => a.binary('max', b), NUMBERS),
  clamp: plain((a, low, high) => a.clamp(low, high), NUMBERS, {
    validate: refusing(1, (low, high) => low > high, 'clamp’s low is above its high.'),
  }),
  saturate: plain((a) => a.clamp(0, 1)),
  ceil: unary('ceil'),
  floor: unary('floor'),
  trunc: unary('trunc'),
  round: unary('nearest'),
  fract: plain((a) => a.sub(a.unary('floor')), FLOATS, { flops: 1 }),
  quantizeToF16: plain((a) => a.to('f16'), ['f32']),
  step: plain((edge, a) => edge.is('le', a)),
  smoothstep: widened(
    smoothstep,
    7,
    refusing(0, (low, high) => low === high, 'smoothstep’s edges are equal.'),
  ),
  fma: widened((a, b, c) => a.mul(b).add(c), 2),
  mix: ['T T T → T', 'V V S → V'].map((signature) =>
    each(signature, FLOATS, mix, { flops: 4, isWidened: true }),
  ),
  ldexp: [
    each('T I → T', FLOATS, (a, power) => a.maths('ldexp', power), {
      flops: 1,
      isWidened: true,
      validate: largeExponent,
    }),
  ],
  frexp: [
    whole('T → T', ['f32', 'f16'], frexp, {
      isWidened: true,
      result: split('frexp', 'exp', ({ parts }) => vectorType('i32', parts)),
    }),
  ],
  modf: [
    whole('T → T', ['f32', 'f16'], modf, {
      flops: 1,
      result: split('modf', 'whole', (type) => type),
    }),
  ],

  dot: [
    whole('V V → S', NUMBERS, ([a, b]) => [dot(a, b)], {
      flops: ({ params }) => 2 * params[0].parts - 1,
    }),
  ],
  length: geometric('T → S', ([a]) => [length(a)], 2),
  distance: geometric('T T → S', ([a, b]) => [length(a.map((x, i) => x.sub(b[i])))], 3),
  normalize: geometric('V → V', normalize, 3),
  faceForward: geometric('V V V → V', faceForward, 2, -1),
  reflect: geometric('V V → V', reflect, 4),
  refract: geometric('V V S → V', refract, 5, 7),
  cross: [
    whole('V V → V', FLOATS, cross, {
      flops: 3,
      isWidened: true,
      result: ([a, b]) => (a.parts === 3 && b.parts === 3 ? a : undefined),
    }),
  ],
  determinant: [
    whole('M → S', FLOATS, ([a]) => [determinant(a)], {
      flops: ({ params }) => [3, 14, 63][shapeOf(params[0]).columns - 2],
      isWidened: true,
      result([type], scalar) {
        const { columns, rows } = shapeOf(type);
        return columns === rows ? vectorType(scalar, 1) : undefined;
      },
    }),
  ],
  transpose: [
    whole('M → M', FLOATS, transpose, {
      result: ([type], scalar) => matrixType(scalar, shapeOf(type).rows, shapeOf(type).columns),
    }),
  ],

  all: [whole('T → S', ['bool'], ([a]) => [a.reduce((all, x) => all.and(x))])],
  any: [whole('T → S', ['bool'], ([a]) => [a.reduce((any, x) => any.or(x))])],
  select: ['T T bool → T', 'T T B → T'].map((signature) =>
    each(signature, SCALARS, (no, yes, test) => no.unless(test, yes)),
  ),
};
