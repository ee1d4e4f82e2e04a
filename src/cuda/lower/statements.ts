// Statements become blocks, in the order of the source. Each of the reader's, and each condition, ends in a step.
import { quote } from '../../runtime/faults.ts';
import type { Block, Operand } from '../../simulator/ir/ir.ts';
import { at } from '../check/scope.ts';
import { isDestructible } from '../check/structs.ts';
import { rootOf, type Expr, type Stmt, type Variable } from '../check/tree.ts';
import { destroyDownTo, destroyLater, withCleanups, withLocal } from './cleanups.ts';
import { evaluate, valueOf } from './expressions.ts';
import type { Frame, Target } from './frame.ts';
import { build } from './objects.ts';
import { declare, placeAt, placeOf, spilled, type Values } from './places.ts';
import { landing, lowerGuarded, thrownResults } from './unwinding.ts';
import { localsAt } from './uses.ts';

type Of<Kind> = Extract<Stmt, { kind: Kind }>;

function lowerBlock(frame: Frame, body: readonly Stmt[]): void {
  frame.scoped(() => withCleanups(frame, () => lowerStatements(frame, body)));
}

/** Of a condition, which is a full expression. */
const scalarValueOf = (frame: Frame, expr: Expr): Operand =>
  withCleanups(frame, () => valueOf(frame, expr)[0]);

const targetAt = ({ cleanups }: Frame, block: Block): Target => ({ block, kept: cleanups.length });

function jumpTo(frame: Frame, { block, kept }: Target): void {
  destroyDownTo(frame, kept);
  frame.builder.jump(block);
}

function labelled(frame: Frame, name: string): Target {
  frame.module.spend(frame.cleanups.length);
  const locals = new Set(frame.cleanups.length > 0 ? localsAt(name, frame.fn.body) : []);
  const kept = frame.cleanups.findLastIndex(({ owner }) => owner && locals.has(owner)) + 1;
  return { block: frame.label(name), kept };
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
  const condition = scalarValueOf(frame, test);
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
    const holds = scalarValueOf(frame, condition);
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
  withTargets(frame, { break: targetAt(frame, exit), continue: targetAt(frame, next) }, () =>
    lowerBlock(frame, body),
  );
  builder.begin(next);
  if (step) {
    withCleanups(frame, () => evaluate(frame, step));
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
  const chosen = scalarValueOf(frame, selector);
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
  withTargets(frame, { break: targetAt(frame, exit) }, () => {
    for (const [i, { body }] of cases.entries()) {
      builder.begin(blocks[i]);
      withCleanups(frame, () => lowerStatements(frame, body));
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
  const value = fn.resultVariable ? undefined : statement.value;
  const values = withCleanups(frame, (): Values => {
    if (!value || !resultAddress) return value ? valueOf(frame, value) : [];
    build(frame, placeAt(resultAddress, fn.result), value);
    return [];
  });
  frame.step(statement);
  destroyDownTo(frame, 0);
  frame.builder.end({
    op: 'return',
    args: [...values, ...thrownResults(frame, false)],
    isExcused: isKernel,
  });
}

/** Should a constructor throw, the members that it has made are destroyed. */
function guardMember(frame: Frame, expr: Expr): void {
  if (
    !frame.module.throwers ||
    expr.kind !== 'assign' ||
    !expr.isFirst ||
    !isDestructible(expr.type)
  )
    return;
  const root = rootOf(expr.target);
  if (root && root === frame.fn.resultVariable)
    destroyLater(frame, spilled(frame, placeOf(frame, expr.target)), { isUnfinished: true });
}

/** `(void)0` and `x;` do nothing, and are no step. */
function isIdle(expr: Expr): boolean {
  if (expr.kind === 'convert') return isIdle(expr.value);
  return expr.kind === 'constant' || expr.kind === 'variable';
}

function lowerStatement(frame: Frame, statement: Stmt): void {
  const { builder } = frame;
  switch (statement.kind) {
    case 'declare': {
      const { variable, value } = statement;
      withLocal(frame, variable, () => declare(frame, variable, value, { owner: variable }));
      frame.show(variable);
      return frame.step(statement);
    }
    case 'evaluate':
      if (isIdle(statement.value)) return;
      withCleanups(frame, () => evaluate(frame, statement.value));
      guardMember(frame, statement.value);
      return frame.step(statement);
    case 'block':
      return lowerBlock(frame, statement.body);
    case 'if':
      return lowerIf(frame, statement);
    case 'loop':
      return frame.scoped(() => withCleanups(frame, () => lowerLoop(frame, statement)));
    case 'switch':
      return frame.scoped(() => lowerSwitch(frame, statement));
    case 'try':
      return lowerGuarded(
        frame,
        () => lowerBlock(frame, statement.body),
        () => lowerBlock(frame, statement.handler),
      );
    case 'unwind':
      return builder.jump(landing(frame));
    case 'return':
      return lowerReturn(frame, statement);
    case 'break':
    case 'continue':
      frame.step(statement);
      return jumpTo(frame, frame.targets[statement.kind] as Target);
    case 'goto':
      frame.step(statement);
      return jumpTo(frame, labelled(frame, statement.name));
    case 'label':
      return builder.begin(frame.label(statement.name));
  }
}

export function lowerStatements(frame: Frame, statements: readonly Stmt[]): void {
  for (const statement of statements)
    at(statement, () => frame.at(statement, () => lowerStatement(frame, statement)));
}
