// Parts of things: a[i], s.member and v.xy, of a value or of a place in memory. And pointers to them.
import { Misuse } from '../../simulator/fault.ts';
import { isIntegerType, pointerType, scalarOf, U32, vectorType } from '../types.ts';
import type { Expr } from './tree.ts';
import { concretised, constantOf, isKnown, loaded, picked, range } from './values.ts';

/** A pointer is held as the place that it points to, so & and * change only the type. */
export function addressOf(place: Expr): Expr {
  if (!place.access)
    throw new Misuse('Only a “var”, or a part of one, has an address to take with “&”.');
  if (place.kind === 'element' && place.of.kind === 'vector')
    throw new Misuse('A component of a vector has no address.');
  return { ...place, type: pointerType(place.type, place.access), access: undefined };
}

/** What a pointer points to. Anything else stays as it is. */
export function pointee(expr: Expr): Expr {
  const { type } = expr;
  return type.kind === 'pointer' ? { ...expr, type: type.target, access: type.access } : expr;
}

export function element(given: Expr, written: Expr): Expr {
  // A table of literals needs a type before a thread can choose from it.
  const base = constantOf(written) ? given : concretised(given);
  const index = concretised(written);
  const { type: of, span, access } = base;
  if (!('element' in of)) throw new Misuse(`${of.name} has no elements.`);
  if (!isIntegerType(index.type))
    throw new Misuse(`An index must be an integer, not ${index.type.name}.`);
  const type = of.element;
  const place: Expr = { kind: 'element', type, span, access, base, index, of };
  if (!isKnown(index)) return place;
  const known = Number(index.values[0]);
  if (known < 0 || (of.count > 0 && known >= of.count)) {
    const last = of.count > 0 ? `, which has only 0 to ${of.count - 1}` : '';
    const message = `This is index ${known} of ${of.name}${last}.`;
    const overridden = index.overridden || of.overridden;
    return { ...place, objection: { message, kind: 'bounds', overridden } };
  }
  return access ? place : picked(type, span, [base, index], range(known * type.parts, type.parts));
}

export function member(base: Expr, name: string): Expr {
  const { type, span, access } = base;
  const missing = (): Misuse => new Misuse(`${concretised(base).type.name} has no “${name}”.`);
  if (type.kind === 'struct') {
    const found = type.members.find((each) => each.name === name);
    if (!found) throw missing();
    if (access) return { kind: 'member', type: found.type, span, access, base, member: found };
    return picked(found.type, span, [base], range(found.firstPart, found.type.parts));
  }
  const scalar = type.kind === 'vector' && scalarOf(type);
  if (!scalar || !/^([xyzw]{1,4}|[rgba]{1,4})$/.test(name)) throw missing();
  const picks = [...name].map((letter) => 'xyzwrgba'.indexOf(letter) % 4);
  if (Math.max(...picks) >= type.parts) throw missing();
  if (access && picks.length === 1)
    return element(base, { kind: 'constant', type: U32, span, values: picks });
  return picked(vectorType(scalar, picks.length), span, [loaded(base)], picks);
}
