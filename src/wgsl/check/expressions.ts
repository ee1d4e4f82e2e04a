// Gives each expression its type.
import { atLine, Misuse, type Span } from '../../simulator/fault.ts';
import { BINARY, UNARY } from '../functions/operators.ts';
import type { Expression } from '../syntax/tree.ts';
import { BOOL, isIntegerType, scalarType } from '../types.ts';
import { addressOf, element, member, pointee } from './access.ts';
import { call, NOTHING } from './calls.ts';
import { applyOverload } from './overloads.ts';
import { findType } from './resolve-type.ts';
import type { Scope } from './scope.ts';
import type { Expr } from './tree.ts';
import { concretised, convert, isKnown, loaded } from './values.ts';

export function binary(operator: string, left: Expr, right: Expr, span: Span): Expr {
  if (operator !== '&&' && operator !== '||')
    return applyOverload(operator, BINARY[operator], [left, right], span);
  const args = [convert(left, BOOL), convert(right, BOOL)];
  const isOr = operator === '||';
  if (!args.every(isKnown)) return { kind: 'logical', type: BOOL, span, args, isOr };
  return applyOverload(operator, BINARY[isOr ? '|' : '&'], args, span);
}

/** Whether the left side of `&&` or `||` is a constant that leaves nothing for the right. */
function isDecided(operator: string, left: Expr): boolean {
  return isKnown(left) && operator === (left.values[0] ? '||' : '&&');
}

function typed(written: Expression, scope: Scope): Expr {
  const { span } = written;
  const value = (inner: Expression): Expr => valueOf(inner, scope);
  switch (written.kind) {
    case 'literal':
      if (written.scalar === 'f16') scope.module.require('f16');
      return { kind: 'constant', type: scalarType(written.scalar), span, values: [written.value] };
    case 'name': {
      const { name, template } = written;
      const symbol = scope.find(name);
      if (symbol?.value && template.length === 0) return { ...symbol.value, span };
      const isOther = findType(written, scope) ?? symbol;
      throw new Misuse(`“${name}” is not ${isOther ? 'a value' : 'declared'}.`);
    }
    case 'index':
      return element(pointee(operandOf(written.base, scope)), value(written.index));
    case 'member':
      return member(pointee(operandOf(written.base, scope)), written.name);
    case 'binary': {
      const { operator } = written;
      const left = value(written.left);
      const right = isDecided(operator, left)
        ? scope.module.skipping(() => value(written.right))
        : value(written.right);
      return binary(operator, left, right, span);
    }
    case 'call':
      return call(written.callee, written.args.map(value), scope, span);
    case 'unary': {
      const { operator, operand } = written;
      if (operator === '&') return addressOf(operandOf(operand, scope));
      const given = value(operand);
      if (operator !== '*') return applyOverload(operator, UNARY[operator], [given], span);
      if (given.type.kind === 'pointer') return pointee(given);
      throw new Misuse(
        'This “*” needs a pointer after it. WGSL has no ** for powers: write x * x.',
      );
    }
  }
}

/** A value, or a reference that is not yet read, or a call that gives nothing. */
export function operandOf(written: Expression, scope: Scope): Expr {
  return atLine(written.span, () => {
    const expr = scope.module.raise(typed(written, scope));
    scope.module.spend(expr.access ? 1 : expr.type.parts);
    return expr;
  });
}

export function valueOf(written: Expression, scope: Scope): Expr {
  const expr = operandOf(written, scope);
  return atLine(written.span, () => {
    if (expr.type === NOTHING) throw new Misuse('This function gives no value.');
    return loaded(expr);
  });
}

/** A whole number that is known before the kernel runs. `what` begins a sentence. */
export function integerOf(
  written: Expression,
  scope: Scope,
  what: string,
  least: number,
  mayOverride = false,
): number {
  const expr = concretised(valueOf(written, scope));
  if (!isKnown(expr) || !isIntegerType(expr.type) || (expr.overridden && !mayOverride))
    throw new Misuse(`${what} must be a constant integer.`);
  // What follows from an override that the launch has yet to set is not to be blamed.
  if (expr.overridden && scope.module.usesUnsetOverride()) return Math.max(least, 1);
  if (expr.values[0] < least) throw new Misuse(`${what} must be ${least} or more.`);
  return Number(expr.values[0]);
}
