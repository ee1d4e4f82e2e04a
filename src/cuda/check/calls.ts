// A call: finds its overloads, deduces their templates' arguments, and picks the best.
import { counted, quote } from '../../runtime/faults.ts';
import { Misuse, spanOf, NO_SPAN } from '../../simulator/fault.ts';
import type { Expression, Name, TemplateParameter, WrittenType } from '../syntax/tree.ts';
import { builtinCall, BUILTIN_NAMES } from './builtins.ts';
import { constant } from './constants.ts';
import { addressOf, convert, costOf, deref } from './convert.ts';
import { initial } from './initialise.ts';
import { expressionOf, symbolOf, overloaded } from './expressions.ts';
import { constantCall, instanceOf, parameterType, type Passing } from './functions.ts';
import { bindTemplate, boundOf, spelt, type Bound } from './resolve-type.ts';
import { unsupported, type Overload, type Scope } from './scope.ts';
import { isPlace, rootOf, type Expr } from './tree.ts';
import { INT, plain, pointerTo, type Type } from './types.ts';

type Callee = Pick<Name, 'name' | 'line' | 'column'> & { given?: Bound[] };

/** Fills in `bounds` from one argument's type. */
export function deduce(
  written: WrittenType,
  type: Type,
  template: readonly TemplateParameter[],
  bounds: (Bound | undefined)[],
  isOuter = true,
): void {
  const bind = (name: string, bound: Bound | undefined): void => {
    const at = template.findIndex((each) => each.name === name);
    if (at >= 0) bounds[at] ??= bound;
  };
  if (written.kind === 'reference') return deduce(written.target, type, template, bounds, false);
  if (written.kind !== 'named') {
    if (
      written.kind === 'array' &&
      written.length?.kind === 'name' &&
      type.kind === 'array' &&
      !isOuter
    )
      bind(written.length.name, constant(BigInt(type.count), INT, NO_SPAN));
    if ('target' in type) deduce(written.target, type.target, template, bounds, false);
    return;
  }
  bind(
    written.name,
    isOuter && type.kind === 'array'
      ? pointerTo(type.target)
      : isOuter || written.isConst
        ? plain(type)
        : type,
  );
  written.args?.forEach((each, i) => {
    const name = 'type' in each ? each.type : each.value;
    if ('name' in name && type.kind === 'struct') bind(name.name, type.args?.[i]);
  });
}

interface Match extends Overload {
  bounds: Bound[];
  types: { type: Type; isReference: boolean }[];
  cost: number;
}

/** Or why it does not fit. */
function matchOf(
  { declaration, scope: outer }: Overload,
  { name, given = [] }: Callee,
  args: readonly Expr[],
): Match | string {
  const { params, template = [] } = declaration;
  if (args.length > params.length)
    return `${quote(name)} takes ${counted(params.length, 'argument')}, not ${args.length}.`;
  if (given.length > template.length)
    return `${quote(name)} has ${counted(template.length, 'template parameter')}.`;
  const deduced: (Bound | undefined)[] = [...given];
  args.forEach((arg, i) => deduce(params[i].type, arg.type, template, deduced));
  const bound = bindTemplate(template, deduced, outer);
  if (typeof bound === 'string')
    return `${quote(name)} needs its ${quote(bound)}, in angle brackets.`;
  const types = params.map((param) => parameterType(param.type, bound.scope));
  const costs = args.map((arg, i) => {
    const { type, isReference } = types[i];
    if (!isReference || type.kind !== 'pointer') return costOf(arg, type);
    if (arg.type.name === type.target.name && (type.target.isConst || !arg.type.isConst)) return 0;
    return type.target.isConst ? costOf(arg, type.target) : Infinity;
  });
  const bad = costs.indexOf(Infinity);
  if (bad >= 0)
    return `Argument ${bad + 1} of ${quote(name)} needs ${types[bad].isReference ? types[bad].type.name.replace(/\*$/, '&') : types[bad].type.name}, and is given ${'target' in args[bad].type && args[bad].type.target.isConst ? 'const ' : ''}${args[bad].type.name}.`;
  return {
    declaration,
    ...bound,
    types,
    cost: costs.reduce((a, b) => a + b, template.length > 0 ? 0.5 : 0),
  };
}

/** A copy will do for what cannot change meanwhile, and keeps a thread's own variable out of memory. */
const mayCopy = (arg: Expr, isConst: boolean | undefined): boolean =>
  !isPlace(arg) || Boolean(isConst && arg.type.kind !== 'array' && rootOf(arg)?.space === 'local');

