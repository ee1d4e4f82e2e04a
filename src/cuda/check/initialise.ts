// Gives a value of any type its first contents.
import { counted } from '../../runtime/faults.ts';
import { Misuse, spanOf, type Span } from '../../simulator/fault.ts';
import type { Expression } from '../syntax/tree.ts';
import { callOverload } from './calls.ts';
import { constant } from './constants.ts';
import { convert, costOf } from './convert.ts';
import { expressionOf } from './expressions.ts';
import { at, type Scope } from './scope.ts';
import type { Expr } from './tree.ts';
import { arrayOf, plain, UNSIGNED, type Type } from './types.ts';

const partTypes = (type: Type): Type[] =>
  type.kind === 'struct'
    ? type.members.map((member) => member.type)
    : type.kind === 'array'
      ? [type.target]
      : [];

function made(type: Type, parts: Expr[], span: Span): Expr {
  if (type.kind === 'array')
    return {
      kind: 'make',
      type: type.count ? type : arrayOf(type.target, parts.length),
      ...spanOf(span),
      parts,
    };
  const rest = type.kind === 'struct' ? type.members.slice(parts.length) : [];
  const fallbacks = rest.map(
    (member) =>
      member.initial ??
      (type.kind === 'struct' && type.isDim3
        ? constant(1n, UNSIGNED, span)
        : construct(member.type, [], span)),
  );
  return { kind: 'make', type: plain(type), ...spanOf(span), parts: [...parts, ...fallbacks] };
}

/** `T(a, b)`, or with no arguments a zero. */
export function construct(type: Type, args: Expr[], span: Span): Expr {
  const constructors =
    type.kind === 'struct' ? type.scope?.own('constructor')?.overloads : undefined;
  const isCopy = args.length === 1 && args[0].type.name === type.name;
  if (constructors && !isCopy)
    return callOverload(constructors, { name: type.name, ...spanOf(span) }, args);
  if (args.length === 0)
    return type.kind === 'scalar' ? constant(0n, plain(type), span) : made(type, [], span);
  if (args.length === 1 && (isCopy || type.kind !== 'struct')) return convert(args[0], type, true);
  const wanted = partTypes(type);
  if (args.length > wanted.length)
    throw new Misuse(
      `${type.name} takes ${counted(wanted.length || 1, 'value')}, not ${args.length}.`,
    );
  return made(
    type,
    args.map((arg, i) => convert(arg, wanted[i])),
    span,
  );
}

/** Takes as many items as fill a part. Inner braces may be left out. */
function fill(type: Type, items: Expression[], scope: Scope, span: Span): Expr {
  const [wanted, parts] = [partTypes(type), [] as Expr[]];
  const count = type.kind === 'array' ? type.count || Infinity : wanted.length;
  for (let item; parts.length < count && (item = items.pop());) {
    const part = wanted[parts.length] ?? wanted[0];
    const isElided =
      item.kind !== 'list' &&
      partTypes(part).length > 0 &&
      (part.kind === 'array' || costOf(expressionOf(item, scope), part) === Infinity);
    if (isElided) items.push(item);
    parts.push(isElided ? fill(part, items, scope, span) : initial(item, part, scope));
  }
  return made(type, parts, span);
}

/** The value of a declaration, an argument or a `return`. */
export function initial(written: Expression, type: Type, scope: Scope): Expr {
  const span = written;
  return at(span, () => {
    if (written.kind !== 'list') {
      if (type.kind === 'array' && written.kind !== 'string')
        throw new Misuse('An array’s first values go in braces.');
      return convert(expressionOf(written, scope), type);
    }
    const isAggregate =
      type.kind === 'array' || (type.kind === 'struct' && !type.scope?.own('constructor'));
    const isCopy =
      written.items.length === 1 &&
      written.items[0].kind !== 'list' &&
      expressionOf(written.items[0], scope).type.name === type.name;
    if (!isAggregate || isCopy)
      return construct(
        type,
        written.items.map((item) => expressionOf(item, scope)),
        span,
      );
    const items = written.items.toReversed();
    const value = fill(type, items, scope, span);
    if (items.length > 0) throw new Misuse(`There are too many values for ${type.name}.`);
    return value;
  });
}
