// A template's arguments: given, or left to their defaults. They choose a specialisation.
import { counted, quote } from '../../runtime/faults.ts';
import { Misuse, spanOf } from '../../simulator/fault.ts';
import { MOST } from '../budgets.ts';
import { CONSTRUCTOR, guidesOf } from '../syntax/tree.ts';
import type { Declaration, Name, TemplateArgument, TemplateParameter } from '../syntax/tree.ts';
import { convert } from './convert.ts';
import { instanceSymbol } from './declarations.ts';
import { deduce, Deduction, specificity } from './deduction.ts';
import { knownValue } from './evaluate.ts';
import { expressionOf } from './expressions.ts';
import { declaredResult } from './functions.ts';
import type { Initialiser } from './initialise.ts';
import { namesList } from './lists.ts';
import { expansions, lookUp, symbolNamed } from './lookup.ts';
import { refuseUndecided } from './overload-sets.ts';
import { best, fits } from './overloads.ts';
import { resolveDeclared, resolveType } from './resolve-type.ts';
import { at, Scope, unsupported, type ScopeSymbol, type Template } from './scope.ts';
import { definitionOf } from './structs.ts';
import type { Expr } from './tree.ts';
import { declaredSpelling, type Declared, type Type } from './types.ts';
import { refuseVariableArray } from './variable-arrays.ts';

/** A template's argument: a type, or a constant. */
export type Bound = Type | Expr;

/** By parameter. A pack's is a list. */
export type Deduced = (Bound | Bound[] | undefined)[];

export const isType = (bound: Bound): bound is Type => 'align' in bound;

export const boundFor = ({ type, reference }: Declared): Type =>
  reference ? { ...type, boundReference: reference } : type;

/** What a template's parameter stands for, given a type as its argument. */
export function declaredBy(bound: Type): Declared {
  const reference = bound.boundReference;
  return { type: reference ? { ...bound, boundReference: undefined } : bound, reference };
}

function speltValue(value: Expr): string {
  if (value.kind === 'constant') return String(value.value);
  return `{${value.kind === 'make' ? value.parts.map(speltValue).join(', ') : ''}}`;
}

export function spelt(bounds: readonly Bound[]): string {
  let text = '';
  for (const bound of bounds) {
    text +=
      (text ? ', ' : '') +
      (isType(bound) ? declaredSpelling(declaredBy(bound)) : speltValue(bound));
    if (text.length > MOST.typeName)
      throw new Misuse('This template’s arguments grow too long.', 'budget');
  }
  return text;
}

export function templateBound(template: Template): Type {
  const [{ name, key = name }] = template.declarations;
  const owner = template.scope.definition?.type.name;
  return { kind: 'void', name: owner ? `${owner}::${name}` : key, size: 1, align: 1, template };
}

export function boundOf(argument: TemplateArgument, scope: Scope): Bound {
  if ('type' in argument) {
    const isBare = argument.type.kind === 'named' && !argument.type.args;
    const symbol = isBare ? lookUp(argument.type as Name, scope) : undefined;
    if (symbol?.template && !symbol.type) return templateBound(symbol.template);
    // The parser can only guess whether the member of a template is a type.
    if (symbol?.value) return symbol.value;
    return boundFor(resolveDeclared(argument.type, scope));
  }
  const written = argument.value;
  const type =
    written.kind === 'name' && written.owner ? symbolNamed(written, scope)?.type : undefined;
  if (type) return type;
  const value = knownValue(expressionOf(written, scope), scope);
  return at(written, () => {
    if (value) return value;
    throw new Misuse('A template’s argument must be a constant.');
  });
}

export function boundsOf(args: readonly TemplateArgument[] | undefined, outer: Scope): Bound[] {
  return (args ?? []).flatMap((argument) =>
    expansions(argument.packs, outer).map((scope) => boundOf(argument, scope)),
  );
}

/** By parameter: a pack takes all that are left. */
export function grouped(template: readonly TemplateParameter[], bounds: readonly Bound[]): Deduced {
  const pack = template.findIndex(({ isPack }) => isPack);
  if (pack < 0 || bounds.length <= pack) return [...bounds];
  return [...bounds.slice(0, pack), bounds.slice(pack)];
}

export interface Binding {
  scope: Scope;
  bounds: Bound[];
  /** How many of those, at their end, are defaults. */
  defaulted?: number;
}

/** Gives each parameter its argument, or else its default. Returns the name of one that has neither. */
export function bindTemplate(
  template: readonly TemplateParameter[],
  given: Readonly<Deduced>,
  outer: Scope,
): Binding | string {
  const scope = new Scope(outer);
  const bounds: Bound[] = [];
  if (given.length > template.length)
    throw new Misuse(
      `This template takes ${counted(template.length, 'argument')}, not ${given.length}.`,
    );
  for (const [i, { name, type, fallback, isPack }] of template.entries()) {
    const symbolFor = (bound: Bound): ScopeSymbol => {
      outer.file.spend();
      if (isType(bound) === Boolean(type))
        throw new Misuse(`The template’s ${quote(name)} must be a ${type ? 'constant' : 'type'}.`);
      const isTyped = type && !isType(bound) && !(type.kind === 'named' && type.name === 'auto');
      const own = isTyped ? convert(bound, resolveType(type, scope), true) : bound;
      bounds.push(own);
      if (isType(own)) refuseVariableArray(own);
      if (isType(own)) refuseUndecided(own);
      if (!isType(own)) return { value: own };
      return own.kind === 'void' && own.template ? { template: own.template } : declaredBy(own);
    };
    const bound = given[i] ?? (isPack ? [] : fallback && boundOf(fallback, scope));
    if (!bound) return name;
    const symbols = [bound].flat().map(symbolFor);
    scope.declare(name, isPack ? { pack: symbols } : symbols[0]);
  }
  const defaulted = template.slice(given.length).filter(({ fallback }) => fallback).length;
  return { scope, bounds, defaulted };
}

