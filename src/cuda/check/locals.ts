// Declarations within a function.
import { counted, quote } from '../../runtime/faults.ts';
import { Misuse, NO_SPAN, spanOf } from '../../simulator/fault.ts';
import type { Declaration, VariableDeclaration } from '../syntax/tree.ts';
import { constant } from './constants.ts';
import { firstAssignment } from './constructors.ts';
import {
  checkAssertion,
  hostVariable,
  instanceSymbol,
  spaceOf,
  staticVariable,
  variableOf,
} from './declarations.ts';
import { destructionAtExit } from './destructors.ts';
import { valueOf } from './functions.ts';
import { initialiserOf, type Initialiser } from './initialise.ts';
import { member } from './members.ts';
import { hasAuto, resolveDeclared } from './resolve-type.ts';
import { Scope, unsupported, type ScopeSymbol } from './scope.ts';
import { completed, definitionOf } from './structs.ts';
import { rootOf, type Expr, type Stmt, type Variable } from './tree.ts';
import { BOOL, INT } from './types.ts';
import { declareVariableArray, hasVariableLength } from './variable-arrays.ts';

/** One for all calls of a function's instance, however their arguments are passed. */
function staticLocal(written: VariableDeclaration, scope: Scope): ScopeSymbol {
  const { statics } = scope.file;
  const instances = statics.get(written) ?? new Map<string, ScopeSymbol>();
  statics.set(written, instances);
  const symbol = instances.get(scope.instance) ?? staticVariable(written, scope, 'device');
  instances.set(scope.instance, symbol);
  return symbol;
}

/** `static T x = f();` becomes `static T x; static bool isSet; if (!isSet) { x = f(); isSet = true; }`. */
function declareHostStatic(written: VariableDeclaration, scope: Scope): Stmt[] {
  const { statics } = scope.file;
  const instances = statics.get(written) ?? new Map<string, ScopeSymbol>();
  statics.set(written, instances);
  const shared = (role: string, fresh: ScopeSymbol): ScopeSymbol => {
    const key = `${role} ${scope.instance}`;
    instances.set(key, instances.get(key) ?? fresh);
    return instances.get(key) as ScopeSymbol;
  };
  const { symbol: fresh, start } = hostVariable(written, scope);
  const symbol = shared('host', fresh);
  scope.declare(written.name, symbol);
  if (!start) return [];
  const held = symbol.value as Expr;
  const variable = rootOf(held.kind === 'deref' ? held.value : held) as Variable;
  const guard = valueOf({ name: 'isSet', ...NO_SPAN, type: BOOL, space: 'host' });
  const isSet = shared('guard', { value: guard }).value as Expr;
  const value = constant(1n, BOOL, NO_SPAN);
  const setting: Expr = { kind: 'assign', type: BOOL, ...NO_SPAN, target: isSet, value };
  const otherwise: Stmt[] = [
    { ...start, variable },
    ...destructionAtExit(variable, scope),
    { kind: 'evaluate', ...NO_SPAN, value: setting },
  ];
  return [{ kind: 'if', ...NO_SPAN, test: isSet, then: [], otherwise }];
}

const keyOf = ({ type }: Expr): string | undefined => definitionOf(type)?.declaration.key;

function elementsOfTuple(tuple: Expr): Expr[] {
  if (definitionOf(tuple.type)?.type.members.length === 0) return [];
  return [member(tuple, '__head', tuple), ...elementsOfTuple(member(tuple, '__rest', tuple))];
}

