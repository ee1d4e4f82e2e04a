// Checks a function's body, once for each way in which it is used.
import { quote } from '../../runtime/faults.ts';
import { Misuse, spanOf } from '../../simulator/fault.ts';
import type { Expression, WrittenType } from '../syntax/tree.ts';
import { addressOf, convert, deref } from './convert.ts';
import { construct, initial } from './initialise.ts';
import { expressionOf, member } from './expressions.ts';
import { resolveType, spelt, typeOf, type Bound } from './resolve-type.ts';
import { at, Scope, unsupported, type Overload } from './scope.ts';
import { sequenceOf } from './statements.ts';
import type { Expr, Fn, Stmt, Variable } from './tree.ts';
import { pointerTo, VOID, type StructType, type Type } from './types.ts';

export interface Passing {
  type: Type;
  isReference: boolean;
}

const MOST_DEPTH = 40;

/** An array parameter is a pointer. */
export function parameterType(written: WrittenType, scope: Scope): Passing {
  const { type, isReference } = typeOf(written, scope);
  return { type: type.kind === 'array' ? pointerTo(type.target) : type, isReference };
}

export function declareVariable(variable: Variable, scope: Scope): Expr {
  const { name, type, isReference } = variable;
  const span = variable;
  const own: Expr = { kind: 'variable', type, ...spanOf(span), variable };
  const value = isReference ? deref(own) : own;
  scope.declare(name, { value });
  return value;
}

function deeper<T>({ file }: Scope, work: () => T): T {
  try {
    if (++file.depth > MOST_DEPTH)
      throw unsupported(`recursion, or calls more than ${MOST_DEPTH} deep`);
    return work();
  } finally {
    file.depth--;
  }
}

/** A function that only returns something is worked out here, if that is a constant. */
export function constantCall(
  { declaration, scope: outer }: Overload,
  args: readonly Expr[],
): Expr | undefined {
  const { body, params, words, result } = declaration;
  const only = Array.isArray(body) && body.length === 1 ? body[0] : undefined;
  if (
    !words.has('constexpr') ||
    only?.kind !== 'return' ||
    !only.value ||
    !result ||
    args.some(({ kind }) => kind !== 'constant')
  )
    return undefined;
  const [scope, written] = [new Scope(outer), only.value];
  params.forEach(({ name }, i) => scope.declare(name, { value: args[i] }));
  // A recursive one ends only if the side that is not chosen is left alone.
  function chosen(part: typeof written): Expr {
    const test = part.kind === 'choice' && expressionOf(part.test, scope);
    return test && test.kind === 'constant'
      ? chosen(test.value ? part.yes : part.no)
      : expressionOf(part, scope);
  }
  const value = deeper(scope, () => chosen(written));
  if (value.kind !== 'constant') return undefined;
  return result.kind === 'named' && result.name === 'auto'
    ? value
    : convert(value, resolveType(result, scope));
}

/** Within a method, the members are names too. */
function withMembers(object: Expr, outer: Scope): Scope {
  const scope = new Scope(outer);
  scope.declare('own object', { value: object });
  scope.declare('this', {
    value: { kind: 'address', type: pointerTo(object.type), ...spanOf(object), value: object },
  });
  for (const { name } of (object.type as StructType).members)
    scope.declare(name, { value: member(object, name, object) });
  return scope;
}

function check(
  { declaration, scope: outer }: Overload,
  passings: readonly Passing[],
  self?: Passing,
): Fn {
  const { name, body, result: written, initialisers, words } = declaration;
  const span = declaration;
  if (body instanceof Error) throw body;
  if (!body)
    throw words.has('__device__')
      ? unsupported(`${quote(name)}, whose body is not in this file`)
      : new Misuse(
          `${quote(name)} is a host function, which a kernel cannot call. Mark it __device__.`,
        );
  const built = written ? undefined : (outer.find('own type')?.type as StructType);
  const own: Variable | undefined = (self ?? built) && {
    name: 'self',
    ...spanOf(span),
    space: 'local',
    ...(self ?? { type: built as Type, isChanged: true }),
  };
  const object = own && declareVariable(own, new Scope(outer));
  const scope = new Scope(object ? withMembers(object, outer) : outer);
  const params = declaration.params.map(({ name, ...span }, i): Variable => ({
    name,
    ...spanOf(span),
    space: 'local',
    ...passings[i],
  }));
  for (const param of params) {
    if (param.type.kind === 'void') throw new Misuse('A parameter cannot be void.');
    declareVariable(param, scope);
  }

  const isAuto = written?.kind === 'named' && written.name === 'auto';
  const declared =
    written && !isAuto
      ? at(span, () => typeOf(written, scope))
      : { type: VOID, isReference: false };
  const returnsPlace =
    declared.isReference && declared.type.kind === 'pointer' && !declared.type.target.isConst;
  const result =
    declared.isReference && !returnsPlace && declared.type.kind === 'pointer'
      ? declared.type.target
      : declared.type;
  const fn: Fn = {
    name,
    ...spanOf(span),
    params: self && own ? [own, ...params] : params,
    result,
    returnsPlace,
    body: [],
  };
  const returned = (value: Expression | undefined, inner: Scope): Expr | undefined => {
    if (built) return object;
    if (!value) {
      if (fn.result.kind === 'void') return undefined;
      throw new Misuse(`This function must return ${fn.result.name}.`);
    }
    if (isAuto) fn.result = expressionOf(value, inner).type;
    if (fn.result.kind === 'void' && expressionOf(value, inner).type.kind !== 'void')
      throw new Misuse(
        'This function is void, and returns nothing. A kernel writes its results through a pointer.',
      );
    return returnsPlace ? addressOf(expressionOf(value, inner)) : initial(value, fn.result, inner);
  };
  const first: Stmt[] = [];
  if (built && own) {
    const parts = built.members.map((each) => {
      const given = initialisers?.get(each.name);
      return given
        ? initial(given, each.type, scope)
        : (each.initial ?? construct(each.type, [], span));
    });
    first.push({
      kind: 'declare',
      ...spanOf(span),
      variable: own,
      value: { kind: 'make', type: built, ...spanOf(span), parts },
    });
  }
  fn.body = [
    ...first,
    ...sequenceOf(body, scope, { returned }),
    ...(built ? [{ kind: 'return' as const, line: 0, value: object }] : []),
  ];
  fn.result = built ?? fn.result;
  return fn;
}

export function instanceOf(
  overload: Overload & { bounds: readonly Bound[] },
  passings: readonly Passing[],
  self?: Passing,
): Fn {
  const { declaration, scope } = overload;
  const instances = scope.file.functions.get(declaration) ?? new Map<string, Fn | undefined>();
  scope.file.functions.set(declaration, instances);
  const ways = [...passings, self].map(
    (each) =>
      each &&
      `${each.type.name}${'target' in each.type && each.type.target.isConst ? ' const' : ''}`,
  );
  const key = [scope.find('own type')?.type?.name, spelt(overload.bounds), ...ways].join(';');
  const known = instances.get(key);
  if (known) return known;
  if (instances.has(key)) throw unsupported(`recursion: ${quote(declaration.name)} calls itself`);
  instances.set(key, undefined);
  try {
    const fn = deeper(scope, () => check(overload, passings, self));
    instances.set(key, fn);
    return fn;
  } catch (error) {
    instances.delete(key);
    throw error;
  }
}
