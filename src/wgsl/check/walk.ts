// The parts of checked expressions and statements, for passes that need not know their kinds.
import type { Expr, Local, Stmt } from './tree.ts';

export function childrenOf(expr: Expr): readonly Expr[] {
  if ('args' in expr) return expr.args;
  if (expr.kind === 'element') return [expr.base, expr.index];
  if (expr.kind === 'member') return [expr.base];
  return expr.kind === 'load' ? [expr.place] : [];
}

/** The variable, `let` or parameter that an expression is, or is a part of. */
export function rootOf(expr: Expr): Local | undefined {
  if ('base' in expr) return rootOf(expr.base);
  if (expr.kind === 'local') return expr.local;
  return expr.kind === 'variable' ? expr.variable : undefined;
}

function bodiesOf(statement: Stmt): Stmt[][] {
  if (statement.kind === 'if') return [statement.then, statement.otherwise];
  if (statement.kind === 'loop') return [statement.body, statement.continuing];
  return statement.kind === 'switch' ? statement.clauses.map(({ body }) => body) : [];
}

/** At every depth, in the order of the source. */
export function statementsIn(body: readonly Stmt[], all: Stmt[] = []): Stmt[] {
  for (const statement of body) {
    all.push(statement);
    for (const inner of bodiesOf(statement)) statementsIn(inner, all);
  }
  return all;
}

/** A statement's own, and not those of the statements within it. */
export function expressionsOf(statement: Stmt): Expr[] {
  if (statement.kind === 'assign') return [statement.target, statement.value];
  const value =
    'test' in statement ? statement.test?.value : 'value' in statement && statement.value;
  return value ? [value] : [];
}