/** The names of `auto [a, b] = pair` or of an unnamed union stand for its parts. */
function declareParts({ bindings }: VariableDeclaration, given: Expr, scope: Scope): void {
  const whole = keyOf(given) === 'std::array' ? member(given, 'elements', given) : given;
  const { type } = whole;
  const members = type.kind === 'struct' ? type.members : [];
  if (members.some(({ isInherited }) => isInherited))
    throw unsupported('naming the parts of this struct');
  const parts =
    keyOf(whole) === 'std::tuple'
      ? elementsOfTuple(whole)
      : members.map(({ name }) => member(whole, name, whole));
  for (
    let i = 0;
    type.kind === 'array' && i < Math.min(type.count, (bindings?.length ?? 0) + 1);
    i++
  )
    parts.push({
      kind: 'element',
      type: type.target,
      ...spanOf(whole),
      base: whole,
      index: constant(BigInt(i), INT, whole),
    });
  const names = bindings ?? members.map(({ name }) => name);
  if (names.length !== parts.length)
    throw new Misuse(`${type.name} does not have just ${counted(names.length, 'part')}.`);
  names.forEach((name, i) => scope.declare(name, { value: parts[i] }));
}

/**
 * A variable's name can be seen in its own first value, so `float sum = sum + x;` reads itself, and not an
 * outer sum. That becomes `float sum; sum = sum + x;`.
 */
function firstValue(
  written: VariableDeclaration,
  outer: Scope,
): { given?: Initialiser; early?: Variable } {
  const { name, type, value } = written;
  if (!value) return {};
  let early: Variable | undefined;
  const scope = new Scope(outer);
  const refusal = `${quote(name)} is used in its own first value.`;
  scope.declare(
    name,
    hasAuto(type)
      ? { refusal }
      : {
          get value() {
            const declared = resolveDeclared(type, outer);
            if (declared.reference || completed(declared.type).size === 0)
              throw new Misuse(refusal);
            early ??= {
              name,
              ...spanOf(written),
              type: completed(declared.type),
              space: 'local',
              isChanged: true,
            };
            return valueOf(early);
          },
        },
  );
  const given = initialiserOf(value, scope);
  return { given, early };
}

/** `given` stands in for the value that is written. */
export function declareVariable(
  written: VariableDeclaration,
  scope: Scope,
  given?: Initialiser,
): Stmt[] {
  const { name, words } = written;
  const span = spanOf(written);
  const space = spaceOf(written);
  if (scope.file.side === 'host' && space)
    throw new Misuse(
      space === 'shared' || space === 'dynamic'
        ? 'Only a kernel has __shared__ memory, and this is host code. Is a __global__ missing before this function?'
        : `${quote(name)} is the device’s, so it must stand outside any function.`,
    );
  if (scope.file.side === 'host' && words.has('static')) return declareHostStatic(written, scope);
  if (space || words.has('static')) {
    if ((space === 'device' || space === 'constant') && !words.has('static'))
      throw new Misuse(
        `A ${space === 'device' ? '__device__' : '__constant__'} variable must stand outside any function.`,
      );
    scope.declare(name, staticLocal(written, scope));
    return [];
  }
  if (words.has('extern')) return [];
  if (hasVariableLength(written.type, scope)) return declareVariableArray(written, scope);
  const first = given ? { given } : firstValue(written, scope);
  const { variable, value } = variableOf(written, scope, 'local', first.given);
  const own = first.early ?? variable;
  const whole = own ? valueOf(own) : (value as Expr);
  if (name && !written.bindings) scope.declare(name, { value: whole });
  else declareParts(written, whole, scope);
  if (!own) return [];
  if (!first.early || !value) return [{ kind: 'declare', ...span, variable: own, value }];
  return [
    { kind: 'declare', ...NO_SPAN, variable: own },
    { kind: 'evaluate', ...span, value: { ...firstAssignment(whole, value), ...span } },
  ];
}

export function declare(written: Declaration, scope: Scope): Stmt[] {
  if (written.kind === 'variable') return declareVariable(written, scope);
  if (written.kind === 'assertion') checkAssertion(written, scope);
  // "typedef struct S { … } S;" declares one thing twice.
  else if (!scope.own(written.name)?.type)
    scope.declare(written.name, instanceSymbol(written, scope));
  return [];
}
