// Deduces a template's arguments from types, and ranks the patterns that match.
import { NO_SPAN } from '../../simulator/fault.ts';
import type { AliasDeclaration, Name, TemplateArgument } from '../syntax/tree.ts';
import type { TemplateParameter, WrittenType } from '../syntax/tree.ts';
import { constant } from './constants.ts';
import { isRvalue } from './convert.ts';
import type { Initialiser } from './initialise.ts';
import { namesList } from './lists.ts';
import { basesOf, definitionOf } from './structs.ts';
import { boundFor, isType, templateBound, type Bound, type Deduced } from './templates.ts';
import { arrayOf, plain, pointerTo, SIZE, type Type } from './types.ts';

/** `const T` against `const float` makes T a float. */
function without(type: Type, written: WrittenType): Type {
  if (!written.isConst && !written.isVolatile) return type;
  if (type.kind === 'array') return arrayOf(without(type.target, written), type.count);
  return {
    ...type,
    isConst: type.isConst && !written.isConst,
    isVolatile: type.isVolatile && !written.isVolatile,
  };
}

/** Matches patterns such as `T*` and `Vec<T, N>` against types. The first match of a parameter stands. */
export class Deduction {
  readonly #template: readonly TemplateParameter[];
  readonly #deduced: Deduced;

  constructor(template: readonly TemplateParameter[], deduced: Deduced) {
    this.#template = template;
    this.#deduced = deduced;
  }

  #bind({ name, owner, keys }: Name, bound: Bound | Bound[] | undefined): void {
    const index = owner || keys ? -1 : this.#template.findIndex((each) => each.name === name);
    if (index >= 0) this.#deduced[index] ??= bound;
  }

  arguments(patterns: readonly TemplateArgument[], bounds: readonly Bound[]): void {
    for (const [i, pattern] of patterns.entries()) {
      const written = 'type' in pattern ? pattern.type : pattern.value;
      const isName = written.kind === 'name' || written.kind === 'named';
      const bound = bounds.at(i);
      if (isName && pattern.packs) this.#bind(written, bounds.slice(i));
      else if ('type' in pattern && bound && isType(bound)) this.type(pattern.type, bound);
      else if (written.kind === 'name') this.#bind(written, bound);
    }
  }

  /** `Vec<T, N>` matches an instance of Vec, or what derives from one. `C<T>`, where C is a parameter, matches any. */
  #instance(written: Name, patterns: readonly TemplateArgument[], type: Type): void {
    const isParameter = this.#template.some(({ name }) => name === written.name);
    const definitions = basesOf(type).flatMap((each) => definitionOf(each) ?? []);
    const found = definitions.find(
      ({ declaration }) => isParameter || declaration.name === written.name,
    );
    const template = found?.scope.own(found.declaration.name)?.template;
    if (!template || written.owner) return;
    this.#bind(written, templateBound(template));
    this.arguments(patterns, found.type.args ?? []);
  }

  /** With `template <class U> using Ptr = U*`, `Ptr<T>` against `float*` finds U, and then T from that. */
  #throughAlias(
    { template = [], type: written }: AliasDeclaration,
    patterns: readonly TemplateArgument[],
    type: Type,
  ): void {
    const own: Deduced = [];
    new Deduction(template, own).type(written, type);
    for (const [i, bound] of own.entries())
      if (bound) this.arguments(patterns.slice(i, i + 1), [bound].flat());
  }

  type(written: WrittenType, type: Type): void {
    switch (written.kind) {
      case 'named': {
        if (!written.args) return this.#bind(written, without(type, written));
        if (written.alias?.template) return this.#throughAlias(written.alias, written.args, type);
        return this.#instance(written, written.args, type);
      }
      case 'reference':
        return this.type(written.target, { ...type, boundReference: undefined });
      case 'array':
        if (written.length?.kind === 'name' && type.kind === 'array')
          this.#bind(written.length, constant(BigInt(type.count), SIZE, NO_SPAN));
        if ('target' in type) this.type(written.target, type.target);
        return;
      case 'pointer':
        if (written.target.kind === 'function') return this.type(written.target, type);
        if (type.kind === 'pointer') this.type(written.target, type.target);
        if (type.kind === 'scalar' && type.signature)
          this.type(written.target, { ...type, signature: { ...type.signature, isBare: true } });
        return;
      case 'function': {
        const signature = type.kind === 'scalar' ? type.signature : undefined;
        if (!signature) return;
        this.type(written.target, boundFor(signature.result));
        const params = signature.params.map((each) =>
          each.reference ? boundFor(each) : plain(each.type),
        );
        this.arguments(written.params, params);
      }
    }
  }
}

/** Whether it is `T&&` or `auto&&`, which takes a variable by making T a reference. */
function isForwarding(written: WrittenType, template: readonly TemplateParameter[]): boolean {
  if (written.kind !== 'reference' || !written.isRvalue) return false;
  const { target } = written;
  return (
    target.kind === 'named' &&
    !target.isConst &&
    !target.args &&
    template.some(({ name }) => name === target.name)
  );
}

/** Fills in `deduced` from one argument. What is passed by value loses its qualifiers, and an array its length. */
export function deduce(
  written: WrittenType,
  arg: Initialiser,
  template: readonly TemplateParameter[],
  deduced: Deduced,
): void {
  const deduction = new Deduction(template, deduced);
  const target = written.kind === 'reference' ? written.target : written;
  if (arg.kind === 'list') {
    const item = namesList(target) && target.kind === 'named' ? target.args?.at(0) : undefined;
    if (item && 'type' in item && arg.items.length > 0)
      deduce(item.type, arg.items[0], template, deduced);
    return;
  }
  const { type } = arg;
  if (isForwarding(written, template) && !isRvalue(arg))
    deduction.type(target, { ...type, boundReference: 'lvalue' });
  else if (written.kind === 'reference') deduction.type(target, type);
  else deduction.type(written, type.kind === 'array' ? pointerTo(type.target) : plain(type));
}

/** How much some patterns say. Of those that match, the one that says most is the most specialised. */
export function specificity(
  patterns: readonly TemplateArgument[],
  template: readonly TemplateParameter[],
): number {
  const free = new Set(template.map(({ name }) => name));
  const ofName = ({ name, args }: Name): number => (free.delete(name) ? 0 : 1 + ofAll(args ?? []));
  const ofType = (type: WrittenType): number => {
    if (type.kind === 'reference') return ofType(type.target);
    const own = Number(Boolean(type.isConst)) / 4 + Number(Boolean(type.isVolatile)) / 4;
    return (
      own + (type.kind === 'named' ? ofName(type) : 'target' in type ? 1 + ofType(type.target) : 1)
    );
  };
  const ofOne = (pattern: TemplateArgument): number => {
    if (pattern.packs) return -1 / 8;
    if ('type' in pattern) return ofType(pattern.type);
    return pattern.value.kind === 'name' ? ofName(pattern.value) : 1;
  };
  const ofAll = (all: readonly TemplateArgument[]): number =>
    all.reduce((sum, each) => sum + ofOne(each), 0);
  return ofAll(patterns);
}