export function callOverload(
  overloads: readonly Overload[],
  callee: Callee,
  args: Expr[],
  object?: Expr,
): Expr {
  const { name } = callee;
  const span = callee;
  const general = overloads.filter(
    ({ declaration }) => !declaration.special && declaration.template?.length !== 0,
  );
  const matches = general
    .map((each) => matchOf(each, callee, args))
    .filter((each) => typeof each !== 'string');
  const signature = ({ types }: Match): string => types.map(({ type }) => type.name).join();
  /** A default may stand in a prototype. */
  const defaultOf = (match: Match, i: number): Expression | undefined =>
    matches
      .filter((each) => signature(each) === signature(match))
      .map(({ declaration }) => declaration.params[i].value)
      .find(Boolean);
  const fitting = matches.filter((match) =>
    match.types.every((_, i) => i < args.length || defaultOf(match, i)),
  );
  const best = fitting
    .sort((a, b) => a.cost - b.cost || Number(!a.declaration.body) - Number(!b.declaration.body))
    .at(0);
  if (!best) {
    const reason = general.length === 1 && matchOf(general[0], callee, args);
    if (reason && typeof reason !== 'string')
      throw new Misuse(
        `${quote(name)} takes ${counted(reason.types.length, 'argument')}, not ${args.length}.`,
      );
    throw new Misuse(
      reason ||
        `No ${quote(name)} takes ${
          args
            .map(({ type }) => type.name)
            .join(', ')
            .slice(0, 200) || 'nothing'
        }.`,
    );
  }
  const special = overloads.find(({ declaration, scope }) => {
    if (declaration.template?.length !== 0 || best.bounds.length === 0) return false;
    if (declaration.special)
      return spelt(declaration.special.map((each) => boundOf(each, scope))) === spelt(best.bounds);
    return (
      declaration.params.map((param) => parameterType(param.type, scope).type.name).join() ===
      signature(best)
    );
  });
  const chosen = { ...best, declaration: special?.declaration ?? best.declaration };
  const { words } = chosen.declaration;
  if (words.has('__global__'))
    throw new Misuse(
      `${quote(name)} is a kernel, which only a launch can start. Mark a helper __device__.`,
    );

  const passings: Passing[] = [];
  const given = best.types.map(({ type, isReference }, i) => {
    const arg =
      args[i] ??
      initial(
        defaultOf(best, i) as Expression,
        isReference && type.kind === 'pointer' ? type.target : type,
        best.scope,
      );
    const target = isReference && type.kind === 'pointer' ? type.target : undefined;
    const isCopy = !target || arg.type.name !== target.name || mayCopy(arg, target.isConst);
    passings.push({ type: isCopy ? (target ?? type) : type, isReference: !isCopy });
    return isCopy ? convert(arg, target ?? type) : addressOf(arg);
  });
  const self =
    object &&
    !words.has('static') &&
    (mayCopy(object, words.has('const')) ? object : addressOf(object));
  const known = self ? undefined : constantCall(chosen, given);
  if (known) return { ...known, ...spanOf(span) };
  const fn = instanceOf(
    chosen,
    passings,
    self ? { type: self.type, isReference: self !== object } : undefined,
  );
  const result: Expr = {
    kind: 'call',
    type: fn.result,
    ...spanOf(span),
    callee: fn,
    args: self ? [self, ...given] : given,
  };
  return fn.returnsPlace ? deref(result) : result;
}

export function call(node: Expression & { kind: 'call' }, scope: Scope): Expr {
  const { callee, args: written } = node;
  const span = node;
  let checked: Expr[] | undefined;
  const args = (): Expr[] => (checked ??= written.map((arg) => expressionOf(arg, scope)));
  const given =
    'args' in callee && callee.kind !== 'call'
      ? callee.args?.map((each) => boundOf(each, scope))
      : undefined;
  if (callee.kind === 'member') {
    const object = expressionOf(callee.base, scope);
    const own = object.type.kind === 'struct' ? object.type.scope : undefined;
    const methods = own?.own(callee.name)?.overloads;
    if (methods)
      return callOverload(methods, { name: callee.name, ...spanOf(span), given }, args(), object);
    if (own?.own('library')) throw unsupported(`${quote(callee.name)} of ${object.type.name}`);
  }
  const meaning = callee.kind === 'name' ? symbolOf(callee, scope) : undefined;
  if (callee.kind === 'name' && !meaning?.value) {
    const { name, owner } = callee;
    const methods = meaning?.overloads?.filter((each) => each.scope.own('own type')) ?? [];
    if (methods.length > 0)
      return callOverload(
        methods,
        { name, ...spanOf(span), given },
        args(),
        owner ? undefined : scope.find('own object')?.value,
      );
    const overloads = owner ? [] : scope.overloads(name);
    // The reader's own overload comes first, if it fits well.
    const isExact = (each: Overload): boolean => {
      const match = matchOf(each, { name, ...spanOf(span), given }, args());
      return typeof match !== 'string' && match.cost < 1 && match.types.length === written.length;
    };
    const isOwn = (): boolean => overloads.some((each) => each.declaration.body && isExact(each));
    const builtin = owner ? undefined : builtinCall(name, { args, isOwn }, scope, span);
    if (builtin) return builtin;
    if (overloads.length === 0) throw scope.unknown(name, span, BUILTIN_NAMES);
    return callOverload(overloads, { name, ...spanOf(span), given }, args());
  }
  const object = expressionOf(callee, scope);
  const own = object.type.kind === 'struct' && overloaded('()', [object, ...args()], scope, span);
  if (own) return own;
  throw new Misuse(
    `This is ${object.type.name}, and not a function.${'target' in object.type ? ' An index goes in square brackets.' : ''}`,
  );
}
