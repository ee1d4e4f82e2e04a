// The specification's numeric and logical built-in functions. They are computed in f64, and rounded once.
import { exponentOf, roundToEven, WRAP } from '../scalars.ts';
import { matrixType, structType, vectorType, type Type } from '../types.ts';
import { dot, shapeOf } from './operators.ts';
import {
  each,
  FLOATS,
  NUMBERS,
  SCALARS,
  SIGNED,
  whole,
  type Formula,
  type Instance,
  type Overload,
  type Overloads,
} from './overload.ts';

export const clamp = (a: number, low: number, high: number): number =>
  Math.min(Math.max(a, low), high);

/** Every argument and the result are of one type. */
function plain(formula: Formula, flops = 0, scalars = FLOATS, cost = 2): Overload[] {
  return [each(`${'T '.repeat(formula.length)}→ T`, scalars, () => formula, { flops, cost })];
}

const ELEMENTARY =
  'acos acosh asin asinh atan atan2 atanh cos cosh exp log log2 pow sin sinh sqrt tan tanh';
const elementary = (formula: Formula): Overload[] => plain(formula, 1, FLOATS, 12);

const inner = (a: number[], b: number[]): number => dot(a, b, 'abstract-float');
const length = (a: number[]): number => Math.sqrt(inner(a, a));
const mix: Formula = (a, b, t) => a * (1 - t) + b * t;
/** So many flops for each component of the first argument, and a few more. */
const linear = (slope: number, more = 0): { flops: (instance: Instance) => number } => ({
  flops: ({ params }) => slope * params[0].parts + more,
});

/** By the first column. */
function determinant(a: number[]): number {
  const n = Math.sqrt(a.length);
  if (n === 1) return a[0];
  const minor = (row: number): number[] => a.filter((_, i) => i >= n && i % n !== row);
  return a.slice(0, n).reduce((sum, x, row) => sum + (-1) ** row * x * determinant(minor(row)), 0);
}

/** The struct that frexp or modf returns. */
function split(name: string, second: string, secondType: (type: Type) => Type): Overload['result'] {
  return ([type]) =>
    structType(`${name}’s result for ${type.name}`, [
      { name: 'fract', type },
      { name: second, type: secondType(type) },
    ]);
}

/** Whether two constant arguments have a component at which this holds. */
const anywhere = (
  [a, b]: (readonly number[] | undefined)[],
  holds: (a: number, b: number) => boolean,
): boolean => Boolean(a && b && a.some((value, i) => holds(value, b[i])));

