// C's expressions have side effects and WGSL's have none, so each becomes some statements and a value.
import { definitionOf, isDestructible } from '../check/structs.ts';
import { rootOf, type Expr, type Fn } from '../check/tree.ts';
import { isInteger, type PointerType, type ScalarType, type Type } from '../check/types.ts';
import { contains, type Node } from '../check/walk.ts';
import type { Body } from './body.ts';
import { NOWHERE } from './facts.ts';
import { callValue } from './functions.ts';
import { lacks } from './module.ts';
import { load, pinned, placeOf, pointerTo, store } from './places.ts';
import { compared, heldIn, moved, offsetOf } from './pointers.ts';
import { recast, regionsOf, startOf, widened } from './pointers.ts';
import { primitiveValue } from './primitives.ts';
import { binaryValue, constantValue, converted, lowHalfOf, unaryValue } from './scalars.ts';
import { called, doing, infixed, literal, NOTHING } from './wgsl.ts';
import { over, plus, prefixed, times, when } from './wgsl.ts';
import type { Value } from './wgsl.ts';

type Of<Kind> = Extract<Expr, { kind: Kind }>;

export function valuesOf(body: Body, exprs: readonly Expr[]): Value[] {
  return body.inOrder(exprs, (expr) => valueOf(body, expr));
}

function asSigned({ module }: Body, value: Value, { type }: Expr): Value {
  if (value.number !== undefined) return literal(value.number | 0);
  return module.typeOf(type) === 'i32' ? value : called('i32', value);
}

/** An index, as an i32. */
export const signed = (body: Body, index: Expr): Value =>
  asSigned(body, valueOf(body, index), index);

/** For a holder, which an array of pointers shares. */
export function valueFor(body: Body, holder: string, expr: Expr): Value {
  if (expr.kind === 'make' && expr.type.kind === 'array') return made(body, expr, holder);
  return heldIn(body, holder, valueOf(body, expr));
}

function made(body: Body, { type, parts }: Of<'make'>, holder: string): Value {
  const { module } = body;
  if (type.kind === 'pointer') return startOf(NOWHERE);
  const values = body.inOrder(parts, (part, i) =>
    valueFor(body, type.kind === 'struct' ? module.holderOf(type.members[i]) : holder, part),
  );
  const name = module.typeOf(type, holder);
  if (values.every(({ number, regions }) => Object.is(number, 0) && !regions)) return called(name);
  const count = type.kind === 'struct' ? type.members.length : type.size / parts[0].type.size;
  if (count === parts.length) return called(name, ...values);
  const whole = body.temporary('var', name);
  for (const [i, { text }] of values.entries()) {
    const part = type.kind === 'struct' ? `.${module.memberName(type, type.members[i])}` : `[${i}]`;
    body.do(`${whole.text}${part} = ${text}`);
  }
  return whole;
}

/** `c ? a : b` becomes `var t; if (c) { t = a; } else { t = b; }`. */
function choice(body: Body, { type, test, yes, no }: Of<'choice'>): Value {
  const condition = valueOf(body, test);
  if (condition.number !== undefined) return valueOf(body, condition.number ? yes : no);
  const arms = [yes, no].map((arm) => body.capture(() => valueOf(body, arm)));
  const regions =
    type.kind === 'pointer' ? [...new Set(arms.flatMap(([, each]) => regionsOf(each)))] : undefined;
  const values = arms.map(([, value]) => (regions ? widened(value, regions) : value));
  // `select` works out both sides, which is harmless only for names and literals.
  if (type.kind === 'scalar' && arms.every(([code, { isCheap }]) => code.length === 0 && isCheap))
    return called('select', values[1], values[0], condition);
  const result =
    type.kind === 'void' ? NOTHING : body.temporary('var', body.typeOf(type, { regions }));
  const [then, otherwise] = arms.map(([code], i) =>
    result === NOTHING ? code : [...code, doing(`${result.text} = ${values[i].text}`)],
  );
  body.emit({ kind: 'if', test: condition.text, then, otherwise });
  return { ...result, regions };
}

/** `a && f()` becomes `var t = a; if (t) { …; t = …; }` where the right side needs statements. */
function logical(body: Body, { operator, left, right }: Of<'binary'>): Value {
  const first = valueOf(body, left);
  if (first.number !== undefined)
    return Boolean(first.number) === (operator === '||') ? first : valueOf(body, right);
  const [code, second] = body.capture(() => valueOf(body, right));
  if (code.length === 0) return infixed(first, operator, second);
  const result = body.temporary('var', 'bool', first);
  const goesOn = operator === '||' ? prefixed('!', result) : result;
  body.emit(when(goesOn.text, [...code, doing(`${result.text} = ${second.text}`)]));
  return result;
}

function binary(body: Body, expr: Of<'binary'>): Value {
  const { operator, left, right } = expr;
  if (operator === '&&' || operator === '||') return logical(body, expr);
  if (operator === ',') {
    evaluate(body, left);
    return valueOf(body, right);
  }
  const [a, b] = valuesOf(body, [left, right]);
  if (left.type.kind === 'scalar') return binaryValue(body, a, operator, b, left.type);
  const { size, align } = (left.type as PointerType).target;
  if (right.type.kind === 'scalar')
    return moved(a, times(size / align, asSigned(body, b, right)), operator);
  if (operator !== '-') return compared(body, a, operator, b);
  return over(plus(offsetOf(a), offsetOf(b), '-'), size / align);
}

