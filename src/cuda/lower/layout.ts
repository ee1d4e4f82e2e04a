// How a value of a C type is made of the IR's scalars.
import type { Field, Variable } from '../../simulator/ir/ir.ts';
import type { Scalar } from '../../simulator/ir/scalars.ts';
import { isAddressOnly } from '../check/structs.ts';
import type { Fn } from '../check/tree.ts';
import { C_TYPES, elementOf, type Member, type Type } from '../check/types.ts';

/** A value with more scalars than this stays in memory, and is handed on by its address. */
const MOST_SCALARS = 64;

/** A member of a struct, or an element of an array. `path` leads to it from the whole, as ".x" or "[2]". */
export interface Part {
  type: Type;
  offset: number;
  path: string;
}

/** Of a number or a pointer. */
export const scalarOf = (type: Type): Scalar => (type.kind === 'scalar' ? type.scalar : 'u64');

export const isAggregate = ({ kind }: Type): boolean => kind === 'struct' || kind === 'array';

export const isUnion = (type: Type): boolean => type.kind === 'struct' && Boolean(type.isUnion);

const grains = new WeakMap<readonly Member[], number>();

/** The bytes of the smallest scalar in a type. */
function grainOf(type: Type): number {
  if (type.kind === 'array') return grainOf(type.target);
  if (type.kind !== 'struct') return type.size;
  const { members, align } = type;
  const grain =
    grains.get(members) ?? Math.min(8, align, ...members.map((each) => grainOf(each.type)));
  grains.set(members, grain);
  return grain;
}

/** A union is moved as unsigned integers of its smallest scalar's size, so that each is set or unset as a whole. */
function wordOf(union: Type): Type {
  return C_TYPES[`u${8 * grainOf(union)}` as Scalar];
}

/** What an array or a union is a row of. */
export function repeatedIn(type: Type): Type | undefined {
  if (type.kind === 'array') return type.target;
  return isUnion(type) ? wordOf(type) : undefined;
}

export function* partsOf(type: Type): Generator<Part> {
  const repeated = repeatedIn(type);
  if (repeated) {
    for (let i = 0; i * repeated.size < type.size; i++)
      yield { type: repeated, offset: i * repeated.size, path: `[${i}]` };
  } else if (type.kind === 'struct') {
    for (const { type: own, offset, name } of type.members)
      yield { type: own, offset, path: `.${name}` };
  }
}

/** Those that a launch gives values to: of a union, its first member. */
export function givenParts(type: Type): Part[] {
  if (type.kind !== 'struct' || !isUnion(type)) return [...partsOf(type)];
  return type.members.slice(0, 1).map((member) => ({ ...member, path: `.${member.name}` }));
}

/** Counts a type's scalars, with each array or union as so many of what it repeats. */
function counter(lengthOf: (whole: Type, repeated: Type) => number): (type: Type) => number {
  const known = new WeakMap<readonly Member[], number>();
  return function count(type): number {
    const repeated = repeatedIn(type);
    if (repeated) return lengthOf(type, repeated) * count(repeated);
    if (type.kind !== 'struct') return type.kind === 'void' ? 0 : 1;
    const { members } = type;
    const total = known.get(members) ?? members.reduce((sum, each) => sum + count(each.type), 0);
    known.set(members, total);
    return total;
  };
}

export const scalarCount = counter((whole, repeated) => whole.size / repeated.size);

/** Of the scalars that a copy spells out, where it goes through each array in a loop. */
export const unrolledCount = counter(() => 1);

/** Whether a value is the address of memory that holds it. */
export const isBulky = (type: Type): boolean =>
  scalarCount(type) > MOST_SCALARS || isAddressOnly(type);

/** Whether the caller provides memory for its result, as a first argument. */
export const returnsInMemory = ({ result, resultVariable }: Fn): boolean =>
  isBulky(result) || Boolean(resultVariable);

/** In order, up to a number of them. */
export function scalarsOf(type: Type, most = Infinity): (Field & { path: string })[] {
  const scalars: (Field & { path: string })[] = [];
  function visit({ type, offset, path }: Part): void {
    if (scalarCount(type) === 0) return;
    if (!isAggregate(type)) scalars.push({ type: scalarOf(type), offset, path });
    for (const part of partsOf(type)) {
      if (scalars.length >= most) return;
      visit({ type: part.type, offset: offset + part.offset, path: path + part.path });
    }
  }
  visit({ type, offset: 0, path: '' });
  return scalars;
}

/** The types of the operands that stand for a value. */
export function operandTypes(type: Type): Scalar[] {
  return isBulky(type) ? ['u64'] : scalarsOf(type).map((each) => each.type);
}

/** Registers take no index, and have one type each, so arrays and unions are in memory. */
export function fitsRegisters(type: Type): boolean {
  if (repeatedIn(type) || isBulky(type)) return false;
  return type.kind !== 'struct' || type.members.every((member) => fitsRegisters(member.type));
}

/** What messages and pictures say of a variable of this type. */
export function described(type: Type): Pick<Variable, 'element' | 'shape'> {
  const shape: number[] = [];
  for (let inner = type; inner.kind === 'array'; inner = inner.target) shape.push(inner.count);
  const element = elementOf(type);
  const scalars = scalarsOf(element, MOST_SCALARS);
  const fields: Field[] =
    scalars.length > 0
      ? scalars.map(({ type, offset }) => ({ type, offset }))
      : [{ type: 'u8', offset: 0 }];
  return { element: { bytes: element.size, fields }, shape };
}
