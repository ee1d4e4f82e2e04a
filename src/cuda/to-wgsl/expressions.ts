// C's expressions have side effects and WGSL's have none, so each becomes some statements and a value.
import { at } from '../check/scope.ts';
import type { Expr } from '../check/tree.ts';
import { INT, type PointerType, type ScalarType } from '../check/types.ts';
import type { Body } from './body.ts';
import { NOWHERE } from './facts.ts';
import { callValue } from './functions.ts';
import { cellsOf } from './layout.ts';
import { heldIn, load, needsLockstep, pinned, placeOf, pointerTo, store } from './places.ts';
import { compared, moved, offsetOf, recast, regionsOf, startOf, widened } from './pointers.ts';
import { primitiveValue } from './primitives.ts';
import { binaryValue, constantValue, converted, noteNarrowing, unaryValue } from './scalars.ts';
import {
  called,
  infixed,
  literal,
  over,
  plus,
  prefixed,
  times,
  type Code,
  type Value,
} from './wgsl.ts';

type Of<Kind> = Extract<Expr, { kind: Kind }>;

/** What a function without a result gives. */
export const NOTHING: Value = { text: '', isStable: true };

export function valuesOf(body: Body, exprs: readonly Expr[]): Value[] {
  return body.inOrder(exprs.map((expr) => ({ type: expr.type, lower: () => valueOf(body, expr) })));
}

/** An index, as an i32. */
export function signed(body: Body, index: Expr): Value {
  const value = valueOf(body, index);
  if (index.type.kind !== 'scalar' || index.type.rep === 'i32') return value;
  return value.number === undefined ? called('i32', value) : literal(value.number | 0);
}

/** For a holder, which an array of pointers shares. */
export function valueFor(body: Body, holder: string, expr: Expr): Value {
  return expr.kind === 'make' && expr.type.kind === 'array'
    ? made(body, expr, holder)
    : heldIn(body, holder, valueOf(body, expr));
}

function made(body: Body, { type, parts }: Of<'make'>, holder: string): Value {
  const { module } = body;
  if (type.kind === 'pointer') return startOf(NOWHERE);
  const holders = parts.map((_, i) =>
    type.kind === 'struct' ? module.holderOf(type.members[i]) : holder,
  );
  const values = body.inOrder(
    parts.map((part, i) => ({
      type: module.typeOf(part.type, holders[i]),
      lower: () => valueFor(body, holders[i], part),
    })),
  );
  const name = module.typeOf(type, holder);
  if (values.every(({ number }) => Object.is(number, 0)) && !values.some(({ regions }) => regions))
    return called(name);
  if (type.kind !== 'array' || type.count === parts.length) return called(name, ...values);
  const whole = body.temporary('var', name);
  values.forEach(({ text }, i) => body.do(`${whole.text}[${i}] = ${text}`));
  return whole;
}

function choice(body: Body, { type, test, yes, no }: Of<'choice'>): Value {
  const condition = valueOf(body, test);
  if (condition.number !== undefined) return valueOf(body, condition.number ? yes : no);
  const arms = [yes, no].map((arm) =>
    body.capture(() =>
      type.kind === 'void' ? (evaluate(body, arm), NOTHING) : valueOf(body, arm),
    ),
  );
  const regions =
    type.kind === 'pointer'
      ? [...new Set(arms.flatMap(([, value]) => regionsOf(value)))]
      : undefined;
  const values = arms.map(([, value]) => (regions ? widened(value, regions) : value));
  // `select` works out both sides, which is harmless only for names and literals.
  if (
    type.kind === 'scalar' &&
    arms.every(([code, { text }]) => code.length === 0 && /^-?[\w.]+$/.test(text))
  )
    return called('select', values[1], values[0], condition);
  const result =
    type.kind === 'void' ? NOTHING : body.temporary('var', body.typeOf(type, { regions }));
  const [then, otherwise] = arms.map(([code], i): Code[] => [
    ...code,
    ...body.block(() => result !== NOTHING && body.do(`${result.text} = ${values[i].text}`)),
  ]);
  body.emit({ kind: 'if', test: condition.text, then, otherwise });
  return { ...result, regions };
}

function logical(body: Body, { operator, left, right }: Of<'binary'>): Value {
  const first = valueOf(body, left);
  if (first.number !== undefined)
    return Boolean(first.number) === (operator === '||') ? first : valueOf(body, right);
  const [code, second] = body.capture(() => valueOf(body, right));
  if (code.length === 0) return infixed(first, operator, second);
  const result = body.temporary('var', 'bool', first);
  const then = [...code, ...body.block(() => body.do(`${result.text} = ${second.text}`))];
  body.emit({
    kind: 'if',
    test: (operator === '||' ? prefixed('!', result) : result).text,
    then,
    otherwise: [],
  });
  return result;
}