function conversion(body: Body, type: Type, given: Expr): Value {
  const from = given.type;
  if (type.kind === 'void') {
    evaluate(body, given);
    return NOTHING;
  }
  const low = isInteger(type) && type.size === 4 && lowHalfOf(given, type as ScalarType);
  if (low) return valueOf(body, low);
  const value = valueOf(body, given);
  if (from.kind === 'scalar' && type.kind === 'scalar') return converted(body, value, from, type);
  if (from.kind === 'pointer' && type.kind === 'pointer')
    return recast(value, from.target, type.target);
  if (from.kind === 'pointer' && type.name === 'bool')
    return compared(body, value, '!=', startOf(NOWHERE));
  throw lacks('addresses, so a pointer cannot become a number or come from one');
}

/** As in C++17, the right side comes first. */
function assign(body: Body, expr: Of<'assign'>, isUsed: boolean): Value {
  const { type, target, value: right, update } = expr;
  const early = valueOf(body, right);
  const [code, found] = body.capture(() => placeOf(body, target));
  const given = code.length > 0 || isUsed ? body.keep(early, right.type) : early;
  body.emit(...code);
  if (!update) {
    store(body, found, given);
    return given;
  }
  const isPlain = found.kind === 'named' && !isUsed && !found.type.isVolatile;
  const place = isPlain ? found : pinned(body, found);
  const old = isUsed ? body.keep(load(body, place), type) : load(body, place);
  body.slots.set(update.old, old).set(update.given, given);
  const result = valueOf(body, update.result);
  const value = isUsed ? body.keep(result, type) : result;
  const { parts } = value;
  const isLocal = found.kind === 'named' && found.root?.space === 'local';
  if (isPlain && isLocal && type.kind === 'scalar' && parts?.left === old)
    body.do(`${old.text} ${parts.operator}= ${parts.right.text}`);
  else store(body, place, value);
  return update.givesOld ? old : value;
}

function keepsOwnAddress({ resultVariable, body }: Fn): boolean {
  if (!resultVariable?.isAddressed) return false;
  const isOwn = (node: Node): boolean =>
    node.kind === 'address' && rootOf(node.value) === resultVariable;
  const keeps = (node: Node): boolean =>
    node.kind === 'assign' && node.value.type.kind === 'pointer' && contains(node.value, isOwn);
  return body.some((statement) => contains(statement, keeps));
}

/** WGSL has no way to make an object where it is to stay. */
function refuseObjects(expr: Expr): void {
  if (isDestructible(expr.type)) throw lacks('destructors');
  if (definitionOf(expr.type)?.isPolymorphic) throw lacks('virtual functions');
  if (expr.kind === 'make' && expr.after) throw lacks('way to construct this array of objects');
  if (expr.kind === 'call' && keepsOwnAddress(expr.callee))
    throw lacks('addresses, and this constructor keeps that of its own object');
}

function translated(body: Body, expr: Expr, isUsed: boolean): Value {
  refuseObjects(expr);
  switch (expr.kind) {
    case 'constant':
      return constantValue(body, expr.value, expr.type as ScalarType);
    case 'builtin':
      return body.builtin(expr.name);
    case 'slot':
      return body.slots.get(expr) as Value;
    case 'address': {
      const pointer = pointerTo(body, placeOf(body, expr.value));
      return recast(pointer, expr.value.type, (expr.type as PointerType).target);
    }
    case 'convert':
      return conversion(body, expr.type, expr.value);
    case 'unary':
      return unaryValue(body, expr.operator, valueOf(body, expr.value), expr.type as ScalarType);
    case 'binary':
      return binary(body, expr);
    case 'choice':
      return choice(body, expr);
    case 'assign':
      return assign(body, expr, isUsed);
    case 'make':
      return made(body, expr, '');
    case 'call':
      return callValue(body, expr, isUsed);
    case 'primitive':
      return primitiveValue(body, expr);
    case 'variable':
    case 'temporary':
    case 'member':
    case 'element':
    case 'deref':
      return load(body, placeOf(body, expr));
    default:
      throw lacks(`${expr.kind}s`);
  }
}

export function valueOf(body: Body, expr: Expr): Value {
  body.module.spend();
  return body.module.at(expr, () => translated(body, expr, expr.type.kind !== 'void'));
}

const mayAct = ({ kind }: Node): boolean =>
  kind === 'assign' || kind === 'call' || kind === 'primitive';

/** For its effects alone. */
export function evaluate(body: Body, expr: Expr): void {
  if (!contains(expr, mayAct)) return;
  if (expr.kind === 'convert') return evaluate(body, expr.value);
  if (expr.kind === 'binary' && expr.operator === ',')
    return [expr.left, expr.right].forEach((side) => evaluate(body, side));
  const value = body.module.at(expr, () => translated(body, expr, false));
  // WebGPU binds a buffer only if the code mentions it.
  if (expr.kind !== 'assign' && !value.isStable) body.do(`_ = ${value.text}`);
}
