// Types as they are written, and the instances of structs.
import { quote } from '../../runtime/faults.ts';
import { Misuse } from '../../simulator/fault.ts';
import type {
  Declaration,
  Name,
  StructDeclaration,
  TemplateArgument,
  TemplateParameter,
  WrittenType,
} from '../syntax/tree.ts';
import { convert } from './convert.ts';
import { initial } from './initialise.ts';
import { constantOf, symbolOf } from './expressions.ts';
import { at, Scope, unsupported } from './scope.ts';
import type { Expr } from './tree.ts';
import {
  arrayOf,
  isInteger,
  pointerTo,
  qualified,
  roundUp,
  type StructType,
  type Type,
} from './types.ts';

/** A template's argument: a type, or a constant. */
export type Bound = Type | Expr;

/** Far more than a thread or a block can have. */
const MOST_BYTES = 2 ** 26;
const LONGEST_NAME = 150;

export const isType = (bound: Bound): bound is Type => 'align' in bound;
export const spelt = (bounds: readonly Bound[]): string =>
  bounds
    .map((each) => (isType(each) ? each.name : each.kind === 'constant' && each.value))
    .join(', ');

export function boundOf(argument: TemplateArgument, scope: Scope): Bound {
  return 'type' in argument
    ? resolveType(argument.type, scope)
    : constantOf(argument.value, scope, 'A template’s argument');
}

/** Gives each parameter its argument, or else its default. Returns the name of one that has neither. */
export function bindTemplate(
  template: readonly TemplateParameter[],
  given: readonly (Bound | undefined)[],
  outer: Scope,
): { scope: Scope; bounds: Bound[] } | string {
  const [scope, bounds] = [new Scope(outer), [] as Bound[]];
  if (given.length > template.length)
    throw new Misuse(`This template takes ${template.length} arguments, not ${given.length}.`);
  for (const [i, { name, type, fallback }] of template.entries()) {
    const bound = given[i] ?? (fallback && boundOf(fallback, scope));
    if (!bound) return name;
    if (isType(bound) === Boolean(type))
      throw new Misuse(`The template’s ${quote(name)} must be a ${type ? 'constant' : 'type'}.`);
    const own = type && !isType(bound) ? convert(bound, resolveType(type, scope)) : bound;
    scope.declare(name, isType(own) ? { type: own } : { value: own });
    bounds.push(own);
  }
  return { scope, bounds };
}

const isField = (each: Declaration): each is Declaration & { kind: 'variable' } =>
  each.kind === 'variable' && !each.words.has('static');

export function structOf(declaration: StructDeclaration, outer: Scope, args: Bound[] = []): Type {
  const known = outer.file.structs.get(declaration) ?? new Map<string, Type>();
  outer.file.structs.set(declaration, known);
  const name = declaration.name + (args.length > 0 ? `<${spelt(args)}>` : '');
  if (name.length > LONGEST_NAME)
    throw new Misuse('This template is nested too deeply to translate.', 'budget');
  const found = known.get(name);
  if (found) return found;

  const others = new Map<string, typeof declaration.members>();
  for (const member of declaration.members.filter((each) => !isField(each))) {
    const key = member.kind === 'function' && !member.result ? 'constructor' : member.name;
    others.set(key, [...(others.get(key) ?? []), member]);
  }
  const scope = new Scope(outer, others);
  const type: StructType = { kind: 'struct', name, size: 0, align: 1, members: [], scope, args };
  scope.declare('own type', { type });
  scope.declare(declaration.name, {
    type,
    generic: args.length > 0 ? outer.find(declaration.name)?.generic : undefined,
  });
  let end = 0;
  for (const field of declaration.members.filter(isField))
    at(field, () => {
      const own = resolveType(field.type, scope);
      if (
        own.size === 0 ||
        own.kind === 'void' ||
        type.members.some((each) => each.name === field.name)
      )
        throw new Misuse(`The member ${quote(field.name)} needs a size, and a name of its own.`);
      const offset = roundUp(end, own.align);
      type.members.push({
        name: field.name,
        type: own,
        offset,
        initial: field.value && initial(field.value, own, scope),
      });
      [end, type.align] = [offset + own.size, Math.max(type.align, own.align)];
    });
  if (declaration.align)
    type.align = Math.max(
      type.align,
      Number(constantOf(declaration.align, outer, 'An alignment').value),
    );
  type.size = roundUp(Math.max(1, end), type.align);
  if (type.size > MOST_BYTES) throw new Misuse('This struct is too large to translate.', 'budget');
  // One within a function may differ with each instance of that.
  if (outer.file.unit.globals.has(declaration.name) || declaration.line === 0)
    known.set(name, type);
  return type;
}

function namedType(written: Name, scope: Scope): Type {
  const meaning = symbolOf(written, scope);
  if (meaning?.type && !written.args) return meaning.type;
  if (!meaning?.generic)
    throw meaning
      ? new Misuse(`${quote(written.name)} is not a type.`)
      : written.name === 'auto'
        ? unsupported('“auto” here')
        : scope.unknown(written.name, written);
  const { declarations, scope: outer } = meaning.generic;
  const primary = declarations.find(({ special }) => !special) ?? declarations[0];
  if (declarations.some(({ special, template }) => special && template?.length))
    throw unsupported('partial specialisations');
  const bound = bindTemplate(
    primary.template ?? [],
    (written.args ?? []).map((each) => boundOf(each, scope)),
    outer,
  );
  if (typeof bound === 'string')
    throw new Misuse(`${quote(written.name)} needs its ${quote(bound)}, in angle brackets.`);
  const own = declarations.find(
    ({ special }) =>
      special && spelt(special.map((each) => boundOf(each, outer))) === spelt(bound.bounds),
  );
  return structOf(own ?? primary, bound.scope, bound.bounds);
}

export function resolveType(written: WrittenType, scope: Scope): Type {
  if (written.kind === 'named') return qualified(namedType(written, scope), written);
  if (written.kind === 'reference') throw unsupported('a reference here');
  const target = resolveType(written.target, scope);
  if (target.name.length > LONGEST_NAME)
    throw new Misuse('This type is nested too deeply to translate.', 'budget');
  if (written.kind !== 'array') return qualified(pointerTo(target), written);
  const length = written.length && constantOf(written.length, scope, 'An array’s length');
  if (length && (!isInteger(length.type) || length.value < 1))
    throw new Misuse('An array’s length must be an integer from 1 up.');
  if (target.size === 0 || target.kind === 'void')
    throw new Misuse('An array’s elements need a size: only its first length may be left out.');
  const type = arrayOf(target, Number(length?.value ?? 0));
  if (type.size > MOST_BYTES) throw new Misuse('This array is too large to translate.', 'budget');
  return type;
}

/** A reference is given as a pointer. */
export function typeOf(written: WrittenType, scope: Scope): { type: Type; isReference: boolean } {
  const isReference = written.kind === 'reference';
  return {
    type: isReference ? pointerTo(resolveType(written.target, scope)) : resolveType(written, scope),
    isReference,
  };
}