function binary(body: Body, expr: Of<'binary'>): Value {
  const { operator, left, right, type } = expr;
  if (operator === ',') return (evaluate(body, left), valueOf(body, right));
  if (operator === '&&' || operator === '||') return logical(body, expr);
  if (type.kind === 'pointer') {
    const [pointer, count] = body.inOrder([
      { type, lower: () => valueOf(body, left) },
      { type: INT, lower: () => signed(body, right) },
    ]);
    return moved(pointer, times(cellsOf(type.target), count), operator as '+');
  }
  const [a, b] = valuesOf(body, [left, right]);
  if (left.type.kind !== 'pointer')
    return binaryValue(body, a, operator, b, left.type as ScalarType, right.type as ScalarType);
  if (operator !== '-') return compared(body, a, operator, b, left.type);
  return {
    ...over(plus(offsetOf(a), offsetOf(b), '-'), cellsOf(left.type.target)),
    regions: undefined,
  };
}

/** As in C++17, the right side comes first. */
function assign(
  body: Body,
  { type, target, value: right, update }: Of<'assign'>,
  isUsed: boolean,
): Value {
  const early = valueOf(body, right);
  const [code, found] = body.capture(() => placeOf(body, target));
  const given = code.length > 0 ? body.keep(early, right.type) : early;
  body.append(code);
  if (!update) {
    const value = isUsed ? body.keep(given, type) : given;
    store(body, found, value);
    return value;
  }
  const lower = (old: Value): Value => {
    body.slots.set(update.old, old).set(update.given, given);
    return valueOf(body, update.result);
  };
  if (!isUsed && !needsLockstep(found)) {
    // Where the place is plain WGSL, so is the update.
    const [trial, [old, result]] = body.capture(() =>
      [load(body, found)].flatMap((own) => [
        own,
        lower({ ...own, text: '@', level: 0, chain: undefined }),
      ]),
    );
    const [, sign, rest] = (/^@ (\S+) ([^@]+)$/.exec(result.text) ?? []) as (string | undefined)[];
    const isPlain =
      trial.length === 0 &&
      update.result.kind === 'binary' &&
      !old.level &&
      !/^\w+(<\w+>)?\(/.test(old.text);
    if (isPlain && sign && rest) {
      body.capture(() => store(body, found, old));
      body.do(
        /^[-+]$/.test(sign) && /^1u?$/.test(rest)
          ? old.text + sign + sign
          : `${old.text} ${sign}= ${rest}`,
      );
      return NOTHING;
    }
  }
  const place = pinned(body, found);
  const old = update.givesOld && isUsed ? body.keep(load(body, place), type) : load(body, place);
  const value = isUsed && !update.givesOld ? body.keep(lower(old), type) : lower(old);
  store(body, place, value);
  return update.givesOld ? old : value;
}

function lowered(body: Body, expr: Expr): Value {
  const { type } = expr;
  switch (expr.kind) {
    case 'constant':
      return constantValue(body, expr.value, type as ScalarType);
    case 'builtin':
      body.summary.builtins.add(expr.name);
      return { text: expr.name, isStable: true };
    case 'slot':
      return body.slots.get(expr) as Value;
    case 'address':
      return pointerTo(body, placeOf(body, expr.value));
    case 'convert': {
      if (type.kind === 'void') return (evaluate(body, expr.value), NOTHING);
      const [value, from] = [valueOf(body, expr.value), expr.value.type];
      if (from.kind !== 'pointer')
        return converted(body, value, from as ScalarType, type as ScalarType);
      return type.kind === 'scalar'
        ? compared(body, value, '!=', startOf(NOWHERE), from)
        : recast(body, value, from.target, (type as PointerType).target);
    }
    case 'unary':
      return unaryValue(expr.operator, valueOf(body, expr.value), type as ScalarType);
    case 'binary':
      return binary(body, expr);
    case 'choice':
      return choice(body, expr);
    case 'assign':
      return assign(body, expr, true);
    case 'make':
      return made(body, expr, '');
    case 'call':
      return callValue(body, expr, true);
    case 'primitive':
      return primitiveValue(body, expr, true);
    default:
      return load(body, placeOf(body, expr));
  }
}

export function valueOf(body: Body, expr: Expr): Value {
  noteNarrowing(body, expr.type);
  return at(expr.line, () => lowered(body, expr));
}

/** For its effects alone. */
export function evaluate(body: Body, expr: Expr): void {
  at(expr.line, () => {
    noteNarrowing(body, expr.type);
    if (expr.kind === 'assign') assign(body, expr, false);
    else if (expr.kind === 'call') callValue(body, expr, false);
    else if (expr.kind === 'binary' && expr.operator === ',')
      [expr.left, expr.right].forEach((side) => evaluate(body, side));
    else if (expr.kind !== 'variable' && expr.kind !== 'constant') {
      const value =
        expr.kind === 'primitive' ? primitiveValue(body, expr, false) : valueOf(body, expr);
      if (!value.isStable) body.do(`_ = ${value.text}`);
    }
  });
}
