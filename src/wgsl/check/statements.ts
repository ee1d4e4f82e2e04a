// Checks the statements of a function. Blocks are gone afterwards, since all names are resolved.
import { atLine, Misuse, unsupported } from '../../simulator/fault.ts';
import { ATOMICS } from '../functions/atomics.ts';
import { isInteger } from '../scalars.ts';
import type { Declaration, Expression, Statement } from '../syntax/tree.ts';
import { BOOL, concrete, isIntegerType, scalarType, type Type } from '../types.ts';
import { NOTHING } from './calls.ts';
import { binary, operandOf, valueOf } from './expressions.ts';
import { requirePlace, resolveType } from './resolve-type.ts';
import { Scope } from './scope.ts';
import { BREAK, CONTINUE, exitsOf, NEXT, RETURN } from './tree.ts';
import type { Action, Expr, Local, Stmt, Test, Variable } from './tree.ts';
import { commonScalar, concretised, constantOf, convert, requireValueType } from './values.ts';

type Of<Kind> = Extract<Statement, { kind: Kind }>;

export interface Context {
  result?: Type;
  /** The ways out that are allowed here. */
  exits: number;
  /** The last statement of the `continuing` block in hand, which alone may be a `break if`. */
  last?: Statement;
}

const EXITS = { return: RETURN, break: BREAK, continue: CONTINUE };

/** The type of a declaration and its first value, either of which may follow from the other. */
export function declared(written: Declaration, scope: Scope): { type: Type; value?: Expr } {
  const given = written.value && valueOf(written.value, scope);
  const own = written.type && resolveType(written.type, scope);
  const type = own ?? (given && (written.keyword === 'const' ? given.type : concrete(given.type)));
  if (!type) throw new Misuse(`“${written.name}” needs a type or a value.`);
  const value = given && convert(given, type);
  if (written.keyword === 'const' && !(value && constantOf(value)))
    throw new Misuse('A “const” must be known when the kernel is compiled. Use “let”.');
  return { type, value };
}

function declare(written: Declaration, scope: Scope): Action {
  const { keyword, name, span, space } = written;
  if (keyword === 'override' || !['', 'function'].includes(space.join()))
    throw new Misuse('This must be declared outside any function.');
  const { type, value } = declared(written, scope);
  if (keyword !== 'var' && value) {
    const local: Local = { name, type };
    scope.declare(local, keyword === 'const' ? value : { kind: 'local', type, span, local });
    return { kind: 'let', local, value };
  }
  requireValueType(requirePlace(type));
  const access = { space: 'function', writable: true } as const;
  const variable: Variable = { name, type, span, access };
  scope.declare(variable, { kind: 'variable', type, span, access, variable });
  return { kind: 'var', variable, value };
}

function assign(written: Of<'assign' | 'increment'>, scope: Scope): Action {
  const { span, operator } = written;
  const target = operandOf(written.target, scope);
  const { type, access } = target;
  if (target.kind === 'pick' && target.args[0].kind === 'load')
    throw unsupported('assigning to several components at once, which few browsers have');
  if (!access) throw new Misuse('Only a “var”, or a part of one, can be assigned to.');
  if (!access.writable) throw new Misuse(`This is read-only ${access.space} memory.`);
  requireValueType(type);
  if (written.kind === 'increment' && !isIntegerType(type))
    throw new Misuse(`“${written.operator.repeat(2)}” does not take ${type.name}.`);
  const given: Expr =
    written.kind === 'assign'
      ? valueOf(written.value, scope)
      : { kind: 'constant', type, span, values: [1] };
  if (!operator) return { kind: 'assign', target, value: convert(given, type) };
  const old: Local = { name: '', type };
  const value = binary(operator, { kind: 'local', type, span, local: old }, given, span);
  return { kind: 'assign', target, value: convert(scope.module.raise(value), type), old };
}

function evaluate({ value: written, phony }: Of<'evaluate'>, scope: Scope): Action {
  if (phony) return { kind: 'evaluate', value: valueOf(written, scope) };
  const value = operandOf(written, scope);
  const name = written.kind === 'call' ? written.callee.name : '';
  const mayDrop =
    value.kind === 'call'
      ? !scope.find(name)?.fn?.mustUse
      : value.type === NOTHING || ATOMICS.has(name);
  if (!mayDrop) throw new Misuse(`The result of ${name} must be used.`);
  return { kind: 'evaluate', value };
}

function leave(
  written: Statement,
  kind: keyof typeof EXITS,
  scope: Scope,
  context: Context,
): Action {
  if (written.kind === 'break' && written.condition) {
    if (written !== context.last) throw new Misuse('“break if” must end a “continuing” block.');
    return { kind, value: convert(valueOf(written.condition, scope), BOOL) };
  }
  if (!(context.exits & EXITS[kind])) throw new Misuse(`There is nothing here to ${kind} from.`);
  if (written.kind !== 'return') return { kind };
  const { result } = context;
  if (!written.value !== !result)
    throw new Misuse(`This function returns ${result?.name ?? 'no value'}.`);
  return { kind, value: written.value && result && convert(valueOf(written.value, scope), result) };
}

