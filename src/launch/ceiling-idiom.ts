// C's division rounds down, so C programmers write a count of blocks as "(n + 255) / 256" or as
// "(n - 1) / 256 + 1". These find both in a formula, where any other division is exact.
import type { Expression } from '../wgsl/syntax/tree.ts';

export type Binary = Expression & { kind: 'binary' };

interface Term {
  sign: number;
  written: Expression;
}

/** "a - (b - 1)" is +a, −b and +1. */
function termsOf(written: Expression, sign = 1): Term[] {
  if (written.kind !== 'binary' || !['+', '-'].includes(written.operator))
    return [{ sign, written }];
  const right = termsOf(written.right, written.operator === '-' ? -sign : sign);
  return [...termsOf(written.left, sign), ...right];
}

const isLiteral = ({ written }: Term): boolean => written.kind === 'literal';

function hasOne(sum: Expression, wantedSign: number): boolean {
  return termsOf(sum).some(
    ({ sign, written }) =>
      sign === wantedSign && written.kind === 'literal' && Number(written.value) === 1,
  );
}

/** Whether a division adds one less than its divisor to something, as "(n + B - 1) / B" does. */
export function isPadded({ left, right }: Binary, valueOf: (part: Expression) => number): boolean {
  const terms = termsOf(left);
  const padding = valueOf(right) - 1;
  const isPadding = (some: Term[]): boolean =>
    some.some(isLiteral) &&
    some.reduce((sum, { sign, written }) => sum + sign * valueOf(written), 0) === padding;
  return terms.some((_, i) => isPadding(terms.toSpliced(i, 1)) || isPadding(terms.slice(i + 1)));
}

/** The division of "(n - 1) / B + 1", if a sum has that form. */
export function shortenedDivisionsIn(sum: Expression): Expression[] {
  if (!hasOne(sum, 1)) return [];
  return termsOf(sum).flatMap(({ sign, written }) => {
    const isDivision = written.kind === 'binary' && written.operator === '/';
    return sign > 0 && isDivision && hasOne(written.left, -1) ? written : [];
  });
}