// prettier-ignore
export const NUMERIC: Overloads = {
  ...Object.fromEntries(ELEMENTARY.split(' ').map((name) => [name, elementary(Math[name as 'pow'])])),
  exp2: elementary((a) => 2 ** a),
  inverseSqrt: elementary((a) => 1 / Math.sqrt(a)),
  degrees: plain((a) => (a * 180) / Math.PI, 1),
  radians: plain((a) => (a * Math.PI) / 180, 1),
  abs: plain(Math.abs, 0, NUMBERS),
  sign: plain(Math.sign, 0, SIGNED),
  // Of a number and a NaN, both give the number.
  min: plain((a, b) => (b < a || a !== a ? b : a), 0, NUMBERS),
  max: plain((a, b) => (b > a || a !== a ? b : a), 0, NUMBERS),
  clamp: [each('T T T → T', NUMBERS, () => clamp, {
    objection: (args) => anywhere(args.slice(1), (low, high) => low > high) && 'clamp’s low is above its high.',
  })],
  saturate: plain((a) => clamp(a, 0, 1)),
  ceil: plain(Math.ceil),
  floor: plain(Math.floor),
  trunc: plain(Math.trunc),
  round: plain(roundToEven),
  fract: plain((a) => a - Math.floor(a), 1),
  quantizeToF16: plain(WRAP.f16, 0, ['f32'], 12),
  step: plain((edge, a) => Number(edge <= a)),
  smoothstep: [each('T T T → T', FLOATS, () => (low, high, a) => {
    const t = clamp((a - low) / (high - low), 0, 1);
    return t * t * (3 - 2 * t);
  }, { flops: 7, objection: (args) => anywhere(args, (low, high) => low === high) && 'smoothstep’s edges are equal.' })],
  fma: plain((a, b, c) => a * b + c, 2),
  mix: ['T T T → T', 'V V S → V'].map((signature) => each(signature, FLOATS, () => mix, { flops: 4 })),
  ldexp: [each('T I → T', FLOATS, () => (a, power) => a * 2 ** power, { flops: 1, cost: 12 })],
  frexp: [whole('T → T', ['f32', 'f16'], ([a]) => {
    const powers = a.map((x) => (x === 0 ? 0 : exponentOf(x) + 1));
    return [...a.map((x, i) => x / 2 ** powers[i]), ...powers];
  }, { cost: 16, result: split('frexp', 'exp', ({ parts }) => vectorType('i32', parts)) })],
  modf: [whole('T → T', ['f32', 'f16'], ([a]) => [...a.map((x) => x - Math.trunc(x)), ...a.map(Math.trunc)], {
    flops: 1, result: split('modf', 'whole', (type) => type),
  })],

  dot: [whole('V V → S', NUMBERS, ([a, b], { scalar }) => [dot(a, b, scalar)], { ...linear(2, -1), cost: 3 })],
  length: [whole('T → S', FLOATS, ([a]) => [length(a)], linear(2))],
  distance: [whole('T T → S', FLOATS, ([a, b]) => [length(a.map((x, i) => x - b[i]))], linear(3))],
  normalize: [whole('V → V', FLOATS, ([a]) => a.map((x) => x / length(a)), linear(3))],
  cross: [whole('V V → V', FLOATS, ([a, b]) => [1, 2, 0].map((i) => a[i] * b[(i + 1) % 3] - a[(i + 1) % 3] * b[i]), {
    flops: 3, result: ([a, b]) => (a.parts === 3 && b.parts === 3 ? a : undefined),
  })],
  faceForward: [whole('V V V → V', FLOATS, ([a, b, c]) => (inner(b, c) < 0 ? a : a.map((x) => -x)), linear(2, -1))],
  reflect: [whole('V V → V', FLOATS, ([a, normal]) => a.map((x, i) => x - 2 * inner(normal, a) * normal[i]), linear(4))],
  refract: [whole('V V S → V', FLOATS, ([a, normal, [ratio]]) => {
    const along = inner(normal, a);
    const k = 1 - ratio * ratio * (1 - along * along);
    return a.map((x, i) => (k < 0 ? 0 : ratio * x - (ratio * along + Math.sqrt(k)) * normal[i]));
  }, linear(5, 7))],
  determinant: [whole('M → S', FLOATS, ([a]) => [determinant(a)], {
    flops: ({ params }) => [3, 14, 63][shapeOf(params[0])[0] - 2],
    cost: 16,
    result: ([type], scalar) => (shapeOf(type)[0] === shapeOf(type)[1] ? vectorType(scalar, 1) : undefined),
  })],
  transpose: [whole('M → M', FLOATS, ([a], { params }) => {
    const [columns, rows] = shapeOf(params[0]);
    return a.map((_, i) => a[(i % columns) * rows + Math.floor(i / columns)]);
  }, { result: ([type], scalar) => matrixType(scalar, shapeOf(type)[1], shapeOf(type)[0]) })],

  all: [whole('T → S', ['bool'], ([a]) => [Math.min(...a)])],
  any: [whole('T → S', ['bool'], ([a]) => [Math.max(...a)])],
  select: ['T T bool → T', 'T T B → T'].map((signature) =>
    each(signature, SCALARS, () => (no, yes, chosen) => (chosen ? yes : no))),
};
