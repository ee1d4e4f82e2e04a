// Explicit conversions, and `offsetof`.
import { Misuse, spanOf } from '../../simulator/fault.ts';
import type { Expression } from '../syntax/tree.ts';
import { constant } from './constants.ts';
import {
  addressOf,
  canBePlace,
  convert,
  COST,
  decayed,
  deref,
  expiring,
  isNull,
  materialised,
  referenceCost,
  temporaryOf,
} from './convert.ts';
import { copied } from './copies.ts';
import { expressionOf } from './expressions.ts';
import { initialise, initialiserOf, referent } from './initialise.ts';
import { constructedType, resolveType } from './resolve-type.ts';
import { Scope, unsupported } from './scope.ts';
import { completed, pathTo } from './structs.ts';
import type { Expr } from './tree.ts';
import { elementOf, plain, pointerTo, SIZE, spelling, VOID, type Type } from './types.ts';
import { dynamicCast } from './virtuals.ts';

/** Each named cast does only a part of what C's does. */
function refuseNamed(keyword: string, value: Expr, to: Type): void {
  const from = value.type;
  const refusal = (advice: string): Misuse =>
    new Misuse(`A ${keyword} cannot turn ${spelling(plain(from))} into ${spelling(to)}. ${advice}`);
  if (from.kind === 'pointer' && to.kind === 'pointer') {
    if (keyword !== 'const_cast' && elementOf(from.target).isConst && !elementOf(to.target).isConst)
      throw refusal('Keep the “const”.');
    const areRelated =
      from.name === to.name ||
      [from, to].some(({ target }) => target.kind === 'void') ||
      (pathTo(from.target, to.target) ?? pathTo(to.target, from.target));
    if (keyword !== 'reinterpret_cast' && !areRelated) throw refusal('Use a reinterpret_cast.');
  } else if (keyword === 'static_cast') {
    const crosses =
      from.kind !== 'struct' && to.kind === 'pointer'
        ? !isNull(value)
        : from.kind === 'pointer' && to.kind === 'scalar' && to.name !== 'bool';
    if (crosses) throw refusal('Use a reinterpret_cast.');
  } else if (
    from.kind === 'scalar' &&
    to.kind === 'scalar' &&
    from.name !== to.name &&
    !from.signature &&
    !to.signature
  ) {
    throw refusal('For the bits of a float, use __float_as_int.');
  }
}

function explicit(given: Expr, type: Type, keyword: string | undefined): Expr {
  const value = decayed(given);
  if (keyword) refuseNamed(keyword, value, type);
  // It keeps the address, even between a struct and its base.
  const isBlind =
    keyword === 'reinterpret_cast' && value.type.kind === 'pointer' && type.kind === 'pointer';
  const areKin =
    isBlind &&
    'target' in value.type &&
    (pathTo(value.type.target, type.target) ?? pathTo(type.target, value.type.target));
  return copied(convert(areKin ? convert(value, pointerTo(VOID), true) : value, type, true));
}

/** A cast gives a new value even of the same type: `Vec(a) += b` leaves a as it is. */
function apart(value: Expr): Expr {
  if (!canBePlace(value)) return value;
  const type = plain(value.type);
  if (type.kind === 'scalar') return { kind: 'convert', type, ...spanOf(value), value };
  return type.kind === 'struct' ? temporaryOf({ ...value, type }) : value;
}

export function cast(written: Expression & { kind: 'cast' }, scope: Scope): Expr {
  const { keyword } = written;
  const given = initialiserOf(written.value, scope);
  const declared = constructedType(written.type, given, scope);
  const type = completed(declared.type);
  if (given.kind === 'list') return apart(initialise(given, type));
  if (keyword === 'dynamic_cast') {
    if (type.kind !== 'pointer')
      throw unsupported('a dynamic_cast to a reference. Cast its address');
    return dynamicCast(given, type, written);
  }
  if (!declared.reference) return apart(explicit(given, type, keyword));
  // `(T&)x` is `*(T*)&x`, but `static_cast<const T&>(x)` may convert.
  const converts =
    keyword === 'static_cast' &&
    referenceCost(plain(given.type), plain(type)) === COST.none &&
    !pathTo(type, given.type);
  if (converts) return referent(given, declared);
  const pointer = addressOf(materialised(given));
  const place = { ...deref(explicit(pointer, pointerTo(type), keyword)), ...spanOf(written) };
  return declared.reference === 'rvalue' ? expiring(place) : place;
}

export function offsetOf(written: Expression & { kind: 'offsetof' }, outer: Scope): Expr {
  const scope = new Scope(outer);
  scope.object = deref({
    kind: 'make',
    type: pointerTo(resolveType(written.type, outer)),
    ...spanOf(written),
    parts: [],
  });
  const offset = (part: Expr): number => {
    if (part.kind === 'member') return offset(part.base) + part.member.offset;
    if (part.kind === 'element' && part.index.kind === 'constant')
      return offset(part.base) + Number(part.index.value) * part.type.size;
    if (part.kind === 'deref' && part.value.kind === 'make') return 0;
    throw new Misuse('offsetof needs a member, with constant indices.');
  };
  return constant(BigInt(offset(expressionOf(written.member, scope))), SIZE, written);
}