function testOf(written: Expression, scope: Scope, type: Type | undefined): Test {
  const { span } = written;
  const value = valueOf(written, scope);
  return {
    span,
    visible: scope.visible,
    value: type ? atLine(span, () => convert(value, type)) : value,
  };
}

function switchOf(written: Of<'switch'>, scope: Scope, context: Context): Stmt {
  const test = testOf(written.selector, scope, undefined);
  const cases = written.clauses.map(({ selectors }) =>
    selectors.map((each) => valueOf(each, scope)),
  );
  const scalar = commonScalar([test.value, ...cases.flat()].map(({ type }) => type));
  if (!scalar || !isInteger(scalar)) throw new Misuse('A switch needs an integer.');
  const type = concrete(scalarType(scalar));
  const inner = { ...context, exits: context.exits | BREAK };
  const clauses = written.clauses.map(({ isDefault, body }, i) => ({
    labels: cases[i].map((each) => constantOf(convert(each, type))?.[0] ?? NaN),
    isDefault,
    body: sequenceOf(body, new Scope(scope), inner),
  }));
  const labels = clauses.flatMap((clause) => clause.labels);
  if (labels.includes(NaN) || new Set(labels).size < labels.length)
    throw new Misuse('The cases of a switch must be constants, and differ.');
  if (clauses.filter(({ isDefault }) => isDefault).length !== 1)
    throw new Misuse('A switch needs one default.');
  const all = clauses.reduce((bits, { body }) => bits | exitsOf(body), 0);
  const exits = all & BREAK ? (all & ~BREAK) | NEXT : all;
  const value = convert(test.value, type);
  return { kind: 'switch', span: written.span, exits, test: { ...test, value }, clauses };
}

function loopOf(written: Of<'loop'>, outer: Scope, context: Context): Stmt[] {
  const scope = new Scope(outer);
  const start = sequenceOf(written.start ? [written.start] : [], scope, context);
  const test = written.condition && testOf(written.condition, scope, BOOL);
  const turn = new Scope(scope);
  const { result } = context;
  const body = sequenceOf(written.body, turn, { result, exits: context.exits | BREAK | CONTINUE });
  const skipping = body.findIndex(({ exits }) => exits & CONTINUE);
  for (const each of skipping < 0 ? [] : body.slice(skipping)) {
    const local = each.kind === 'let' ? each.local : each.kind === 'var' && each.variable;
    if (local) turn.bar(local, 'is declared after a “continue”, which would skip it.');
  }
  const last = written.continuing.at(-1);
  const continuing = sequenceOf(written.continuing, new Scope(turn), { result, exits: 0, last });
  const ofBody = exitsOf(body);
  const all = ofBody | (ofBody & (NEXT | CONTINUE) ? exitsOf(continuing) : 0);
  const exits = (all & RETURN) | (test || all & BREAK ? NEXT : 0);
  if (!exits) throw new Misuse('This loop has no break and no return, so it never ends.', 'budget');
  return [...start, { kind: 'loop', span: written.span, exits, test, body, continuing }];
}

export function assertConstant({ condition }: Of<'assert'>, scope: Scope): void {
  const holds = constantOf(convert(concretised(valueOf(condition, scope)), BOOL));
  if (!holds?.[0]) throw new Misuse(`This const_assert is ${holds ? 'false' : 'not constant'}.`);
}

function statementOf(written: Statement, scope: Scope, context: Context): Stmt | Stmt[] {
  const { span, kind } = written;
  const step = (action: Action, exits = NEXT): Stmt => ({
    ...action,
    span,
    exits,
    visible: scope.visible,
  });
  switch (kind) {
    case 'block':
      return sequenceOf(written.body, new Scope(scope), context);
    case 'if': {
      const test = testOf(written.condition, scope, BOOL);
      const [then, otherwise] = [written.then, written.otherwise].map((body) =>
        sequenceOf(body, new Scope(scope), context),
      );
      return { kind, span, exits: exitsOf(then) | exitsOf(otherwise), test, then, otherwise };
    }
    case 'switch':
      return switchOf(written, scope, context);
    case 'loop':
      return loopOf(written, scope, context);
    case 'declare':
      return step(declare(written, scope));
    case 'assign':
    case 'increment':
      return step(assign(written, scope));
    case 'evaluate':
      return step(evaluate(written, scope));
    case 'assert':
      assertConstant(written, scope);
      return [];
    case 'discard':
      throw unsupported('“discard”, which is for fragment shaders');
    default: {
      const action = leave(written, kind, scope, context);
      return step(action, EXITS[kind] | (kind === 'break' && written.condition ? NEXT : 0));
    }
  }
}

export function sequenceOf(body: readonly Statement[], scope: Scope, context: Context): Stmt[] {
  return body.flatMap((each) => atLine(each.span, () => statementOf(each, scope, context)));
}
