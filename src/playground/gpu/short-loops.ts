// The loops that take a few turns whatever the data, such as `for (var k = 0; k < TILE; k++)`. They need
// no fuel, so a compiler can still unroll them, and the innermost loop of a tiled kernel is timed as it is.
import { Misuse, type Span } from '../../simulator/fault.ts';
import type { Entry, Expr, Fn, Stmt, StmtOf, Variable } from '../../wgsl/check/tree.ts';
import { applied, isKnown } from '../../wgsl/check/values.ts';
import { childrenOf, expressionsOf, statementsIn } from '../../wgsl/check/walk.ts';

/** Of one loop, and of a loop together with all that it holds and calls. */
const MOST_TURNS = { own: 256, nested: 4096 };

const isVariable = (expr: Expr, variable: Variable): boolean =>
  expr.kind === 'variable' && expr.variable === variable;

/** Whether it does more than read the variable: it assigns to it, or takes its address. */
function mayChange(expr: Expr, variable: Variable): boolean {
  if (expr.kind === 'load' && isVariable(expr.place, variable)) return false;
  return isVariable(expr, variable) || childrenOf(expr).some((each) => mayChange(each, variable));
}

/** `before` is the statement before it, where a `for` declares its counter. */
function turnsOf(loop: StmtOf<'loop'>, before: Stmt | undefined): number {
  const { test, body, continuing } = loop;
  const step = continuing.length === 1 ? continuing[0] : undefined;
  if (before?.kind !== 'var' || !before.value || step?.kind !== 'assign' || !test) return Infinity;
  const { variable } = before;
  const isChanged = statementsIn(body)
    .flatMap(expressionsOf)
    .some((each) => mayChange(each, variable));
  if (isChanged || !isVariable(step.target, variable)) return Infinity;

  let counter = before.value;
  const folded = (expr: Expr): Expr => {
    if (expr.kind === 'load' && isVariable(expr.place, variable)) return counter;
    if (expr.kind === 'local' && expr.local === step.old) return counter;
    if (expr.kind !== 'apply' || expr.collective) return expr;
    return applied(expr.type, expr.span, expr.args.map(folded), expr.operation);
  };
  try {
    for (let turns = 0; turns <= MOST_TURNS.own; turns++) {
      const holds = folded(test.value);
      if (!isKnown(holds) || !isKnown(counter)) break;
      if (!holds.values[0]) return turns;
      counter = folded(step.value);
    }
  } catch (error) {
    if (!(error instanceof Misuse)) throw error;
  }
  return Infinity;
}

export function shortLoopsOf(entry: Entry): Span[] {
  const short: Span[] = [];
  const ofFunction = new Map<Fn, number>();
  const sum = (turns: number[]): number => turns.reduce((all, each) => all + each, 0);

  function inCalls(expr: Expr): number {
    const inArguments = sum(childrenOf(expr).map(inCalls));
    if (expr.kind !== 'call') return inArguments;
    const turns = ofFunction.get(expr.callee) ?? inBody(expr.callee.body);
    ofFunction.set(expr.callee, turns);
    return inArguments + turns;
  }

  function inStatement(statement: Stmt, before: Stmt | undefined): number {
    const own = sum(expressionsOf(statement).map(inCalls));
    if (statement.kind === 'if') return own + inBody(statement.then) + inBody(statement.otherwise);
    if (statement.kind === 'switch')
      return own + sum(statement.clauses.map(({ body }) => inBody(body)));
    if (statement.kind !== 'loop') return own;
    const each = 1 + own + inBody(statement.body) + inBody(statement.continuing);
    const turns = Math.max(1, turnsOf(statement, before)) * each;
    if (turns > MOST_TURNS.nested) return Infinity;
    short.push(statement.span);
    return turns;
  }

  /** The turns that all the loops in it take. */
  function inBody(body: readonly Stmt[]): number {
    return sum(body.map((statement, i) => inStatement(statement, body[i - 1])));
  }

  inBody(entry.body);
  return short;
}
