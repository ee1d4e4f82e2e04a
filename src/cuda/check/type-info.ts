// `typeid`, whose `name()` is the Itanium ABI's, as with g++.
import type { Expression } from '../syntax/tree.ts';
import { stringLiteral } from './constants.ts';
import { decayed } from './convert.ts';
import { expressionOf } from './expressions.ts';
import { fromParts } from './initialise.ts';
import { resolveDeclared } from './resolve-type.ts';
import { Scope, unsupported } from './scope.ts';
import { completed, definitionOf } from './structs.ts';
import type { Expr } from './tree.ts';
import type { Type } from './types.ts';

// prettier-ignore
const LETTERS = new Map(Object.entries({
  void: 'v', bool: 'b', char: 'c', 'signed char': 'a', 'unsigned char': 'h', short: 's', 'unsigned short': 't',
  int: 'i', unsigned: 'j', long: 'l', 'unsigned long': 'm', 'long long': 'x', 'unsigned long long': 'y',
  float: 'f', double: 'd', half: '6__half',
}));

/** That of a template's instance, or of a namespace's member, is as the source has it. */
function mangled(type: Type): string {
  if (type.kind === 'pointer') return `P${type.target.isConst ? 'K' : ''}${mangled(type.target)}`;
  if (type.kind === 'array') return `A${type.count}_${mangled(type.target)}`;
  return (
    LETTERS.get(type.name) ?? (/^\w+$/.test(type.name) ? type.name.length + type.name : type.name)
  );
}

export function typeInfo({ of, ...span }: Expression & { kind: 'typeid' }, scope: Scope): Expr {
  const info = scope.outermost.find('std::type_info')?.type;
  if (!info) throw unsupported('“typeid” without <typeinfo>');
  const { type } =
    'type' in of
      ? resolveDeclared(of.type, scope)
      : scope.file.unevaluated(() => expressionOf(of.value, scope));
  if ('value' in of && definitionOf(type)?.isPolymorphic)
    throw unsupported('“typeid” of an object that has virtual functions');
  return fromParts(completed(info), [decayed(stringLiteral(mangled(type), span))], span);
}
