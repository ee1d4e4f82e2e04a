// WGSL's operators. Integers wrap; x / 0 is x, and x % 0 is 0; a shift counts modulo 32.
import type { BinaryOperator, Comparison } from '../../simulator/ir/ir.ts';
import * as ir from '../../simulator/ir/scalars.ts';
import { fits, isFloat, type Scalar } from '../scalars.ts';
import { matrixType, vectorType, type Type } from '../types.ts';
import { each, FLOATS, INTEGERS, NUMBERS, SCALARS, SIGNED, whole } from './overload.ts';
import type { Formula, Validator, Overload, Overloads } from './overload.ts';
import type { Term } from './term.ts';

export function dot(a: readonly Term[], b: readonly Term[]): Term {
  return a.map((x, i) => x.mul(b[i])).reduce((sum, term) => sum.add(term));
}

/** `a` has `inner` columns, and `b` as many rows. Both are stored column by column. */
function product(a: Term[], b: Term[], inner: number): Term[] {
  const rows = a.length / inner;
  return Array.from({ length: (rows * b.length) / inner }, (_, i) => {
    const first = inner * Math.floor(i / rows);
    const row = a.filter((_, at) => at % rows === i % rows);
    return dot(row, b.slice(first, first + inner));
  });
}

export function shapeOf(type: Type): { columns: number; rows: number } {
  if (type.kind === 'matrix') return { columns: type.count, rows: type.element.parts };
  return { columns: 1, rows: type.parts };
}

/** A vector on the left is a row. */
const innerOf = ([left]: Type[]): number => (left.kind === 'matrix' ? left.count : left.parts);

const matrixProducts = ['M V → V', 'V M → V', 'M M → M'].map((signature) =>
  whole(signature, FLOATS, ([a, b], { params }) => product(a, b, innerOf(params)), {
    flops: ({ params, result }) => result.parts * (2 * innerOf(params) - 1),
    result(params, scalar) {
      const { columns, rows: inner } = shapeOf(params[1]);
      if (inner !== innerOf(params)) return undefined;
      const rows = params[0].parts / inner;
      return signature === 'M M → M'
        ? matrixType(scalar, columns, rows)
        : vectorType(scalar, columns * rows);
    },
  }),
);

function plain(operator: BinaryOperator): Formula {
  return (a, b) => a.binary(operator, b);
}

const remainder: Formula = (a, b) => (ir.isFloat(a.type) ? a.maths('fmod', b) : a.binary('rem', b));

function arithmetic(formula: Formula, validate?: Validator): Overload[] {
  return ['T T → T', 'V S → V', 'S V → V'].map((signature) =>
    each(signature, NUMBERS, formula, { flops: 1, validate }),
  );
}

function ofMatrices(signature: string, operator: BinaryOperator): Overload {
  return each(signature, FLOATS, plain(operator), { flops: 1 });
}

const badDivision: Validator = ([dividends, divisors], scalar) => {
  if (isFloat(scalar) || !divisors) return false;
  if (divisors.includes(0)) return 'This divides by zero.';
  const least = scalar === 'i32' ? -(2 ** 31) : -(2 ** 63);
  // Either side may be a scalar, which goes with every component of the other.
  const overflows = (i: number): boolean =>
    dividends?.[i % dividends.length] === least && divisors[i % divisors.length] === -1;
  return [0, 1, 2, 3].some(overflows) && 'This division overflows.';
};

function compare(comparison: Comparison, scalars = NUMBERS): Overload[] {
  return [each('T T → B', scalars, (a, b) => a.is(comparison, b))];
}

function bitwise(operator: BinaryOperator, scalars: Scalar[]): Overload[] {
  return [each('T T → T', scalars, plain(operator))];
}

function shift(operator: 'shl' | 'shr'): Overload[] {
  const validate: Validator = ([values, counts], scalar) => {
    if (scalar === 'abstract-int' || !counts) return false;
    if (counts.some((count) => count > 31)) return 'A shift must be by 31 bits or fewer.';
    const losesBits = (a: number, i: number): boolean => !fits(a * 2 ** counts[i], scalar);
    return operator === 'shl' && values?.some(losesBits) && `This shift overflows ${scalar}.`;
  };
  return [each('T U → T', INTEGERS, plain(operator), { validate })];
}

export const BINARY: Overloads = {
  '+': [...arithmetic(plain('add')), ofMatrices('M M → M', 'add')],
  '-': [...arithmetic(plain('sub')), ofMatrices('M M → M', 'sub')],
  '*': [
    ...arithmetic(plain('mul')),
    ofMatrices('M S → M', 'mul'),
    ofMatrices('S M → M', 'mul'),
    ...matrixProducts,
  ],
  '/': arithmetic(plain('div'), badDivision),
  '%': arithmetic(remainder, badDivision),
  '==': compare('eq', SCALARS),
  '!=': compare('ne', SCALARS),
  '<': compare('lt'),
  '>': compare('gt'),
  '<=': compare('le'),
  '>=': compare('ge'),
  '&': bitwise('and', [...INTEGERS, 'bool']),
  '|': bitwise('or', [...INTEGERS, 'bool']),
  '^': bitwise('xor', INTEGERS),
  '<<': shift('shl'),
  '>>': shift('shr'),
};

export const UNARY: Overloads = {
  '-': [each('T → T', SIGNED, (a) => a.unary('neg'))],
  '~': [each('T → T', INTEGERS, (a) => a.unary('not'))],
  '!': [each('T → T', ['bool'], (a) => a.unary('not'))],
};