/** The scope of a specialisation's own parameters, if it is for these arguments. */
function matchSpecial(
  special: Declaration,
  primary: Declaration,
  bounds: Bound[],
  outer: Scope,
): Scope | undefined {
  const { template = [], special: patterns = [] } = special;
  outer.file.spend(1 + patterns.length * template.length);
  const deduced: Deduced = [];
  new Deduction(template, deduced).arguments(patterns, bounds);
  const matched = outer.file.substitute(() => {
    const own = bindTemplate(template, deduced, outer);
    if (typeof own === 'string') return undefined;
    const parameters = primary.template ?? [];
    const full = bindTemplate(
      parameters,
      grouped(parameters, boundsOf(patterns, own.scope)),
      outer,
    );
    return typeof full !== 'string' && spelt(full.bounds) === spelt(bounds) ? own.scope : undefined;
  });
  return matched instanceof Error ? undefined : matched;
}

/** Of the primary's declarations the definition is taken, with the defaults of any. */
function primaryOf({ declarations }: Template, name: string): Declaration {
  const all = declarations.filter(({ special }) => !special);
  const primary = all.find((each) => each.kind !== 'struct' || each.members) ?? all.at(0);
  if (!primary) throw new Misuse(`${quote(name)} is specialised, but is no template.`);
  if (all.length === 1) return primary;
  const template = primary.template?.map((parameter, i) => ({
    ...parameter,
    fallback: all.map((each) => each.template?.[i]?.fallback).find(Boolean),
  }));
  return { ...primary, template };
}

/** What `name<args>` stands for, where that is a struct, an alias or a variable. */
export function specialised(template: Template, { name, args }: Name, scope: Scope): ScopeSymbol {
  const outer = template.scope;
  const primary = primaryOf(template, name);
  const parameters = primary.template ?? [];
  if (
    !args &&
    primary.kind === 'struct' &&
    parameters.some((each) => !each.fallback && !each.isPack)
  )
    throw unsupported(`${quote(name)} without its arguments in angle brackets`);
  const binding = bindTemplate(parameters, grouped(parameters, boundsOf(args, scope)), outer);
  if (typeof binding === 'string')
    throw new Misuse(`${quote(name)} needs its ${quote(binding)}, in angle brackets.`);
  return instanceFor(template, primary, binding);
}

/** By a deduction guide, or by the first constructor that gives every parameter of a struct's template its argument. */
export function deducedInstance(
  template: Template,
  name: string,
  given: Initialiser,
): Type | undefined {
  const primary = primaryOf(template, name);
  if (primary.kind !== 'struct') return undefined;
  const args = given.kind === 'list' ? given.items : [given];
  const guides = (template.scope.file.scope ?? template.scope).overloads(
    guidesOf(primary.key ?? name),
  );
  const callee = { name, ...spanOf(given) };
  if (fits(guides, callee, args)) return declaredResult(best(guides, callee, args))?.type;
  const values = args.filter((arg) => arg.kind !== 'list');
  const only = values.length === 1 ? definitionOf(values[0].type) : undefined;
  if (only?.scope.own(only.declaration.name)?.template === template) return only.type;
  const constructors = (primary.members ?? []).flatMap((each) =>
    each.kind === 'function' && each.name === CONSTRUCTOR ? each : [],
  );
  const isBraced = given.kind === 'list' && given.isBraced;
  const listed = constructors.find(
    ({ params }) => isBraced && params.length > 0 && namesList(params[0].type),
  );
  const passed = listed ? [given] : args;
  for (const { params } of listed ? [listed] : constructors) {
    template.scope.file.spend();
    if (params.length < passed.length || params.slice(passed.length).some(({ value }) => !value))
      continue;
    const deduced: Deduced = [];
    passed.forEach((arg, i) => deduce(params[i].type, arg, primary.template ?? [], deduced));
    const binding = bindTemplate(primary.template ?? [], deduced, template.scope);
    if (typeof binding !== 'string') return instanceFor(template, primary, binding).type;
  }
  return undefined;
}

function instanceFor(template: Template, primary: Declaration, binding: Binding): ScopeSymbol {
  const { declarations, scope: outer, instances } = template;
  const key = spelt(binding.bounds);
  const known = instances.get(key);
  if (known) return known;

  const symbol = outer.file.deeper(() => {
    let chosen = { declaration: primary, scope: binding.scope, rank: -Infinity };
    const { unit, scope: readers = outer } = outer.file;
    const added = primary.line === 0 && primary.key ? (unit.globals.get(primary.key) ?? []) : [];
    for (const declaration of declarations.concat(added)) {
      const home = added.includes(declaration) ? readers : outer;
      const own = declaration.special && matchSpecial(declaration, primary, binding.bounds, home);
      if (!own) continue;
      const parameters = declaration.template ?? [];
      const rank =
        parameters.length === 0 ? Infinity : specificity(declaration.special ?? [], parameters);
      if (rank >= chosen.rank) chosen = { declaration, scope: own, rank };
    }
    const { bounds: args, defaulted } = binding;
    const unspelt = primary.line === 0 ? defaulted : 0;
    return instanceSymbol(chosen.declaration, chosen.scope, { template, args, unspelt });
  });
  instances.set(key, symbol);
  return symbol;
}
