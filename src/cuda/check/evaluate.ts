// Works out constants by running the checked tree: constexpr functions, with their loops, locals and structs.
import { spanOf, type Span } from '../../simulator/fault.ts';
import { MOST, type Budget } from '../budgets.ts';
import { bytesOf, constant, folded, valueIn } from './constants.ts';
import { unary } from './operators.ts';
import type { Scope } from './scope.ts';
import { isDestructible } from './structs.ts';
import type { Constant, Expr, Fn, Stmt, Variable } from './tree.ts';
import { elementOf, isFloat, type ScalarType, type Type } from './types.ts';

/** Where a value lies. */
interface Cell {
  values: Value[];
  index: number;
}

/** A struct or an array is a list, a pointer is a cell or null, and what nothing has set is undefined. */
type Value = Constant | Value[] | Cell | null | undefined;

/** How a statement ended, if not by reaching its end. */
type Exit = 'break' | 'continue' | { returned: Value } | undefined;

/** Thrown at what only a run can tell. It is no Error, since it is common and needs no stack. */
const NOT_CONSTANT = Symbol('not constant');

function giveUp(): never {
  throw NOT_CONSTANT;
}

/** The values of const locals that are no scalars, and so remain variables. */
export const knownLocals = new WeakMap<Variable, Expr>();

/** Whether it is fixed before any thread runs. So is the address of a string or of a `__device__` variable. */
export function isKnown(expr: Expr): boolean {
  if (expr.kind === 'make') return !expr.self && expr.parts.every(isKnown);
  if (expr.kind !== 'address') return expr.kind === 'constant';
  const place = expr.value;
  return (
    place.kind === 'string' ||
    (place.kind === 'variable' &&
      ['device', 'constant', 'table', 'host'].includes(place.variable.space))
  );
}

const isCell = (value: Value): value is Cell =>
  typeof value === 'object' && value !== null && !Array.isArray(value);
const numberOf = (value: Value): Constant =>
  typeof value === 'bigint' || typeof value === 'number' ? value : giveUp();
const scalarOf = (type: Type): ScalarType => (type.kind === 'scalar' ? type : giveUp());

class Evaluator {
  readonly #budget: Budget;
  readonly #span: Span;
  /** It may call functions that are not constexpr. */
  readonly #callsAny: boolean;
  #stepsLeft: number;
  #depth = 0;
  #frame = new Map<Variable, Cell>();
  readonly #constants = new Map<Variable, Cell>();
  readonly #slots = new Map<Expr, Value>();

  constructor(budget: Budget, span: Span, steps: number, callsAny = false) {
    this.#budget = budget;
    this.#span = span;
    this.#stepsLeft = steps;
    this.#callsAny = callsAny;
  }

  #spend(steps: number): void {
    this.#stepsLeft -= steps;
    if (this.#stepsLeft < 0) giveUp();
    this.#budget.spend('evaluating', steps, this.#span);
  }

  #blank(type: Type, isZero: boolean): Value {
    this.#spend(1);
    if (type.kind === 'struct')
      return type.isUnion
        ? giveUp()
        : type.members.map((member) => this.#blank(member.type, isZero));
    if (type.kind === 'array') {
      this.#spend(type.count);
      return Array.from({ length: type.count }, () => this.#blank(type.target, isZero));
    }
    if (!isZero) return undefined;
    return type.kind === 'scalar' ? valueIn(0n, type) : null;
  }

  #copy(value: Value): Value {
    if (!Array.isArray(value)) return value;
    this.#spend(value.length);
    return value.map((part) => this.#copy(part));
  }

  #declare(variable: Variable, value: Expr | undefined): Cell {
    const cell = {
      values: [value ? this.value(value) : this.#blank(variable.type, false)],
      index: 0,
    };
    this.#frame.set(variable, cell);
    return cell;
  }

  #variable(variable: Variable): Cell {
    const known = this.#frame.get(variable) ?? this.#constants.get(variable);
    if (known) return known;
    const initial = elementOf(variable.type).isConst
      ? (variable.initial ?? knownLocals.get(variable))
      : undefined;
    const cell = { values: [this.value(initial ?? giveUp())], index: 0 };
    this.#constants.set(variable, cell);
    return cell;
  }

