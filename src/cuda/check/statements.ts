// Checks statements. A `for` over a range becomes a plain loop.
import { quote } from '../../runtime/faults.ts';
import { KernelFault, Misuse, NO_SPAN, spanOf } from '../../simulator/fault.ts';
import type { Expression, Statement, VariableDeclaration, WrittenType } from '../syntax/tree.ts';
import { asBuiltIn, condition, convert, decayed } from './convert.ts';
import { knownValue } from './evaluate.ts';
import { tryOf } from './exceptions.ts';
import { constantOf, expressionOf } from './expressions.ts';
import { initialise, initialiserOf, typed, type Initialiser } from './initialise.ts';
import { Jumps } from './jumps.ts';
import { declare, declareVariable } from './locals.ts';
import { refuseUncalled } from './operators.ts';
import { at, Scope } from './scope.ts';
import { definitionOf } from './structs.ts';
import type { Expr, Stmt } from './tree.ts';
import { arrayOf, isInteger, plain, promoted } from './types.ts';

type Of<Kind extends Statement['kind']> = Statement & { kind: Kind };

interface Context {
  /** Checks what a `return` gives. */
  returned(given: Initialiser | undefined, scope: Scope): Expr | undefined;
  jumps: Jumps;
  mayBreak?: boolean;
  mayContinue?: boolean;
}

const testOf = (test: Expression, scope: Scope): Expr =>
  at(test, () => condition(expressionOf(test, scope)));

function statementsIn(body: Statement | undefined): Statement[] {
  if (!body) return [];
  return body.kind === 'block' ? body.body : [body];
}

function blockOf(body: Statement | undefined, outer: Scope, context: Context): Stmt[] {
  return sequenceOf(statementsIn(body), new Scope(outer), context);
}

function ifOf(written: Of<'if'>, scope: Scope, context: Context): Stmt {
  const given = testOf(written.test, scope);
  const test = written.isConstexpr ? knownValue(given, scope) : given;
  if (!test)
    throw new KernelFault(
      'type',
      written.test,
      'The condition of an “if constexpr” must be a constant.',
    );
  const sideOf = (side: boolean, body: Statement | undefined): Stmt[] =>
    written.isConstexpr && test.kind === 'constant' && Boolean(test.value) !== side
      ? []
      : blockOf(body, scope, context);
  return {
    kind: 'if',
    ...spanOf(written),
    test,
    then: sideOf(true, written.then),
    otherwise: sideOf(false, written.otherwise),
  };
}

function loopOf(written: Of<'loop'>, outer: Scope, context: Context): Stmt {
  const scope = new Scope(outer);
  const start = sequenceOf(written.start ? [written.start] : [], scope, context);
  const test = written.test && testOf(written.test, scope);
  const step = written.step && expressionOf(written.step, scope);
  // The body may not declare the loop's own variable again.
  const body = sequenceOf(statementsIn(written.body), scope, {
    ...context,
    mayBreak: true,
    mayContinue: true,
  });
  return {
    kind: 'loop',
    ...spanOf(written),
    start,
    test,
    step,
    body,
    testsLast: written.testsLast,
    unrolledTurns: written.unrolledTurns,
  };
}

/**
 * `for (T x : array) body` becomes `auto&& range = array; for (int i = 0; i != N; ++i) { T x = range[i]; body }`.
 * With a struct, i goes from `range.begin()` to `range.end()`, and x is `*i`.
 */
