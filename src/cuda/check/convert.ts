// C's conversions, and giving a value of any type its first contents.
import { counted } from '../../runtime/faults.ts';
import { Misuse } from '../../simulator/fault.ts';
import { isHalf } from '../../simulator/ir/scalars.ts';
import type { Expression } from '../syntax/tree.ts';
import { callOverload } from './calls.ts';
import { constant } from './constants.ts';
import { expressionOf } from './expressions.ts';
import { at, unsupported, type Scope } from './scope.ts';
import { isPlace, rootOf, type Expr } from './tree.ts';
import { arrayOf, isInteger, plain, pointerTo, promoted, UNSIGNED, type Type } from './types.ts';

export function addressOf(place: Expr, target = place.type): Expr {
  if (!isPlace(place))
    throw place.kind === 'constant' || place.kind === 'builtin'
      ? unsupported('the address of a constant')
      : new Misuse('Only a variable, or a part of one, has an address.');
  const root = rootOf(place);
  if (root) root.isChanged = true;
  if (place.kind === 'deref' && target === place.type) return place.value;
  return { kind: 'address', type: pointerTo(target), line: place.line, value: place };
}

export function deref(pointer: Expr): Expr {
  const { type, line } = pointer;
  if (type.kind !== 'pointer' || type.target.kind === 'void')
    throw new Misuse(`This needs an array, or a pointer to something, and is given ${type.name}.`);
  if (pointer.kind === 'address' && pointer.value.type.name === type.target.name)
    return pointer.value;
  return { kind: 'deref', type: type.target, line, value: pointer };
}

/** An array becomes a pointer to its first element. */
export const decayed = (expr: Expr): Expr =>
  expr.type.kind === 'array' ? addressOf(expr, expr.type.target) : expr;

export const isNull = (expr: Expr): boolean =>
  (expr.kind === 'constant' && expr.value === 0n) ||
  (expr.kind === 'make' && expr.type.kind === 'pointer');

/** How good a match an implicit conversion is, from 0 for none at all. */
export function costOf(expr: Expr, to: Type): number {
  const from = expr.type.kind === 'array' ? pointerTo(expr.type.target) : expr.type;
  if (from.kind === 'pointer' && to.kind === 'pointer' && from.target.isConst && !to.target.isConst)
    return Infinity;
  if (from.name === to.name) return 0;
  if (from.kind === 'scalar' && to.kind === 'scalar')
    return promoted(from).name === to.name || (from.name === 'float' && to.name === 'double')
      ? 1
      : isHalf(to.scalar)
        ? 3
        : 2;
  if (
    to.kind === 'pointer' &&
    (isNull(expr) || (from.kind === 'pointer' && to.target.kind === 'void'))
  )
    return 2;
  if (from.kind === 'pointer' && to.name === 'bool') return 2;
  if (from.kind === 'struct' && from.scope?.own('operator')) return 4;
  return from.kind === 'scalar' &&
    to.kind === 'struct' &&
    (to.isDim3 || to.scope?.own('constructor'))
    ? 4
    : Infinity;
}