  #partsOf(expr: Expr): Value[] {
    const { values, index } = this.#place(expr);
    const parts = values[index];
    return Array.isArray(parts) ? parts : giveUp();
  }

  #place(expr: Expr): Cell {
    this.#spend(1);
    switch (expr.kind) {
      case 'variable':
        return this.#variable(expr.variable);
      case 'temporary':
        return this.#declare(expr.variable, expr.value);
      case 'string':
        this.#spend(expr.type.size);
        return {
          values: [[...bytesOf(expr.text), 0].map((byte) => BigInt.asIntN(8, BigInt(byte)))],
          index: 0,
        };
      case 'member': {
        const { type } = expr.base;
        return {
          values: this.#partsOf(expr.base),
          index: type.kind === 'struct' ? type.members.indexOf(expr.member) : -1,
        };
      }
      case 'element':
        return this.#within({
          values: this.#partsOf(expr.base),
          index: Number(numberOf(this.value(expr.index))),
        });
      case 'deref':
        return this.#within(this.value(expr.value));
      default:
        return { values: [this.value(expr)], index: 0 };
    }
  }

  #within(pointer: Value): Cell {
    return isCell(pointer) && pointer.index >= 0 && pointer.index < pointer.values.length
      ? pointer
      : giveUp();
  }

  #binary(expr: Expr & { kind: 'binary' }): Value {
    const { operator } = expr;
    const left = this.value(expr.left);
    if (operator === ',') return this.value(expr.right);
    if (operator === '&&' || operator === '||')
      return Boolean(numberOf(left)) === (operator === '||') ? left : this.value(expr.right);
    const right = this.value(expr.right);
    if (isCell(left) && expr.type.kind === 'pointer')
      return {
        values: left.values,
        index: left.index + (operator === '-' ? -1 : 1) * Number(numberOf(right)),
      };
    const areAlike = isCell(left) && isCell(right) && left.values === right.values;
    const operand = (written: Expr, value: Value): Expr => ({
      kind: 'constant',
      type: written.type,
      line: 0,
      value: areAlike && isCell(value) ? BigInt(value.index) : numberOf(value),
    });
    const result = folded({
      ...expr,
      left: operand(expr.left, left),
      right: operand(expr.right, right),
    });
    return result.kind === 'constant' ? result.value : giveUp();
  }

  #assign({ target, value, update }: Expr & { kind: 'assign' }): Value {
    let result = this.value(value);
    const { values, index } = this.#place(target);
    const old = values[index];
    if (update) {
      this.#slots.set(update.old, old).set(update.given, result);
      result = this.value(update.result);
    }
    values[index] = result;
    return update?.givesOld ? old : this.#copy(result);
  }

  #call(fn: Fn, args: readonly Expr[]): Value {
    if (
      fn.isUnfinished ||
      !(fn.isConstexpr || this.#callsAny) ||
      this.#depth > MOST.instantiationDepth
    )
      giveUp();
    const outer = this.#frame;
    this.#frame = new Map(
      args.map((arg, i) => [fn.params[i], { values: [this.value(arg)], index: 0 }]),
    );
    this.#depth++;
    const exit = this.#run(fn.body);
    this.#depth--;
    this.#frame = outer;
    return typeof exit === 'object' ? exit.returned : undefined;
  }

  /** The library's `min`, `max` and `abs` of integers. */
  #primitive(expr: Expr & { kind: 'primitive' }): Value {
    if (expr.name !== 'min' && expr.name !== 'max' && expr.name !== 'abs') giveUp();
    if (isFloat(expr.type)) giveUp();
    const [a, b = -a] = expr.args.map((arg) => numberOf(this.value(arg)));
    return valueIn(a < b === (expr.name === 'min') ? a : b, scalarOf(expr.type));
  }

  value(expr: Expr): Value {
    this.#spend(1);
    const { type } = expr;
    if (isDestructible(type)) giveUp();
    switch (expr.kind) {
      case 'constant':
        return expr.value;
      case 'slot':
        return this.#slots.get(expr);
      case 'address':
        return expr.value.type.kind === 'array' &&
          type.kind === 'pointer' &&
          type.target.name !== expr.value.type.name
          ? { values: this.#partsOf(expr.value), index: 0 }
          : this.#place(expr.value);
      case 'convert': {
        const value = this.value(expr.value);
        return type.kind === 'void' ? undefined : valueIn(numberOf(value), scalarOf(type));
      }
      case 'unary':
        return this.value(
          unary(
            expr.operator,
            constant(numberOf(this.value(expr.value)), scalarOf(expr.value.type), expr),
            expr,
          ),
        );
      case 'binary':
        return this.#binary(expr);
      case 'choice':
        return this.value(numberOf(this.value(expr.test)) ? expr.yes : expr.no);
      case 'assign':
        return this.#assign(expr);
      case 'make': {
        if (expr.self) giveUp();
        const whole = this.#blank(type, true);
        if (Array.isArray(whole)) expr.parts.forEach((part, i) => (whole[i] = this.value(part)));
        return whole;
      }
      case 'call':
        return this.#call(expr.callee, expr.args);
      case 'primitive':
        return this.#primitive(expr);
      case 'builtin':
        return giveUp();
      default: {
        const { values, index } = this.#place(expr);
        return this.#copy(values[index]);
      }
    }
  }

  #loop({ start, test, step, body, testsLast }: Stmt & { kind: 'loop' }): Exit {
    this.#run(start);
    for (
      let isFirst = true;
      (isFirst && testsLast) || !test || numberOf(this.value(test));
      isFirst = false
    ) {
      this.#spend(1);
      const exit = this.#run(body);
      if (exit === 'break') break;
      if (typeof exit === 'object') return exit;
      if (step) this.value(step);
    }
    return undefined;
  }

  #switch({ selector, cases }: Stmt & { kind: 'switch' }): Exit {
    const value = this.value(selector);
    const labelled = cases.findIndex(({ label }) => label && this.value(label) === value);
    const first = labelled < 0 ? cases.findIndex(({ label }) => !label) : labelled;
    const exit = first < 0 ? undefined : this.#run(cases.slice(first).flatMap(({ body }) => body));
    return exit === 'break' ? undefined : exit;
  }

  #statement(statement: Stmt): Exit {
    this.#spend(1);
    switch (statement.kind) {
      case 'declare':
        return void this.#declare(statement.variable, statement.value);
      case 'evaluate':
        return void this.value(statement.value);
      case 'block':
        return this.#run(statement.body);
      case 'if':
        return this.#run(
          numberOf(this.value(statement.test)) ? statement.then : statement.otherwise,
        );
      case 'loop':
        return this.#loop(statement);
      case 'switch':
        return this.#switch(statement);
      case 'return':
        return { returned: statement.value && this.value(statement.value) };
      case 'break':
      case 'continue':
        return statement.kind;
      default:
        return giveUp();
    }
  }

  #run(body: readonly Stmt[]): Exit {
    for (const statement of body) {
      const exit = this.#statement(statement);
      if (exit) return exit;
    }
    return undefined;
  }

  /** Back in the tree. What a static object's constructor leaves unset is zero. */
  expressionOf(value: Value, type: Type): Expr {
    const span = spanOf(this.#span);
    if (type.kind === 'scalar')
      return constant(this.#callsAny && value === undefined ? 0n : numberOf(value), type, span);
    if (value === null) return { kind: 'make', type, ...span, parts: [] };
    if (!Array.isArray(value)) giveUp();
    const typeAt = (i: number): Type =>
      type.kind === 'struct'
        ? type.members[i].type
        : type.kind === 'array'
          ? type.target
          : giveUp();
    return {
      kind: 'make',
      type,
      ...span,
      parts: value.map((part, i) => this.expressionOf(part, typeAt(i))),
    };
  }

  evaluate(expr: Expr): Expr | undefined {
    try {
      return this.expressionOf(this.value(expr), expr.type);
    } catch (error) {
      if (error === NOT_CONSTANT) return undefined;
      throw error;
    }
  }
}

/** For what must be a constant. The first value of a static variable `callsAny` function. */
export function knownValue(expr: Expr, { file }: Scope, callsAny = false): Expr | undefined {
  return isKnown(expr) ? expr : new Evaluator(file.budget, expr, Infinity, callsAny).evaluate(expr);
}

/** For what may as well be left to run time, and so is given up soon. */
export function cheapValue(expr: Expr, { file }: Scope): Expr | undefined {
  if (isKnown(expr)) return expr;
  file.spend();
  return new Evaluator(file.budget, expr, MOST.optionalSteps).evaluate(expr);
}

/** A constexpr function that only returns something takes no step, if its arguments are constants. */
export function foldedCall(call: Expr & { kind: 'call' }, scope: Scope): Expr {
  const { isConstexpr, body } = call.callee;
  const isShort = isConstexpr && body.length === 1 && body[0].kind === 'return';
  return (isShort && call.args.every(isKnown) && cheapValue(call, scope)) || call;
}
