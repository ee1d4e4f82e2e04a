// The types of structs, unions and enums. A struct is named first and laid out later, since it may point to itself.
import { quote } from '../../runtime/faults.ts';
import { Misuse, NO_SPAN } from '../../simulator/fault.ts';
import { MOST } from '../budgets.ts';
import { CONSTRUCTOR, DESTRUCTOR } from '../syntax/tree.ts';
import type {
  Declaration,
  EnumDeclaration,
  Expression,
  StructDeclaration,
  VariableDeclaration,
} from '../syntax/tree.ts';
import { BitFields } from './bit-fields.ts';
import { constant, valueIn } from './constants.ts';
import { hasOwnCopying } from './copies.ts';
import { checkAssertion } from './declarations.ts';
import { constantOf } from './expressions.ts';
import { declaredOf, resolveType } from './resolve-type.ts';
import { at, Scope, unsupported, type File, type Overload, type Template } from './scope.ts';
import { boundsOf, spelt, type Bound } from './templates.ts';
import type { Fn } from './tree.ts';
import {
  elementOf,
  INT,
  isInteger,
  LONG,
  plain,
  pointerTo,
  roundUp,
  SIZE,
  UNSIGNED,
} from './types.ts';
import type { Declared, Member, ScalarType, StructType, Type } from './types.ts';

export interface Instantiation {
  template: Template;
  args: Bound[];
  /** The last few are left out of its name. With its allocator, a vector's would double at each level. */
  unspelt?: number;
}

export const isField = (each: Declaration): each is VariableDeclaration =>
  each.kind === 'variable' && !each.words.has('static');

export const definitionOf = (type: Type): Definition | undefined =>
  type.kind === 'struct' ? type.scope?.definition : undefined;

/** Those that do more than the compiler's own would. */
export function constructorsOf(type: Type): Overload[] {
  const all = definitionOf(type)?.scope.own(CONSTRUCTOR)?.overloads ?? [];
  return all.filter(({ declaration }) => !declaration.words.has('default'));
}

/** Whether `T x;` leaves it as it is. */
export function isTrivial(type: Type): boolean {
  const element = elementOf(type);
  return element.kind !== 'struct' || (definitionOf(element)?.isTrivial ?? !element.isDim3);
}

export const isDestructible = (type: Type): boolean =>
  Boolean(definitionOf(elementOf(type))?.isDestructible);

/** Whether its objects are made in place, and are passed and returned by their addresses. */
export const isAddressOnly = (type: Type): boolean =>
  Boolean(definitionOf(elementOf(type))?.isAddressOnly);

export function alignmentOf(written: Expression | undefined, scope: Scope): number {
  const align = written ? Number(constantOf(written, scope, 'An alignment').value) : 1;
  if (Number.isInteger(Math.log2(align)) && align >= 1 && align <= 2 ** 16) return align;
  throw new Misuse('An alignment must be a power of two.');
}

function byName(members: readonly Declaration[]): Map<string, Declaration[]> {
  const groups = new Map<string, Declaration[]>();
  for (const member of members) {
    const group = groups.get(member.name);
    if (group) group.push(member);
    else groups.set(member.name, [member]);
  }
  return groups;
}

/** Those that are defined for just one instance, as in `template <> int S<float>::f() { … }`. */
function specialMembers(instantiation: Instantiation | undefined): Declaration[] {
  if (!instantiation) return [];
  const { template, args } = instantiation;
  const members = template.declarations.flatMap(
    (each) => (each.kind === 'struct' && each.members) || [],
  );
  return members.filter(({ ownerArgs }) => {
    const given = ownerArgs && boundsOf(ownerArgs, template.scope);
    return given && spelt(given) === spelt(args.slice(0, given.length));
  });
}

/** One instance of a struct. */
export class Definition {
  readonly declaration: StructDeclaration;
  readonly type: StructType;
  readonly scope: Scope;
  /** The members that have a value in the struct, as in `int count = 0;`. */
  readonly defaults = new Map<Member, Expression>();
  /** The `const` forms of its type that were made before it had a size. */
  readonly copies: StructType[] = [];
  readonly bitFields = new BitFields();
  /** A lambda's. */
  isClosure = false;
  isTrivial = true;
  /** Whether it holds a pointer, at any depth. */
  hasPointers = false;
  /** Whether it, or a member, has a destructor that does something. */
  isDestructible = false;
  /** Whether it has virtual functions. */
  isPolymorphic = false;
  isAddressOnly = false;
  /** Its own and those of its arrays, by side and by the type's name. */
  readonly destructors = new Map<string, Fn>();
  /** Its members, with those of the structs in it. */
  #count = 0;
  /** Where its last member ends. */
  #end = 0;
  /** As `isTrivial`, but alike for the host and the device, which must agree on the layout. */
  #isPlainData = true;
  readonly #outer: Scope;
  #bases: StructType[] | undefined;
  #inherited: Scope[] | undefined;
  #state: 'named' | 'busy' | 'done' | Error = 'named';