export function convert(given: Expr, wanted: Type, isCast = false): Expr {
  const expr = decayed(given);
  const type = plain(wanted);
  const { line } = given;
  const from = expr.type;
  if (from.kind === 'void' && type.kind !== 'void')
    throw new Misuse('This function gives no value.');
  if (!isCast && costOf(expr, type) === Infinity) {
    if (from.name === type.name)
      throw new Misuse('This would drop the “const” of what the pointer points to.');
    const advice =
      type.kind === 'pointer' && type.target.name === from.name
        ? ' Take its address, with “&”.'
        : from.kind === 'pointer' && from.target.name === type.name
          ? ' Is an index missing?'
          : '';
    throw new Misuse(`This needs ${type.name}, and is given ${from.name}.${advice}`);
  }
  if (from.name === type.name) return type.kind === 'pointer' ? { ...expr, type } : expr;
  if (type.kind === 'pointer' && isNull(expr)) return { kind: 'make', type, line, parts: [] };
  if (expr.kind === 'constant' && type.kind === 'scalar') return constant(expr.value, type, line);
  const isPointerAndInteger =
    (from.kind === 'pointer' && isInteger(type)) || (type.kind === 'pointer' && isInteger(from));
  const isSameKind = from.kind === type.kind && from.kind !== 'struct';
  if (isSameKind || isPointerAndInteger || type.kind === 'void')
    return { kind: 'convert', type, line, value: expr };
  const operators = from.kind === 'struct' ? from.scope?.own('operator')?.overloads : undefined;
  if (operators) {
    const results = operators.map((each) =>
      callOverload([each], { name: 'operator', line }, [], expr),
    );
    return convert(
      results.reduce((a, b) => (costOf(b, type) < costOf(a, type) ? b : a)),
      type,
      isCast,
    );
  }
  if (type.kind === 'struct' && from.kind === 'scalar') return construct(type, [expr], line);
  throw new Misuse(`${from.name} cannot be turned into ${type.name}.`);
}

const partTypes = (type: Type): Type[] =>
  type.kind === 'struct'
    ? type.members.map((member) => member.type)
    : type.kind === 'array'
      ? [type.target]
      : [];

function made(type: Type, parts: Expr[], line: number): Expr {
  if (type.kind === 'array')
    return {
      kind: 'make',
      type: type.count ? type : arrayOf(type.target, parts.length),
      line,
      parts,
    };
  const rest = type.kind === 'struct' ? type.members.slice(parts.length) : [];
  const fallbacks = rest.map(
    (member) =>
      member.initial ??
      (type.kind === 'struct' && type.isDim3
        ? constant(1n, UNSIGNED, line)
        : construct(member.type, [], line)),
  );
  return { kind: 'make', type: plain(type), line, parts: [...parts, ...fallbacks] };
}

/** `T(a, b)`, or with no arguments a zero. */
export function construct(type: Type, args: Expr[], line: number): Expr {
  const constructors =
    type.kind === 'struct' ? type.scope?.own('constructor')?.overloads : undefined;
  const isCopy = args.length === 1 && args[0].type.name === type.name;
  if (constructors && !isCopy) return callOverload(constructors, { name: type.name, line }, args);
  if (args.length === 0)
    return type.kind === 'scalar' ? constant(0n, plain(type), line) : made(type, [], line);
  if (args.length === 1 && (isCopy || type.kind !== 'struct')) return convert(args[0], type, true);
  const wanted = partTypes(type);
  if (args.length > wanted.length)
    throw new Misuse(
      `${type.name} takes ${counted(wanted.length || 1, 'value')}, not ${args.length}.`,
    );
  return made(
    type,
    args.map((arg, i) => convert(arg, wanted[i])),
    line,
  );
}

/** Takes as many items as fill a part. Inner braces may be left out. */
function fill(type: Type, items: Expression[], scope: Scope, line: number): Expr {
  const [wanted, parts] = [partTypes(type), [] as Expr[]];
  const count = type.kind === 'array' ? type.count || Infinity : wanted.length;
  for (let item; parts.length < count && (item = items.pop());) {
    const part = wanted[parts.length] ?? wanted[0];
    const isElided =
      item.kind !== 'list' &&
      partTypes(part).length > 0 &&
      (part.kind === 'array' || costOf(expressionOf(item, scope), part) === Infinity);
    if (isElided) items.push(item);
    parts.push(isElided ? fill(part, items, scope, line) : initial(item, part, scope));
  }
  return made(type, parts, line);
}

/** The value of a declaration, an argument or a `return`. */
export function initial(written: Expression, type: Type, scope: Scope): Expr {
  const { line } = written;
  return at(line, () => {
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
        line,
      );
    const items = written.items.toReversed();
    const value = fill(type, items, scope, line);
    if (items.length > 0) throw new Misuse(`There are too many values for ${type.name}.`);
    return value;
  });
}
