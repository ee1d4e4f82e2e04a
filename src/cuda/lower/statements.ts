// Statements become blocks, in the order of the source. Each of the reader's, and each condition, ends in a step.
import { quote } from '../../runtime/faults.ts';
import type { Block, Operand } from '../../simulator/ir/ir.ts';
import { at } from '../check/scope.ts';
import type { Expr, Stmt, Variable } from '../check/tree.ts';
import { evaluate, valueOf } from './expressions.ts';
import type { Frame } from './frame.ts';
import { declare, placeAt, write, type Values } from './places.ts';

type Of<Kind> = Extract<Stmt, { kind: Kind }>;

function lowerBlock(frame: Frame, body: readonly Stmt[]): void {
  frame.scoped(() => lowerStatements(frame, body));
}

/** Writes a body within which `break` or `continue` go somewhere new. */
function withTargets(frame: Frame, targets: Frame['targets'], write: () => void): void {
  const outer = frame.targets;
  frame.targets = { ...outer, ...targets };
  write();
  frame.targets = outer;
}

function lowerIf(frame: Frame, statement: Of<'if'>): void {
  const { test, then, otherwise } = statement;
  // A compiler drops what a constant rules out, unless a `goto` may lead there.
  if (test.kind === 'constant' && !frame.uses.hasLabels)
    return lowerBlock(frame, test.value ? then : otherwise);
  const [condition] = valueOf(frame, test);
  frame.step(statement);
  frame.builder.ifElse(
    condition,
    () => lowerBlock(frame, then),
    otherwise.length > 0 ? () => lowerBlock(frame, otherwise) : undefined,
  );
}

/**
 * `for (start; test; step) body` becomes
 *
 *     start;  head: if (!test) goto exit;  body;  next: step; goto head;  exit:
 *
 * and in `do body while (test)`, the test stands at `next`.
 */
function lowerLoop(frame: Frame, loop: Of<'loop'>): void {
  const { builder } = frame;
  const { start, test, step, body, testsLast } = loop;
  const head = builder.block();
  const next = builder.block();
  const exit = builder.block();
  function goOnIf(condition: Expr, target: Block): void {
    const [holds] = valueOf(frame, condition);
    frame.step(testsLast && condition.line > 0 && loop.line > 0 ? condition : loop);
    if (holds.kind === 'constant') builder.jump(holds.value ? target : exit);
    else builder.branch(holds, target, exit);
  }
  lowerStatements(frame, start);
  builder.end({ op: 'jump', target: head, unrolledTurns: loop.unrolledTurns });
  builder.begin(head);
  if (test && !testsLast) {
    const turn = builder.block();
    goOnIf(test, turn);
    builder.begin(turn);
  }
  withTargets(frame, { break: exit, continue: next }, () => lowerBlock(frame, body));
  builder.begin(next);
  if (step) {
    evaluate(frame, step);
    frame.step(loop);
  }
  if (test && testsLast) goOnIf(test, head);
  else builder.jump(head);
  builder.begin(exit);
}

/** A test for each label in turn, and then the cases, each of which falls into the next. */
function lowerSwitch(frame: Frame, statement: Of<'switch'>): void {
  const { builder } = frame;
  const { selector, cases } = statement;
  const [chosen] = valueOf(frame, selector);
  frame.step(statement);
  const blocks = cases.map(() => builder.block());
  const exit = builder.block();
  let fallback = exit;
  for (const [i, { label }] of cases.entries()) {
    if (!label) {
      fallback = blocks[i];
      continue;
    }
    const other = builder.block();
    builder.branch(builder.compare('eq', chosen, valueOf(frame, label)[0]), blocks[i], other);
    builder.begin(other);
  }
  builder.jump(fallback);
  withTargets(frame, { break: exit }, () => {
    for (const [i, { body }] of cases.entries()) {
      builder.begin(blocks[i]);
      lowerStatements(frame, body);
    }
  });
  builder.begin(exit);
}

/** The function's own variable, other than a parameter or a temporary, that a pointer leads into. */
function localUnder({ fn }: Frame, pointer: Expr): Variable | undefined {
  if (pointer.kind !== 'address') return undefined;
  let place = pointer.value;
  while (place.kind === 'member' || place.kind === 'element') place = place.base;
  if (place.kind !== 'variable') return undefined;
  const { variable } = place;
  return variable.space === 'local' && !fn.params.includes(variable) ? variable : undefined;
}

function lowerReturn(frame: Frame, statement: Of<'return'>): void {
  const { resultAddress, fn, isKernel } = frame;
  const dying = statement.value && localUnder(frame, statement.value);
  if (dying) {
    const words = `returns a pointer or a reference to ${quote(dying.name)}, whose life ends with ${quote(fn.name)}. Return a value, or have the caller pass the memory in.`;
    frame.builder.emit({ op: 'trap', kind: 'bounds', args: [], wording: () => words });
  }
  const values: Values = statement.value ? valueOf(frame, statement.value) : [];
  if (resultAddress) write(frame, placeAt(resultAddress, fn.result), values);
  frame.step(statement);
  const args: Operand[] = resultAddress ? [] : [...values];
  frame.builder.end({ op: 'return', args, isExcused: isKernel });
}

/** `(void)0` and `x;` do nothing, and are no step. */
function isIdle(expr: Expr): boolean {
  if (expr.kind === 'convert') return isIdle(expr.value);
  return expr.kind === 'constant' || expr.kind === 'variable';
}

function lowerStatement(frame: Frame, statement: Stmt): void {
  const { builder } = frame;
  switch (statement.kind) {
    case 'declare':
      declare(frame, statement.variable, statement.value);
      frame.show(statement.variable);
      return frame.step(statement);
    case 'evaluate':
      if (isIdle(statement.value)) return;
      evaluate(frame, statement.value);
      return frame.step(statement);
    case 'block':
      return lowerBlock(frame, statement.body);
    case 'if':
      return lowerIf(frame, statement);
    case 'loop':
      return frame.scoped(() => lowerLoop(frame, statement));
    case 'switch':
      return frame.scoped(() => lowerSwitch(frame, statement));
    case 'return':
      return lowerReturn(frame, statement);
    case 'break':
    case 'continue':
      frame.step(statement);
      return builder.jump(frame.targets[statement.kind] as Block);
    case 'goto':
      frame.step(statement);
      return builder.jump(frame.label(statement.name));
    case 'label':
      return builder.begin(frame.label(statement.name));
  }
}

export function lowerStatements(frame: Frame, statements: readonly Stmt[]): void {
  for (const statement of statements)
    at(statement, () => frame.at(statement, () => lowerStatement(frame, statement)));
}
