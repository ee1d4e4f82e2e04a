// Lowers statements to blocks, in the order of the source. Each statement or condition ends with a step.
import type * as ir from '../../simulator/ir/ir.ts';
import { constant } from '../../simulator/ir/operands.ts';
import type { Expr, Step, Stmt, StmtOf, Test, Variable } from '../check/tree.ts';
import { isKnown } from '../check/values.ts';
import { placeOf, valueOf } from './expressions.ts';
import type { Frame } from './frame.ts';
import { load, registersFor, store, zerosOf, type Place } from './places.ts';
import { describe, isLarge } from './variables.ts';

/** Where `break` and `continue` lead. */
type Exits = Partial<Record<'break' | 'continue', ir.Block>>;

function step(frame: Frame, { span, visible }: Step): void {
  frame.builder.span = span;
  frame.builder.emit({ op: 'step', scope: frame.scopeOf(visible) });
}

function test(frame: Frame, condition: Test): ir.Operand {
  const [value] = valueOf(frame, condition.value);
  step(frame, condition);
  return value;
}

const isZero = (value: Expr): boolean =>
  isKnown(value) && value.values.every((part) => Object.is(part, 0));

/** Gives a variable its first value. Without one, it is zeros. */
export function initialise(
  frame: Frame,
  place: Place,
  { type, span }: Variable,
  value?: Expr,
): void {
  const { builder } = frame;
  const values = value && !isZero(value) ? valueOf(frame, value) : undefined;
  builder.span = span;
  if (place.kind === 'registers') store(builder, place, type, values ?? zerosOf(type));
  else if (values) store(builder, place, type, values);
  else builder.emit({ op: 'declare', variable: place.root.variable, isZeroed: true });
}

function declare(frame: Frame, { variable, value }: StmtOf<'var'>): void {
  const { type } = variable;
  let place: Place;
  if (frame.inMemory.has(variable) || isLarge(type)) {
    place = frame.addLocal(describe(variable), type);
  } else {
    place = { kind: 'registers', registers: registersFor(type) };
    for (const each of place.registers) frame.mutable.add(each);
  }
  initialise(frame, place, variable, value);
  frame.places.set(variable, place);
}

/**   a[i] += b   →   place = &a[i];  old = *place;  *place = old + b   */
function assign(frame: Frame, { target, old, value, span }: StmtOf<'assign'>): void {
  const { builder } = frame;
  const place = placeOf(frame, target);
  builder.span = span;
  if (old) frame.values.set(old, load(builder, place, target.type));
  const values = valueOf(frame, value);
  builder.span = span;
  store(builder, place, target.type, values);
}

/** All the comparisons come first, so that the lanes of each clause run it together. */
function lowerSwitch(frame: Frame, statement: StmtOf<'switch'>, exits: Exits): void {
  const { builder } = frame;
  const { clauses } = statement;
  const selector = test(frame, statement.test);
  const bodies = clauses.map(() => builder.block());
  const exit = builder.block();
  clauses.forEach(({ labels }, i) => {
    for (const label of labels) {
      const next = builder.block();
      const isChosen = builder.compare('eq', selector, constant(selector.type, label));
      builder.branch(isChosen, bodies[i], next);
      builder.begin(next);
    }
  });
  builder.jump(bodies[clauses.findIndex(({ isDefault }) => isDefault)]);
  clauses.forEach(({ body }, i) => {
    builder.begin(bodies[i]);
    lowerAll(frame, body, { ...exits, break: exit });
    builder.jump(exit);
  });
  builder.begin(exit);
}

/**   head: test;  body;  continuing: …;  jump head;  exit:   */
function lowerLoop(frame: Frame, loop: StmtOf<'loop'>): void {
  const { builder } = frame;
  const head = builder.block();
  const continuing = builder.block();
  const exit = builder.block();
  builder.begin(head);
  if (loop.test) {
    const body = builder.block();
    builder.branch(test(frame, loop.test), body, exit);
    builder.begin(body);
  }
  lowerAll(frame, loop.body, { break: exit, continue: continuing });
  builder.begin(continuing);
  lowerAll(frame, loop.continuing, { break: exit });
  builder.span = loop.span;
  builder.jump(head);
  builder.begin(exit);
}

function leave(
  frame: Frame,
  statement: StmtOf<'return' | 'break' | 'continue'>,
  exits: Exits,
): void {
  const { builder } = frame;
  const { kind, value } = statement;
  const args = value ? [...valueOf(frame, value)] : [];
  step(frame, statement);
  if (kind === 'return') return builder.end({ op: 'return', args });
  const target = exits[kind] as ir.Block;
  if (!value) return builder.jump(target);
  // It is a `break if`.
  const onward = builder.block();
  builder.branch(args[0], target, onward);
  builder.begin(onward);
}

function lowerStatement(frame: Frame, statement: Stmt, exits: Exits): void {
  frame.linker.spend(1);
  frame.builder.span = statement.span;
  switch (statement.kind) {
    case 'if': {
      const { then, otherwise } = statement;
      return frame.builder.ifElse(
        test(frame, statement.test),
        () => lowerAll(frame, then, exits),
        otherwise.length > 0 ? () => lowerAll(frame, otherwise, exits) : undefined,
      );
    }
    case 'switch':
      return lowerSwitch(frame, statement, exits);
    case 'loop':
      return lowerLoop(frame, statement);
    case 'let': {
      const { local, value } = statement;
      if (local.type.kind === 'pointer') frame.places.set(local, placeOf(frame, value));
      else frame.bind(local, valueOf(frame, value));
      break;
    }
    case 'var':
      declare(frame, statement);
      break;
    case 'assign':
      assign(frame, statement);
      break;
    case 'evaluate':
      valueOf(frame, statement.value);
      break;
    default:
      return leave(frame, statement, exits);
  }
  step(frame, statement);
}

export function lowerAll(frame: Frame, body: readonly Stmt[], exits: Exits = {}): void {
  for (const statement of body) lowerStatement(frame, statement, exits);
}
