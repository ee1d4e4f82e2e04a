// C's conversions.
import { Misuse, spanOf } from '../../simulator/fault.ts';
import { isHalf } from '../../simulator/ir/scalars.ts';
import { callOverload } from './calls.ts';
import { constant } from './constants.ts';
import { construct } from './initialise.ts';
import { unsupported } from './scope.ts';
import { isPlace, rootOf, type Expr } from './tree.ts';
import { isInteger, plain, pointerTo, promoted, type Type } from './types.ts';

export function addressOf(place: Expr, target = place.type): Expr {
  if (!isPlace(place))
    throw place.kind === 'constant' || place.kind === 'builtin'
      ? unsupported('the address of a constant')
      : new Misuse('Only a variable, or a part of one, has an address.');
  const root = rootOf(place);
  if (root) root.isChanged = true;
  if (place.kind === 'deref' && target === place.type) return place.value;
  return { kind: 'address', type: pointerTo(target), ...spanOf(place), value: place };
}

export function deref(pointer: Expr): Expr {
  const { type } = pointer;
  if (type.kind !== 'pointer' || type.target.kind === 'void')
    throw new Misuse(`This needs an array, or a pointer to something, and is given ${type.name}.`);
  if (pointer.kind === 'address' && pointer.value.type.name === type.target.name)
    return { ...pointer.value, type: type.target };
  return { kind: 'deref', type: type.target, ...spanOf(pointer), value: pointer };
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
  const span = given;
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
  if (type.kind === 'pointer' && isNull(expr))
    return { kind: 'make', type, ...spanOf(span), parts: [] };
  if (expr.kind === 'constant' && type.kind === 'scalar') return constant(expr.value, type, span);
  const isPointerAndInteger =
    (from.kind === 'pointer' && isInteger(type)) || (type.kind === 'pointer' && isInteger(from));
  const isSameKind = from.kind === type.kind && from.kind !== 'struct';
  if (isSameKind || isPointerAndInteger || type.kind === 'void')
    return { kind: 'convert', type, ...spanOf(span), value: expr };
  const operators = from.kind === 'struct' ? from.scope?.own('operator')?.overloads : undefined;
  if (operators) {
    const results = operators.map((each) =>
      callOverload([each], { name: 'operator', ...spanOf(span) }, [], expr),
    );
    return convert(
      results.reduce((a, b) => (costOf(b, type) < costOf(a, type) ? b : a)),
      type,
      isCast,
    );
  }
  if (type.kind === 'struct' && from.kind === 'scalar') return construct(type, [expr], span);
  throw new Misuse(`${from.name} cannot be turned into ${type.name}.`);
}
