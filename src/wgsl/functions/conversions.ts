// What `u32(x)` and `bitcast<u32>(x)` become.
import * as ir from '../../simulator/ir/scalars.ts';
import { irTypeOf, type Scalar } from '../scalars.ts';
import { withScalar, type Type } from '../types.ts';
import { bitsOfHalf, fieldsOf, halfOfBits, wordOf } from './bits.ts';
import { operationOf, type Operation } from './overload.ts';
import type { Term } from './term.ts';

/** A float that is too large for an integer stops at the last value that both types have. */
function limited(a: Term, to: Scalar): Term {
  if (!ir.isFloat(a.type) || (to !== 'i32' && to !== 'u32')) return a;
  if (a.type === 'f16') return a.clamp(-65504, 65504);
  if (a.type === 'f64') return a;
  const end = to === 'i32' ? 2 ** 31 : 2 ** 32;
  return a.unless(a.is('ge', end), end - end / 2 ** 24);
}

/** To the same shape, of another scalar. */
export function conversion(from: Type, to: Scalar): Operation {
  return operationOf(withScalar(from, to), ([a]) => a.map((x) => limited(x, to)));
}

function wordsOf(terms: readonly Term[]): Term[] {
  if (terms[0].type !== 'f16') return terms.map((term) => term.bitcast('u32'));
  const halves = terms.map((term) => bitsOfHalf(term));
  return Array.from({ length: terms.length / 2 }, (_, i) => wordOf(halves.slice(2 * i, 2 * i + 2)));
}

/** Between scalars or vectors of one size. `scalar` is that of `to`. */
export function reinterpretation(to: Type, scalar: Scalar): Operation {
  return operationOf(to, ([a]) => {
    if (a[0].type === scalar) return a;
    if (scalar !== 'f16') return wordsOf(a).map((word) => word.bitcast(irTypeOf(scalar)));
    return wordsOf(a).flatMap((word) => fieldsOf(word, 2).map((bits) => halfOfBits(bits)));
  });
}
