// The parts of a struct.
import { Misuse, spanOf, type Span } from '../../simulator/fault.ts';
import { bitFieldOf } from './bit-fields.ts';
import { deref } from './convert.ts';
import { isKnown } from './evaluate.ts';
import { noMember } from './lookup.ts';
import { completed, pathTo } from './structs.ts';
import type { Expr } from './tree.ts';
import { qualified, type Member, type Type } from './types.ts';

/** As it is stored: a reference is a pointer. */
export function stored(base: Expr, member: Member, span: Span): Expr {
  const { isConst, isVolatile } = base.type;
  const type = qualified(member.type, { isConst: isConst && !member.isMutable, isVolatile });
  if (base.kind === 'make' && base.type.kind === 'struct' && isKnown(base)) {
    const part = base.parts.at(base.type.members.indexOf(member));
    if (part?.kind === 'constant') return { ...part, ...spanOf(span) };
  }
  return { kind: 'member', type, ...spanOf(span), base, member };
}

/** The part of an object that is of one of its bases. */
export function upcast(object: Expr, base: Type): Expr {
  const path = pathTo(object.type, base);
  if (!path)
    throw new Misuse(`This needs an object of ${base.name}, and has one of ${object.type.name}.`);
  return path.reduce((part, member) => stored(part, member, object), object);
}

export function member(base: Expr, name: string, span: Span): Expr {
  const type = completed(base.type);
  if (type.kind !== 'struct') throw noMember(type, name);
  type.scope?.file.spend(type.members.length / 64);
  const own = type.members.find((each) => each.name === name && !each.isInherited);
  if (own) return own.isReference ? deref(stored(base, own, span)) : stored(base, own, span);
  const field = type.scope?.definition?.bitFields.byName.get(name);
  if (field) return bitFieldOf(stored(base, field.word, span), field, span);
  const symbol = type.scope?.member(name);
  if (symbol?.fieldOf && symbol.fieldOf.name !== type.name)
    return member(upcast(base, symbol.fieldOf), name, span);
  if (symbol?.value) return { ...symbol.value, ...spanOf(span) };
  if (symbol?.overloads) throw new Misuse(`“${name}” is a method. To call it, add brackets.`);
  // A vector such as float4 is a base with no scope.
  const vector = type.members.find(
    (each) => each.isInherited && each.type.kind === 'struct' && !each.type.scope,
  );
  if (vector) return member(stored(base, vector, span), name, span);
  throw noMember(type, name);
}
