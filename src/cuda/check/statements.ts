import { Misuse, spanOf } from '../../simulator/fault.ts';
import type { Declaration, Expression, Statement } from '../syntax/tree.ts';
import { convert } from './convert.ts';
import { symbolOf, spaceOf, variableOf } from './declarations.ts';
import { constantOf, expressionOf } from './expressions.ts';
import { declareVariable } from './functions.ts';
import { at, Scope, unsupported } from './scope.ts';
import type { Expr, Stmt } from './tree.ts';
import { BOOL, elementOf, isInteger, promoted } from './types.ts';

interface Context {
  /** Checks what a `return` gives. */
  returned(value: Expression | undefined, scope: Scope): Expr | undefined;
  mayBreak?: boolean;
  mayContinue?: boolean;
}

function declare(written: Declaration, scope: Scope): Stmt[] {
  const { name } = written;
  const span = written;
  if (written.kind !== 'variable') {
    // "typedef struct S { … } S;" declares one thing twice.
    if (!scope.own(name)?.type) scope.declare(name, symbolOf([written], scope));
    return [];
  }
  const space = spaceOf(written) ?? 'local';
  const { variable, value } = variableOf(written, scope, space);
  if (
    variable &&
    space === 'local' &&
    written.words.has('static') &&
    !elementOf(variable.type).isConst
  )
    throw unsupported('static variables in a function');
  if (!variable) scope.declare(name, { value });
  else declareVariable(variable, scope);
  if (variable && space !== 'local') variable.initial = value;
  return variable && space === 'local'
    ? [{ kind: 'declare', ...spanOf(span), variable, value }]
    : [];
}

function switchOf(written: Statement & { kind: 'switch' }, outer: Scope, context: Context): Stmt {
  const given = expressionOf(written.selector, outer);
  if (given.type.kind !== 'scalar' || !isInteger(given.type))
    throw new Misuse('A switch needs an integer.');
  const [type, scope, seen] = [promoted(given.type), new Scope(outer), new Set<unknown>()];
  const cases = written.cases.map(({ label: own, body, ...span }) =>
    at(span, () => {
      const label = own && convert(constantOf(own, scope, 'A case'), type);
      const key = label?.kind === 'constant' && label.value;
      if (seen.has(key)) throw new Misuse('This switch has this case already.');
      seen.add(key);
      return { label, body: sequenceOf(body, scope, { ...context, mayBreak: true }) };
    }),
  );
  return { kind: 'switch', ...spanOf(written), selector: convert(given, type), cases };
}

function statementOf(written: Statement, scope: Scope, context: Context): Stmt | Stmt[] {
  const span = written;
  const testOf = (test: Expression, within: Scope): Expr =>
    at(test, () => convert(expressionOf(test, within), BOOL));
  const inner = (body: Statement | undefined, within = scope, own = context): Stmt[] =>
    sequenceOf(body?.kind === 'block' ? body.body : body ? [body] : [], new Scope(within), own);
  switch (written.kind) {
    case 'declare':
      return written.declarations.flatMap((each) => at(each, () => declare(each, scope)));
    case 'evaluate':
      return { kind: 'evaluate', ...spanOf(span), value: expressionOf(written.value, scope) };
    case 'assert': {
      const holds = testOf(written.value, scope);
      if (holds.kind === 'constant' && !holds.value)
        throw new Misuse('This static_assert is false.');
      return [];
    }
    case 'block':
      return written.body.length > 0
        ? { kind: 'block', ...spanOf(span), body: inner(written) }
        : [];
    case 'if': {
      const test = testOf(written.test, scope);
      const isSkipped = (side: boolean): boolean =>
        written.isConstexpr && test.kind === 'constant' && Boolean(test.value) !== side;
      return {
        kind: 'if',
        ...spanOf(span),
        test,
        then: isSkipped(true) ? [] : inner(written.then),
        otherwise: isSkipped(false) ? [] : inner(written.otherwise),
      };
    }
    case 'loop': {
      const own = new Scope(scope);
      const start = sequenceOf(written.start ? [written.start] : [], own, context);
      const [test, step] = [
        written.test && testOf(written.test, own),
        written.step && expressionOf(written.step, own),
      ];
      const body = inner(written.body, own, { ...context, mayBreak: true, mayContinue: true });
      return {
        kind: 'loop',
        ...spanOf(span),
        start,
        test,
        step,
        body,
        testsLast: written.testsLast,
      };
    }
    case 'switch':
      return switchOf(written, scope, context);
    case 'return':
      return { kind: 'return', ...spanOf(span), value: context.returned(written.value, scope) };
    default:
      if (written.kind === 'break' ? context.mayBreak : context.mayContinue)
        return { kind: written.kind, ...spanOf(span) };
      throw new Misuse(`This “${written.kind}” is in no loop. To end a thread, write “return”.`);
  }
}

export function sequenceOf(body: readonly Statement[], scope: Scope, context: Context): Stmt[] {
  return body.flatMap((each) => at(each, () => statementOf(each, scope, context)));
}
