// Gives each expression its type.
import { quote } from '../../runtime/faults.ts';
import { Misuse, spanOf, type Span } from '../../simulator/fault.ts';
import type { Expression, Name } from '../syntax/tree.ts';
import { call, callOverload } from './calls.ts';
import { constant, numberLiteral, stringLiteral, unescaped } from './constants.ts';
import { addressOf, convert, decayed, deref } from './convert.ts';
import { initial } from './initialise.ts';
import { binary, choice, requireAssignable, unary, update } from './operators.ts';
import { resolveType, typeOf } from './resolve-type.ts';
import { at, unsupported, type ScopeSymbol, type Scope } from './scope.ts';
import type { Expr } from './tree.ts';
import { CHAR, INT, isInteger, plain, qualified, SIZE } from './types.ts';

const MOST_EXPRESSIONS = 200_000;

/** An enum's constants stand beside it, so `Colour::red` is `red`. */
export function symbolOf({ name, owner }: Name, scope: Scope): ScopeSymbol | undefined {
  const type = owner && resolveType(owner, scope);
  return type?.kind === 'struct' ? type.scope?.own(name) : scope.find(name);
}

export function member(base: Expr, name: string, span: Span): Expr {
  const { type } = base;
  const found = type.kind === 'struct' ? type.members.findIndex((each) => each.name === name) : -1;
  if (type.kind === 'struct' && found >= 0) {
    const own = type.members[found];
    if (base.kind === 'make' && base.parts.every(({ kind }) => kind === 'constant'))
      return base.parts[found];
    return { kind: 'member', type: qualified(own.type, type), ...spanOf(span), base, member: own };
  }
  const shared = type.kind === 'struct' && type.scope?.own(name)?.value;
  if (shared) return shared;
  throw new Misuse(
    `${type.name} has no ${quote(name)}.${type.kind === 'pointer' ? ' After a pointer, write “->”.' : ''}`,
  );
}

function element(base: Expr, index: Expr, span: Span): Expr {
  if (!isInteger(index.type))
    throw new Misuse(`An index must be an integer, not ${index.type.name}.`);
  if (base.type.kind === 'array' && base.type.count > 0)
    return {
      kind: 'element',
      type: base.type.target,
      ...spanOf(span),
      base,
      index,
    };
  if (!('target' in base.type))
    throw new Misuse(
      `This is ${base.type.name}, which takes no index.${base.kind === 'deref' ? ' A pointer takes just one, as in a[row * cols + col].' : ''}`,
    );
  return deref(binary('+', base, index, span));
}

/** A struct's own operator, or one declared for it. */
export function overloaded(
  operator: string,
  operands: Expr[],
  scope: Scope,
  span: Span,
): Expr | undefined {
  if (operands.every(({ type }) => type.kind !== 'struct')) return undefined;
  const [first, ...rest] = operands;
  const name = { name: `operator${operator}`, ...spanOf(span) };
  const methods =
    first.type.kind === 'struct' ? first.type.scope?.own(name.name)?.overloads : undefined;
  if (methods) return callOverload(methods, name, rest, first);
  const free = scope
    .overloads(name.name)
    .filter(({ declaration }) => declaration.params.length === operands.length);
  if (free.length > 0) return callOverload(free, name, operands);
  const header = scope.file.unit.headers.find((each) => /(helper|cutil)_math/.test(each));
  if (header && /^[-+*/]=?$/.test(operator))
    throw unsupported(`the vector arithmetic of ${quote(header)}, unless it is pasted in`);
  return undefined;
}

function infix(written: Expression & { kind: 'binary' }, scope: Scope): Expr {
  const { operator, left, right } = written;
  const span = written;
  const target = expressionOf(left, scope);
  if (
    operator === '*' &&
    right.kind === 'unary' &&
    right.operator === '*' &&
    !('target' in expressionOf(right.operand, scope).type)
  )
    throw new Misuse('C has no ** for powers: write x * x or powf(x, y).');
  const given =
    operator === '=' && right.kind === 'list'
      ? initial(right, target.type, scope)
      : expressionOf(right, scope);
  const own = operator === ',' ? undefined : overloaded(operator, [target, given], scope, span);
  if (own) return own;
  if (/^([-+*/%&|^]|<<|>>)=$/.test(operator))
    return update(operator.slice(0, -1), target, decayed(given), span);
  if (operator !== '=') return binary(operator, target, given, span);
  requireAssignable(target);
  return {
    kind: 'assign',
    type: plain(target.type),
    ...spanOf(span),
    target,
    value: convert(given, target.type),
  };
}

function typed(written: Expression, scope: Scope): Expr {
  const span = written;
  const inner = (part: Expression): Expr => expressionOf(part, scope);
  switch (written.kind) {
    case 'number':
      return numberLiteral(written.text, span);
    case 'char':
      return constant(BigInt(unescaped(written.text.slice(1, -1)).charCodeAt(0) || 0), CHAR, span);
    case 'string':
      return stringLiteral(unescaped(written.text), written);
    case 'list':
      throw unsupported('a list in braces here. Put its type before it');
    case 'name': {
      const meaning = symbolOf(written, scope);
      if (meaning?.value) return { ...meaning.value, ...spanOf(span) };
      throw meaning
        ? new Misuse(
            `${quote(written.name)} is not a value.${meaning.overloads ? ' To call it, add brackets.' : ''}`,
          )
        : scope.unknown(written.name, span);
    }
    case 'member':
      return member(inner(written.base), written.name, span);
    case 'index': {
      const [base, index] = [inner(written.base), inner(written.index)];
      if (written.index.kind === 'binary' && written.index.operator === ',')
        throw new Misuse('C has no a[i, j]. Write a[i][j], or a[i * n + j].');
      return overloaded('[]', [base, index], scope, span) ?? element(base, index, span);
    }
    case 'binary':
      return infix(written, scope);
    case 'choice':
      return choice(inner(written.test), inner(written.yes), inner(written.no), span);
    case 'call':
      return call(written, scope);
    case 'sizeof':
      return constant(
        BigInt(
          ('type' in written.of
            ? resolveType(written.of.type, scope)
            : inner(written.of.value).type
          ).size,
        ),
        SIZE,
        span,
      );
    case 'cast': {
      const { type, isReference } = typeOf(written.type, scope);
      if (isReference) return deref(convert(addressOf(inner(written.value)), type, true));
      return written.value.kind === 'list'
        ? initial(written.value, type, scope)
        : convert(inner(written.value), type, true);
    }
    default: {
      const { operator } = written;
      const operand = inner(written.operand);
      if (operator === '&') return addressOf(operand);
      if (operator === '*') return deref(decayed(operand));
      if (operator === '++' || operator === '--')
        return update(
          operator[0],
          operand,
          constant(1n, INT, span),
          span,
          written.kind === 'postfix',
        );
      return overloaded(operator, [operand], scope, span) ?? unary(operator, operand, span);
    }
  }
}

export function expressionOf(written: Expression, scope: Scope): Expr {
  return at(written, () => {
    if (++scope.file.work > MOST_EXPRESSIONS)
      throw new Misuse('This kernel’s templates expand too far to translate.', 'budget');
    return typed(written, scope);
  });
}

/** `what` begins a sentence. */
export function constantOf(
  written: Expression,
  scope: Scope,
  what: string,
): Expr & { kind: 'constant' } {
  const expr = expressionOf(written, scope);
  if (expr.kind === 'constant') return expr;
  if (expr.kind === 'call' && expr.args.every(({ kind }) => kind === 'constant'))
    throw unsupported('a constexpr function with more than a “return” here');
  throw new Misuse(`${what} must be a constant.`);
}