  constructor(declaration: StructDeclaration, outer: Scope, instantiation?: Instantiation) {
    const { name, key, members = [], isUnion } = declaration;
    outer.file.spend(4 + members.length / 4);
    const args = instantiation?.args;
    const shown = args?.slice(0, args.length - (instantiation?.unspelt ?? 0));
    const own = outer.file.uniqueName((key ?? name) + (shown ? `<${spelt(shown)}>` : ''));
    this.declaration = declaration;
    this.#outer = outer;
    this.scope = new Scope(
      outer,
      byName([...members.filter((each) => !each.ownerArgs), ...specialMembers(instantiation)]),
    );
    this.scope.definition = this;
    this.scope.object = undefined;
    this.scope.isInStruct = true;
    this.type = {
      kind: 'struct',
      name: own,
      size: 0,
      align: 1,
      members: [],
      isUnion,
      scope: this.scope,
      args,
    };
    this.scope.declare(name, { type: this.type, template: instantiation?.template });
    if (declaration.members) outer.file.unfinished.push(this);
  }

  get bases(): StructType[] {
    if (this.#bases) return this.#bases;
    this.#bases = [];
    const bases = this.declaration.bases.map((written) => {
      const { type } = this.scope.file.deeper(() => declaredOf(written, this.#outer));
      if (type.kind !== 'struct')
        throw new Misuse(`A base must be a struct, and ${type.name} is none.`);
      return type;
    });
    this.#bases = bases;
    return bases;
  }

  /** The scopes whose members count as its own. */
  inherited(): Scope[] {
    if (this.#inherited) return this.#inherited;
    const unnamed = (this.declaration.members ?? []).flatMap((each) =>
      isField(each) && each.name === '' && each.type.kind === 'named'
        ? (this.scope.own(each.type.name)?.type ?? [])
        : [],
    );
    this.#inherited = [...this.bases, ...unnamed].flatMap(
      (type) => definitionOf(type)?.scope ?? [],
    );
    return this.#inherited;
  }

  /** Puts a member after those that it has. */
  add(
    name: string,
    { type: declared, reference }: Declared,
    options: Partial<Member> = {},
    align = 1,
  ): Member {
    const type = reference ? pointerTo(declared) : completed(declared);
    // C's `float data[];` leaves a struct's end open.
    const isOpenEnd = type.kind === 'array' && this.#end > 0 && this.scope.file.unit.isProgram;
    if ((type.size === 0 && !isOpenEnd) || type.kind === 'void')
      throw new Misuse(`The member ${quote(name)} needs a size.`);
    const element = elementOf(type);
    const inner = definitionOf(element);
    const own = this.type;
    const wanted = Math.max(align, Math.min(type.align, this.declaration.packing ?? Infinity));
    const offset = own.isUnion ? 0 : roundUp(this.#end, wanted);
    const member = { name, type, offset, isReference: Boolean(reference), ...options };
    own.members.push(member);
    own.align = Math.max(own.align, wanted);
    // A base that is empty or has a constructor lends its padding to what follows.
    const lends =
      inner &&
      name &&
      options.isInherited &&
      (inner.#end === 0 || !inner.#isPlainData || inner.bases.length > 0);
    this.#end = Math.max(this.#end, offset + (lends ? inner.#end : type.size));
    this.#count += 1 + (inner ? inner.#count : 0);
    this.isTrivial &&= isTrivial(type) || Boolean(own.isUnion);
    this.#isPlainData &&= inner ? inner.#isPlainData : isTrivial(type);
    this.isDestructible ||= isDestructible(type) && !own.isUnion;
    this.isAddressOnly ||= isAddressOnly(type);
    this.hasPointers ||= element.kind === 'pointer' || Boolean(inner?.hasPointers);
    if (this.#count > MOST.members || this.#end > MOST.typeBytes)
      throw new Misuse('This struct is too large.', 'budget');
    return member;
  }

  #addField(field: VariableDeclaration): void {
    const { name, words, value } = field;
    // That refuses a name which is declared twice.
    if (name) this.scope.own(name);
    if (field.width) return this.#addBitField(field, field.width);
    const options = { isMutable: words.has('mutable'), isInherited: name === '' };
    const member = this.add(
      name,
      declaredOf(field.type, this.scope),
      options,
      alignmentOf(field.align, this.scope),
    );
    if (value) this.defaults.set(member, value);
    this.bitFields.close(member.type.align);
  }

  #addBitField({ name, type, value }: VariableDeclaration, width: Expression): void {
    if (value || this.type.isUnion || this.declaration.packing)
      throw unsupported(
        'a bit-field with a first value, or directly in a union or a packed struct',
      );
    const bits = Number(constantOf(width, this.scope, 'A bit-field’s width').value);
    const addWord = (word: Type): Member => this.add('some bits', { type: word });
    this.bitFields.add(name, resolveType(type, this.scope), bits, this.#end, addWord);
  }

  /** A class's number lies at its start. So does the base that has one already, whichever is made first. */
  #addBases(hasVirtuals: boolean): void {
    const { bases } = this;
    const polymorphic = bases.filter((base) => definitionOf(completed(base))?.isPolymorphic);
    if (polymorphic.length > 1) throw unsupported('several bases that have virtual functions');
    this.isPolymorphic = hasVirtuals || polymorphic.length > 0;
    if (hasVirtuals && polymorphic.length === 0) {
      this.#end = SIZE.size;
      this.type.align = SIZE.align;
    }
    for (const type of new Set([...polymorphic, ...bases]))
      this.add(type.name, { type }, { isInherited: true });
    const placeOf = ({ name }: Member): number => bases.findIndex((base) => base.name === name);
    this.type.members.sort((a, b) => placeOf(a) - placeOf(b));
  }

  #layOut(): void {
    const { members = [], fault, align } = this.declaration;
    if (fault) throw fault;
    const methods = members.filter((each) => each.kind === 'function');
    this.#addBases(methods.some(({ words }) => words.has('virtual')));
    for (const field of members.filter(isField)) at(field, () => this.#addField(field));
    const destructors = methods.filter(({ name }) => name === DESTRUCTOR);
    const isConstructed =
      this.isPolymorphic || this.defaults.size > 0 || constructorsOf(this.type).length > 0;
    this.isDestructible ||= destructors.some(
      (each) => each.words.has('virtual') || at(each, () => each.body?.().statements.length),
    );
    this.isAddressOnly ||= this.isDestructible || this.isPolymorphic || hasOwnCopying(this.type);
    this.isTrivial &&= !isConstructed && !this.isDestructible;
    this.#isPlainData &&= !isConstructed && destructors.every(({ words }) => words.has('default'));
    this.type.align = Math.max(this.type.align, alignmentOf(align, this.#outer));
    this.type.size = roundUp(Math.max(1, this.#end), this.type.align);
    for (const copy of this.copies)
      Object.assign(copy, { size: this.type.size, align: this.type.align });
    this.#state = 'done';
    for (const member of members)
      if (member.kind === 'assertion') checkAssertion(member, this.scope);
  }

  /** Lays it out, unless that is done or under way. */
  finish(): void {
    if (this.#state instanceof Error) throw this.#state;
    if (this.#state !== 'named' || !this.declaration.members) return;
    const { file } = this.scope;
    this.#state = 'busy';
    file.layingOut++;
    try {
      at(this.declaration, () => file.deeper(() => this.#layOut()));
    } catch (error) {
      if (error instanceof Error) this.#state = error;
      throw error;
    } finally {
      file.layingOut--;
    }
  }
}

/** The type with its size, where it can have one yet. */
export function completed<T extends Type>(type: T): T {
  const definition = definitionOf(type);
  definition?.finish();
  if (!definition || type.size > 0) return type;
  return { ...type, size: definition.type.size, align: definition.type.align };
}

/** Lays out the structs that were only pointed to, once no other is being laid out. */
export function finishStructs(file: File): void {
  while (file.layingOut === 0 && file.unfinished.length > 0) file.unfinished.pop()?.finish();
}

/** The struct itself, and all that it derives from. */
export function basesOf(type: Type): Type[] {
  return [type, ...(definitionOf(completed(type))?.bases.flatMap(basesOf) ?? [])];
}

/** The members that lead from a struct to one of its bases, or to an unnamed union in it. */
export function pathTo(from: Type, to: Type): Member[] | undefined {
  if (from.kind !== 'struct' || to.kind !== 'struct') return undefined;
  if (from.name === to.name) return [];
  for (const member of completed(from).members) {
    from.scope?.file.spend(1 / 32);
    const rest = member.isInherited && pathTo(member.type, to);
    if (rest) return [member, ...rest];
  }
  return undefined;
}

export function enumOf(declaration: EnumDeclaration, outer: Scope): ScalarType {
  const { name, key, isScoped, enumerators } = declaration;
  const fixed = declaration.underlying
    ? resolveType(declaration.underlying, outer)
    : isScoped
      ? INT
      : undefined;
  if (fixed && (fixed.kind !== 'scalar' || !isInteger(fixed)))
    throw new Misuse('An enum’s type must be an integer.');
  const typeFor = (values: bigint[]): ScalarType => {
    const candidates = fixed ? [plain(fixed)] : [INT, UNSIGNED, LONG, SIZE];
    const type = candidates.find((each) => values.every((value) => valueIn(value, each) === value));
    if (type) return type;
    throw new Misuse('This constant does not fit its enum’s type.');
  };
  // Until the enum ends, its constants are plain integers.
  const within = new Scope(outer);
  let next = 0n;
  const values = enumerators.map((each) =>
    at(each, () => {
      const value = each.value ? constantOf(each.value, within, 'An enum’s value').value : next;
      if (typeof value !== 'bigint') throw new Misuse('An enum’s value must be an integer.');
      within.declare(each.name, { value: constant(value, typeFor([value]), each) });
      next = value + 1n;
      return value;
    }),
  );
  outer.file.spend(values.length);
  const underlying = typeFor(values);
  const scope = new Scope(outer);
  const type = {
    ...underlying,
    name: outer.file.uniqueName(key ?? name),
    enumeration: { underlying, isScoped, scope },
  };
  enumerators.forEach((each, i) =>
    scope.declare(each.name, { value: constant(values[i], type, NO_SPAN) }),
  );
  return type;
}
