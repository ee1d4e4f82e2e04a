// A constructor becomes a function that makes its object, `self`, and returns it. Where its address matters,
// `self` lies where the caller wants the object.
import { quote } from '../../runtime/faults.ts';
import { KernelFault, Misuse, NO_SPAN, spanOf } from '../../simulator/fault.ts';
import type { FunctionBody } from '../syntax/tree.ts';
import { localOf, valueOf } from './functions.ts';
import { evaluation } from './generated.ts';
import { construct, declaredMember, initialise, initialiseDeclared } from './initialise.ts';
import { initialiserOf, type Initialiser } from './initialise.ts';
import { member as memberNamed, stored } from './members.ts';
import { resolveType } from './resolve-type.ts';
import { at, Scope } from './scope.ts';
import { bodyOf } from './statements.ts';
import { completed, isAddressOnly, isTrivial, pathTo, type Definition } from './structs.ts';
import { rootOf, type Expr, type Fn, type Stmt, type Variable } from './tree.ts';
import type { Member } from './types.ts';
import { classNumbering } from './virtuals.ts';

/** Whether a value must be made where it is to stay, since it may know its own address. */
export function buildsInPlace(value: Expr): boolean {
  if (isAddressOnly(value.type)) return true;
  if (value.kind === 'call') return Boolean(value.callee.resultVariable);
  return value.kind === 'make' && (Boolean(value.self) || value.parts.some(buildsInPlace));
}

/** Makes an object in a place that holds none yet. It may set what is const. */
export function firstAssignment(target: Expr, value: Expr): Expr {
  const root = rootOf(target);
  if (root && buildsInPlace(value)) root.isAddressed = true;
  return { kind: 'assign', type: target.type, ...spanOf(value), target, value, isFirst: true };
}

export const setMember = (self: Expr, member: Member, value: Expr): Stmt =>
  evaluation(firstAssignment(stored(self, member, self), value));

/** `S(int n) : a(n), b(a) {}` starts with `S self; self.a = n; self.b = self.a;`. */
function memberInitialisers(
  { initialisers }: FunctionBody,
  definition: Definition,
  self: Expr,
  scope: Scope,
): Stmt[] {
  const { type, defaults } = definition;
  const given = new Map<Member, Initialiser>();
  // What sets the members of each unnamed union or struct.
  const unnamed = new Map<Member, Stmt[]>();
  for (const { target, value } of initialisers) {
    const own = type.members.find(({ name, isInherited }) => name === target.name && !isInherited);
    const owner = own ? undefined : definition.scope.member(target.name)?.fieldOf;
    const holder = owner && pathTo(type, owner)?.at(0);
    if (holder?.name === '') {
      const place = memberNamed(self, target.name, target);
      const first = initialise(initialiserOf(value, scope), place.type);
      unnamed.set(holder, [
        ...(unnamed.get(holder) ?? []),
        evaluation(firstAssignment(place, first)),
      ]);
      continue;
    }
    if (holder)
      throw new KernelFault(
        'type',
        target,
        `${quote(target.name)} is a member of ${holder.name}, whose constructor must set it.`,
      );
    const named = own
      ? undefined
      : at(target, () => resolveType({ kind: 'named', ...target }, scope));
    if (named?.name === type.name)
      return [evaluation(firstAssignment(self, initialise(initialiserOf(value, scope), type)))];
    const member =
      own ?? type.members.find((each) => each.isInherited && each.type.name === named?.name);
    if (!member)
      throw new KernelFault('type', target, `${type.name} has no ${quote(target.name)}.`);
    given.set(member, initialiserOf(value, scope));
  }
  // A member's own default sees the other members, and not the parameters.
  const within = new Scope(definition.scope);
  within.object = self;
  const statementsFor = (member: Member): Stmt | Stmt[] => {
    const parts = unnamed.get(member);
    if (parts) return parts;
    const written = defaults.get(member);
    const first = given.get(member) ?? (written && initialiserOf(written, within));
    if (first)
      return setMember(
        self,
        member,
        at(first, () => initialiseDeclared(first, declaredMember(member))),
      );
    return isTrivial(member.type) || type.isUnion
      ? []
      : setMember(self, member, construct(member.type, [], self));
  };
  const bases = type.members.slice(0, definition.bases.length).flatMap(statementsFor);
  const numbering = definition.isPolymorphic ? [evaluation(classNumbering(self))] : [];
  return [
    ...bases,
    ...numbering,
    ...type.members.slice(definition.bases.length).flatMap(statementsFor),
  ];
}

export function constructorBody(
  fn: Fn,
  body: FunctionBody,
  definition: Definition,
  scope: Scope,
): Stmt[] {
  const variable: Variable = {
    ...localOf('self', { type: completed(definition.type) }, fn),
    isChanged: true,
  };
  const self = valueOf(variable);
  fn.result = self.type;
  scope.object = self;
  const returned = (given: Initialiser | undefined): Expr => {
    if (given) throw new Misuse('A constructor returns nothing.');
    return self;
  };
  const statements: Stmt[] = [
    { kind: 'declare', ...spanOf(fn), variable },
    ...memberInitialisers(body, definition, self, scope),
    ...bodyOf(body.statements, scope, returned),
    { kind: 'return', ...NO_SPAN, value: self },
  ];
  if (variable.isAddressed || definition.isAddressOnly) fn.resultVariable = variable;
  return statements;
}
