// The pieces of the functions that the checker writes itself. They have no line, and so are no steps.
import { NO_SPAN, spanOf, type Span } from '../../simulator/fault.ts';
import type { Wording } from '../../simulator/ir/ir.ts';
import { constant } from './constants.ts';
import { convert, deref, expiring } from './convert.ts';
import { localOf } from './functions.ts';
import { binary, update } from './operators.ts';
import { completed } from './structs.ts';
import type { Expr, Fn, Stmt, Variable } from './tree.ts';
import { INT, plain, pointerTo, SIZE, VOID, type Declared, type Type } from './types.ts';

export function generated(name: string, params: Variable[], body: Stmt[] = [], result = VOID): Fn {
  return { name, ...NO_SPAN, params, result, body };
}

/** Gives a function its result. A reference is returned as a pointer. */
export function returning(fn: Fn, { type, reference }: Declared): Fn {
  fn.result = reference ? pointerTo(type) : completed(plain(type));
  fn.returnsPlace = Boolean(reference);
  fn.returnsExpiring = reference === 'rvalue';
  return fn;
}

export const hiddenLocal = (name: string, type: Type): Variable => localOf(name, { type }, NO_SPAN);

/** Of a reference, its pointer. */
export function heldBy(variable: Variable): Expr {
  return { kind: 'variable', type: variable.type, ...NO_SPAN, variable };
}

export function callOf(callee: Fn, args: Expr[], span: Span = NO_SPAN): Expr {
  return { kind: 'call', type: callee.result, ...spanOf(span), callee, args };
}

/** What a call stands for: with a reference, the place that it refers to. */
export function resultOf(call: Expr, { returnsPlace, returnsExpiring }: Fn): Expr {
  if (!returnsPlace) return call;
  return returnsExpiring ? expiring(deref(call)) : deref(call);
}

export const evaluation = (value: Expr): Stmt => ({ kind: 'evaluate', ...NO_SPAN, value });

export const nothing = (span: Span): Expr => convert(constant(0n, INT, span), VOID, true);

/** `a, b, c` */
export function inTurn(exprs: readonly Expr[], span: Span): Expr {
  return exprs.reduce((left, right) => binary(',', left, right, span));
}

/** `(T t = value, use(t))`, so that the value is worked out once. */
export function withValue(value: Expr, use: (held: Expr) => Expr): Expr {
  const variable = hiddenLocal('a temporary', plain(value.type));
  const first: Expr = { kind: 'temporary', type: variable.type, ...spanOf(value), variable, value };
  return inTurn([first, use(heldBy(variable))], value);
}

export function trap(words: string | Wording, span: Span, args: Expr[] = []): Stmt {
  const wording = typeof words === 'string' ? (): string => words : words;
  return evaluation({
    kind: 'primitive',
    type: VOID,
    ...spanOf(span),
    name: 'trap',
    args,
    wording,
  });
}

/** `void (T* first, size_t from, size_t to)`, which does something to each element in that range. */
export function overElements(
  type: Type,
  order: 'up' | 'down',
  action: (element: Expr) => Expr,
): Fn {
  const first = hiddenLocal('first', pointerTo(type));
  const from = hiddenLocal('from', SIZE);
  const to = hiddenLocal('to', SIZE);
  const one = constant(1n, SIZE, NO_SPAN);
  const index =
    order === 'up'
      ? update('+', heldBy(from), one, NO_SPAN, true)
      : update('-', heldBy(to), one, NO_SPAN);
  const body = [evaluation(action(deref(binary('+', heldBy(first), index, NO_SPAN))))];
  const test = binary('<', heldBy(from), heldBy(to), NO_SPAN);
  return generated(
    type.name,
    [first, from, to],
    [{ kind: 'loop', ...NO_SPAN, start: [], test, body }],
  );
}
