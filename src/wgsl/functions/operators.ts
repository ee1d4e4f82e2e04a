// WGSL's operators. Integers wrap; x / 0 is x, and x % 0 is 0; a shift counts modulo 32.
import { isFloat, WRAP, type Scalar } from '../scalars.ts';
import { matrixType, vectorType, type Type } from '../types.ts';
import {
  each,
  FLOATS,
  INTEGERS,
  NUMBERS,
  SCALARS,
  SIGNED,
  whole,
  type Formula,
  type Overload,
  type Overloads,
} from './overload.ts';

type Binary = (a: number, b: number) => number;

export const times = (scalar: Scalar): Binary =>
  scalar === 'i32' || scalar === 'u32' ? Math.imul : (a, b) => a * b;

/** Rounded or wrapped after each operation. */
export function dot(a: readonly number[], b: readonly number[], scalar: Scalar): number {
  const [wrap, multiply] = [WRAP[scalar], times(scalar)];
  return a.map((x, i) => wrap(multiply(x, b[i]))).reduce((sum, term) => wrap(sum + term));
}

/** `a` has `inner` columns, and `b` as many rows. Both are stored column by column. */
function product(a: number[], b: number[], inner: number, scalar: Scalar): number[] {
  const rows = a.length / inner;
  return Array.from({ length: (rows * b.length) / inner }, (_, i) => {
    const first = inner * Math.floor(i / rows);
    const row = a.filter((_, at) => at % rows === i % rows);
    return dot(row, b.slice(first, first + inner), scalar);
  });
}

/** Columns and rows. */
export const shapeOf = (type: Type): [number, number] =>
  type.kind === 'matrix' ? [type.count, type.element.parts] : [1, type.parts];

/** A vector on the left is a row. */
const innerOf = ([left]: Type[]): number => (left.kind === 'matrix' ? left.count : left.parts);

const matrixProducts = ['M V → V', 'V M → V', 'M M → M'].map((signature) =>
  whole(signature, FLOATS, ([a, b], { params, scalar }) => product(a, b, innerOf(params), scalar), {
    flops: ({ params, result }) => result.parts * (2 * innerOf(params) - 1),
    result(params, scalar) {
      const [[columns, inner], rows] = [shapeOf(params[1]), params[0].parts / innerOf(params)];
      if (inner !== innerOf(params)) return undefined;
      return signature === 'M M → M'
        ? matrixType(scalar, columns, rows)
        : vectorType(scalar, columns * rows);
    },
  }),
);

function arithmetic(
  formulaFor: (scalar: Scalar) => Formula,
  ofMatrices: string[] = [],
  objection?: Overload['objection'],
): Overload[] {
  return [...['T T → T', 'V S → V', 'S V → V'], ...ofMatrices].map((signature) =>
    each(signature, signature.includes('M') ? FLOATS : NUMBERS, formulaFor, {
      flops: 1,
      objection,
    }),
  );
}

const byZero: Overload['objection'] = ([, divisor], scalar) =>
  !isFloat(scalar) && divisor?.includes(0) && 'This divides by zero.';

const compare = (holds: (a: number, b: number) => boolean, scalars = NUMBERS): Overload[] => [
  each('T T → B', scalars, () => (a, b) => (holds(a, b) ? 1 : 0)),
];

/** Literals have 64 bits until they are given a type. */
function bitwise(of32: Binary, of64: (a: bigint, b: bigint) => bigint, ofBool = true): Overload[] {
  const scalars: Scalar[] = ofBool ? [...INTEGERS, 'bool'] : INTEGERS;
  const ofLiterals: Binary = (a, b) => Number(of64(BigInt(a), BigInt(b)));
  return [each('T T → T', scalars, (scalar) => (scalar === 'abstract-int' ? ofLiterals : of32))];
}

function shift(formulas: Record<string, Binary>, isLeft: boolean): Overload[] {
  const objection: Overload['objection'] = ([values, counts], scalar) => {
    if (scalar === 'abstract-int' || !counts) return false;
    if (counts.some((count) => count > 31)) return 'A shift must be by 31 bits or fewer.';
    const losesBits = (a: number, i: number): boolean =>
      WRAP[scalar](a << counts[i]) !== a * 2 ** counts[i];
    return isLeft && values?.some(losesBits) && `This shift overflows ${scalar}.`;
  };
  return [each('T U → T', INTEGERS, (scalar) => formulas[scalar], { objection })];
}

const left: Binary = (a, b) => a << b;

// prettier-ignore
export const BINARY: Overloads = {
  '+': arithmetic(() => (a, b) => a + b, ['M M → M']),
  '-': arithmetic(() => (a, b) => a - b, ['M M → M']),
  '*': [...arithmetic(times, ['M S → M', 'S M → M']), ...matrixProducts],
  '/': arithmetic((scalar) => (isFloat(scalar) ? (a, b) => a / b : (a, b) => (b ? a / b : a)), [], byZero),
  '%': arithmetic((scalar) => (isFloat(scalar) ? (a, b) => a % b : (a, b) => (b ? a % b : 0)), [], byZero),
  '==': compare((a, b) => a === b, SCALARS),
  '!=': compare((a, b) => a !== b, SCALARS),
  '<': compare((a, b) => a < b),
  '>': compare((a, b) => a > b),
  '<=': compare((a, b) => a <= b),
  '>=': compare((a, b) => a >= b),
  '&': bitwise((a, b) => a & b, (a, b) => a & b),
  '|': bitwise((a, b) => a | b, (a, b) => a | b),
  '^': bitwise((a, b) => a ^ b, (a, b) => a ^ b, false),
  '<<': shift({ i32: left, u32: left, 'abstract-int': (a, b) => a && a * 2 ** b }, true),
  '>>': shift({ i32: (a, b) => a >> b, u32: (a, b) => a >>> b, 'abstract-int': (a, b) => Math.floor(a / 2 ** Math.min(b, 64)) }, false),
};

export const UNARY: Overloads = {
  '-': [each('T → T', SIGNED, () => (a) => -a)],
  '~': [each('T → T', INTEGERS, () => (a) => -1 - a)],
  '!': [each('T → T', ['bool'], () => (a) => 1 - a)],
};