function rangeOf(written: Of<'range'>, outer: Scope, context: Context): Stmt {
  const span = spanOf(written);
  const scope = new Scope(outer);
  const auto: WrittenType = { kind: 'named', name: 'auto', ...span };
  const hidden = (name: string, type: WrittenType, value?: Expression): VariableDeclaration => ({
    kind: 'variable',
    ...NO_SPAN,
    name,
    type,
    value,
    words: new Set(),
  });
  const named = (name: string): Expression => ({ kind: 'name', ...span, name });
  const number = (value: number): Expression => ({ kind: 'number', ...span, text: String(value) });

  const given = initialiserOf(written.range, outer);
  const first = given.kind === 'list' && given.items.at(0);
  const range = first
    ? initialise(given, arrayOf(plain(decayed(typed(first)).type), 0))
    : typed(given);
  const { type } = range;
  if (type.kind === 'array' ? type.count === 0 : type.kind !== 'struct')
    throw new KernelFault(
      'type',
      written.range,
      `A “for” over a range needs an array with a length, and is given ${type.name}.`,
    );
  const start = declareVariable(
    hidden('the range', { kind: 'reference', target: auto, isRvalue: true }),
    scope,
    range,
  );
  const base = named('the range');
  const method = (name: string): Expression =>
    definitionOf(type)?.scope.member('begin')
      ? {
          kind: 'call',
          ...span,
          callee: { kind: 'member', ...span, base, name, isArrow: false },
          args: [],
        }
      : { kind: 'call', ...span, callee: { kind: 'name', ...span, name }, args: [base] };
  const isArray = type.kind === 'array';
  start.push(
    ...declareVariable(hidden('the position', auto, isArray ? number(0) : method('begin')), scope),
  );
  if (!isArray) start.push(...declareVariable(hidden('the end', auto, method('end')), scope));

  const position = named('the position');
  const value: Expression = isArray
    ? { kind: 'index', ...span, base, index: position }
    : { kind: 'unary', ...span, operator: '*', operand: position };
  const item: Statement = {
    kind: 'declare',
    ...span,
    declarations: [{ ...written.variable, value }],
  };
  const loop: Of<'loop'> = {
    kind: 'loop',
    ...span,
    test: {
      kind: 'binary',
      ...span,
      operator: '!=',
      left: position,
      right: isArray ? number(type.count) : named('the end'),
    },
    step: { kind: 'unary', ...span, operator: '++', operand: position },
    body: { kind: 'block', ...span, body: [item, written.body] },
  };
  return { kind: 'block', ...span, body: [...start, loopOf(loop, scope, context)] };
}

function switchOf(written: Of<'switch'>, outer: Scope, context: Context): Stmt {
  const given = asBuiltIn(expressionOf(written.selector, outer));
  if (given.type.kind !== 'scalar' || !isInteger(given.type))
    throw new Misuse('A switch needs an integer.');
  const type = promoted(given.type);
  const scope = new Scope(outer);
  const seen = new Set<unknown>();
  const cases = written.cases.map((each) =>
    at(each, () => {
      const label = each.label && convert(constantOf(each.label, scope, 'A case'), type, true);
      const key = label?.kind === 'constant' && label.value;
      if (seen.has(key)) throw new Misuse('This switch has this case already.');
      seen.add(key);
      return { label, body: sequenceOf(each.body, scope, { ...context, mayBreak: true }) };
    }),
  );
  return { kind: 'switch', ...spanOf(written), selector: convert(given, type, true), cases };
}

function evaluationOf(written: Of<'evaluate'>, scope: Scope): Stmt {
  // nvcc only warns, and the barrier is silently missing.
  if (written.value.kind === 'name' && written.value.name.startsWith('__sync'))
    throw new Misuse(`${quote(written.value.name)} is not called. Add brackets.`);
  const value = expressionOf(written.value, scope);
  refuseUncalled(value);
  return { kind: 'evaluate', ...spanOf(written), value };
}

function statementOf(written: Statement, scope: Scope, context: Context): Stmt | Stmt[] {
  const span = spanOf(written);
  scope.file.spend();
  switch (written.kind) {
    case 'declare':
      return written.declarations.flatMap((each) => at(each, () => declare(each, scope)));
    case 'evaluate':
      return evaluationOf(written, scope);
    case 'block':
      return written.body.length > 0
        ? { kind: 'block', ...span, body: blockOf(written, scope, context) }
        : [];
    case 'if':
      return ifOf(written, scope, context);
    case 'loop':
      return loopOf(written, scope, context);
    case 'range':
      return rangeOf(written, scope, context);
    case 'switch':
      return switchOf(written, scope, context);
    case 'try':
      return tryOf(written, scope, (body, inner) => blockOf(body, inner, context));
    case 'return':
      return {
        kind: 'return',
        ...span,
        value: context.returned(written.value && initialiserOf(written.value, scope), scope),
      };
    case 'label':
    case 'goto':
      return { ...written };
    case 'break':
    case 'continue':
      if (written.kind === 'break' ? context.mayBreak : context.mayContinue)
        return { kind: written.kind, ...span };
      throw new Misuse(
        `This “${written.kind}” is in no loop. To end ${scope.file.side === 'host' ? 'the function' : 'a thread'}, write “return”.`,
      );
  }
}

function sequenceOf(body: readonly Statement[], scope: Scope, context: Context): Stmt[] {
  const checked = (written: Statement): Stmt[] => {
    const statements = [at(written, () => statementOf(written, scope, context))].flat();
    for (const statement of statements) context.jumps.note(statement);
    return statements;
  };
  return context.jumps.block(() => body.flatMap(checked));
}

/** Of a whole function. */
export function bodyOf(
  statements: readonly Statement[],
  scope: Scope,
  returned: Context['returned'],
): Stmt[] {
  const context: Context = { returned, jumps: new Jumps() };
  const body = sequenceOf(statements, scope, context);
  context.jumps.check();
  return body;
}
