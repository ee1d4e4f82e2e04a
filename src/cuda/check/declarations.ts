// What a declaration means: a variable in a function or outside, a type, or a set of overloads.
import { quote } from '../../runtime/faults.ts';
import { Misuse, spanOf } from '../../simulator/fault.ts';
import type { Declaration, VariableDeclaration, WrittenType } from '../syntax/tree.ts';
import { addressOf, decayed } from './convert.ts';
import { construct, initial } from './initialise.ts';
import { expressionOf } from './expressions.ts';
import { resolveType, structOf, typeOf } from './resolve-type.ts';
import { Scope, unsupported, type ScopeSymbol } from './scope.ts';
import { isPlace, type Expr, type Variable } from './tree.ts';
import { elementOf, plain, qualified, type Type } from './types.ts';

export const isKnown = (expr: Expr): boolean =>
  expr.kind === 'constant' || (expr.kind === 'make' && expr.parts.every(isKnown));

/** A scope in which `auto` is what the value makes it. */
function withAuto({ type, value }: VariableDeclaration, outer: Scope): Scope {
  const baseOf = (written: WrittenType): WrittenType =>
    'target' in written ? baseOf(written.target) : written;
  const base = baseOf(type);
  if (base.kind !== 'named' || base.name !== 'auto') return outer;
  if (!value) throw new Misuse('“auto” needs a value to take its type from.');
  const given = expressionOf(
    value.kind === 'list' && value.items.length === 1 ? value.items[0] : value,
    outer,
  );
  const own = type.kind === 'reference' ? given.type : plain(decayed(given).type);
  const scope = new Scope(outer);
  scope.declare('auto', {
    type: type.kind === 'pointer' && own.kind === 'pointer' ? own.target : own,
  });
  return scope;
}

function needsConstructing(type: Type): boolean {
  const element = elementOf(type);
  const needs =
    element.kind === 'struct' &&
    Boolean(
      element.isDim3 ??
      element.scope?.own('constructor') ??
      element.members.find((each) => each.initial),
    );
  if (needs && type.kind === 'array')
    throw unsupported('an array of structs that have constructors or defaults');
  return needs;
}

/** A constant needs no variable. */
export function variableOf(
  written: VariableDeclaration,
  outer: Scope,
  space: Variable['space'],
): { variable?: Variable; value?: Expr } {
  const { name, words } = written;
  const span = written;
  const scope = withAuto(written, outer);
  const declared = typeOf(written.type, scope);
  let type = qualified(declared.type, { isConst: words.has('constexpr') });
  if (declared.isReference && type.kind === 'pointer') {
    if (!written.value) throw new Misuse('A reference needs something to refer to.');
    const place = expressionOf(written.value, scope);
    if (isPlace(place) && place.type.name === type.target.name)
      return {
        variable: { name, ...spanOf(span), type, space, isReference: true },
        value: addressOf(place),
      };
    type = type.target;
  }
  const isShared = space === 'shared' || space === 'dynamic';
  if (isShared && written.value)
    throw new Misuse(
      'A __shared__ variable cannot have a first value. Have threads set it, before a __syncthreads().',
    );
  const value = written.value
    ? initial(written.value, type, scope)
    : !isShared && needsConstructing(type)
      ? construct(type, [], span)
      : undefined;
  if (type.kind === 'array' && value) type = value.type;
  if (type.kind === 'void' || (type.size === 0) !== (space === 'dynamic'))
    throw new Misuse(
      space === 'dynamic'
        ? 'An extern __shared__ array has empty brackets: the launch gives its size.'
        : `${quote(name)} needs a size.`,
    );
  const isFolded =
    type.isConst &&
    value &&
    isKnown(value) &&
    (type.kind === 'scalar' || (type.kind === 'struct' && type.isVector));
  return isFolded && (space === 'local' || space === 'table')
    ? { value }
    : { variable: { name, ...spanOf(span), type, space }, value };
}

export function spaceOf({ words }: VariableDeclaration): Variable['space'] | undefined {
  if (words.has('__shared__')) return words.has('extern') ? 'dynamic' : 'shared';
  return words.has('__constant__')
    ? 'constant'
    : words.has('__device__') || words.has('__managed__')
      ? 'device'
      : undefined;
}

function outerVariable(written: VariableDeclaration, scope: Scope): Expr {
  const { name, words } = written;
  const span = written;
  const isConst = words.has('const') || words.has('constexpr');
  const space = isConst && written.value ? 'table' : spaceOf(written);
  if (!space)
    throw new Misuse(
      `${quote(name)} is the host’s variable, which a kernel cannot see. Pass it as a parameter, or make it const.`,
    );
  const { variable, value } = variableOf(written, scope, space);
  if (value && !isKnown(value))
    throw unsupported(`the first value of ${quote(name)}, which must be worked out at run time`);
  return variable
    ? {
        kind: 'variable',
        type: variable.type,
        ...spanOf(span),
        variable: { ...variable, initial: value },
      }
    : (value as Expr);
}

/** Of all the declarations of one name, outside any function. */
export function symbolOf(declarations: readonly Declaration[], scope: Scope): ScopeSymbol {
  const overloads = declarations.flatMap((declaration) =>
    declaration.kind === 'function' ? { declaration, scope } : [],
  );
  if (overloads.length > 0) return { overloads };
  const structs = declarations.filter((each) => each.kind === 'struct');
  if (structs.some(({ template }) => template))
    return { generic: { declarations: structs, scope } };
  const variables = declarations.filter(
    (each) => each.kind === 'variable' && !(each.words.has('extern') && !spaceOf(each)),
  );
  const [first, second] = (
    structs.length > 0 ? structs : variables.length > 0 ? variables : declarations.slice(0, 1)
  ) as (Declaration | undefined)[];
  if (!first || second)
    throw unsupported(
      `two declarations of ${quote(declarations[0].name)}, even in different namespaces`,
    );
  if (first.kind === 'variable') return { value: outerVariable(first, scope) };
  return {
    type:
      first.kind === 'struct'
        ? structOf(first, scope)
        : first.kind === 'alias'
          ? resolveType(first.type, scope)
          : undefined,
  };
}
