// Constants, and the conversions that WGSL makes by itself: only those of literals.
import { Misuse, type Span } from '../../simulator/fault.ts';
import type * as ir from '../../simulator/ir/ir.ts';
import { constant } from '../../simulator/ir/operands.ts';
import type { Operation } from '../functions/overload.ts';
import { asScalar, fits, irTypeOf, isAbstract, isFloat, type Scalar } from '../scalars.ts';
import {
  concrete,
  isScalarOrVector,
  leavesOf,
  requireFixed,
  requireSmall,
  scalarOf,
  withScalar,
  type Type,
} from '../types.ts';
import { evaluate } from './evaluate.ts';
import type { Constant, Expr } from './tree.ts';

export const isKnown = (expr: Expr): expr is Expr & Constant => expr.kind === 'constant';

/** The value of what the specification calls a const-expression, as near as numbers come to it. */
export function constantOf(expr: Expr): readonly number[] | undefined {
  return isKnown(expr) && !expr.overridden ? expr.values.map(Number) : undefined;
}

export function operandsOf({ type, values }: Expr & Constant): ir.Constant[] {
  return leavesOf(type).map(({ scalar }, i) => constant(irTypeOf(scalar), values[i]));
}

export function becomes(from: Scalar | undefined, to: Scalar): boolean {
  if (from === 'abstract-int') return to !== 'bool';
  return from === to || (from === 'abstract-float' && isFloat(to));
}

export function canConvert(from: Type, to: Type): boolean {
  if (from.name === to.name) return true;
  const given = scalarOf(from);
  const wanted = scalarOf(to);
  return Boolean(wanted && becomes(given, wanted) && withScalar(from, wanted).name === to.name);
}

export function convert(expr: Expr, type: Type): Expr {
  if (expr.type.name === type.name) return expr;
  const scalar = scalarOf(type);
  if (!scalar || !isKnown(expr) || !canConvert(expr.type, type)) {
    const isAlike = expr.type.kind === type.kind && expr.type.parts === type.parts;
    const advice = isAlike && isScalarOrVector(type) ? ` Convert it with ${type.name}(…).` : '';
    throw new Misuse(`This needs ${type.name}, and is given ${concrete(expr.type).name}.${advice}`);
  }
  const misfit = expr.values.find((value) => !fits(value, scalar));
  if (misfit !== undefined) throw new Misuse(`${misfit} does not fit in ${scalar}.`);
  return { ...expr, type, values: expr.values.map((value) => asScalar(value, scalar)) };
}

export const concretised = (expr: Expr): Expr => convert(expr, concrete(expr.type));

export function mixed(a: Scalar, b: Scalar): Misuse {
  const [first, second] = [a, b].map((scalar) =>
    isAbstract(scalar) ? (isFloat(scalar) ? 'f32' : 'i32') : scalar,
  );
  return new Misuse(`${first} and ${second} cannot be mixed. Convert one, as in ${first}(…).`);
}

/** The one scalar that all these types can take, if each is of one scalar. */
export function commonScalar(types: readonly Type[]): Scalar | undefined {
  return types.map(scalarOf).reduce((a, b) => {
    if (!a || !b) return undefined;
    if (becomes(a, b)) return b;
    if (becomes(b, a)) return a;
    throw mixed(a, b);
  });
}

/** Refuses a type that no value can have. */
export function requireValueType(type: Type): void {
  if (type.kind === 'atomic')
    throw new Misuse('An atomic is read with atomicLoad, and set with atomicStore.');
  if (type.holds) throw new Misuse(`${type.name} cannot be used whole: it has ${type.holds}.`);
  if (type.kind === 'pointer') throw new Misuse(`This needs a value, and not ${type.name}.`);
  requireFixed(type);
  requireSmall(type);
}

/** Reads a reference. Anything else is a value already. */
export function loaded(expr: Expr): Expr {
  if (!expr.access) return expr;
  requireValueType(expr.type);
  return { kind: 'load', type: expr.type, span: expr.span, place: expr };
}

const isOverridden = (args: readonly Constant[]): boolean => args.some((arg) => arg.overridden);

export function picked(type: Type, span: Span, args: Expr[], picks: number[]): Expr {
  if (!args.every(isKnown)) return { kind: 'pick', type, span, args, picks };
  const all = args.length === 1 ? args[0].values : args.flatMap(({ values }) => values);
  const values = picks.map((pick) => all[pick]);
  return { kind: 'constant', type, span, values, overridden: isOverridden(args) };
}

export const range = (first: number, count: number): number[] =>
  Array.from({ length: count }, (_, i) => first + i);

/** An operation on constants is done now. */
export function applied(type: Type, span: Span, args: Expr[], operation: Operation): Expr {
  if (!args.every(isKnown)) return { kind: 'apply', type, span, args, operation };
  const values = evaluate(operation, args.map(operandsOf));
  const overridden = isOverridden(args);
  const isFinite = leavesOf(type).every(({ scalar }, i) => fits(values[i], scalar));
  const message = 'This constant overflows, or is not a number. WGSL has no constant infinity.';
  const objection = isFinite ? undefined : { message, overridden };
  return { kind: 'constant', type, span, values, overridden, objection };
}
