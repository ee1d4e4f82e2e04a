// WGSL's types, and their layout in memory in bytes.
import { Misuse } from '../simulator/fault.ts';
import { LIMITS } from '../simulator/limits.ts';
import { isAbstract, isInteger, type Scalar } from './scalars.ts';

export type Space = 'storage' | 'uniform' | 'workgroup' | 'private' | 'function';

/** How a reference or a pointer may use its memory. */
export interface Access {
  space: Space;
  writable: boolean;
}

export interface Member {
  name: string;
  type: Type;
  offset: number;
  /** How many scalars come before it. */
  firstPart: number;
  /** Where an entry point takes its built-in values in a struct. */
  builtin?: string;
}

interface Layout {
  /** Two types are the same if their names are. */
  name: string;
  size: number;
  align: number;
  /** How many scalars a value has. */
  parts: number;
  /** What it holds that cannot be loaded, stored or passed whole. */
  holds?: 'an atomic' | 'an array of unknown length';
}

/** A matrix is a sequence of column vectors. An array of unknown length has a `count` of 0. */
export interface Sequence extends Layout {
  kind: 'vector' | 'matrix' | 'array';
  element: Type;
  count: number;
  stride: number;
  /** Its count follows from an `override`. */
  overridden?: boolean;
}

export type Type =
  | Sequence
  | (Layout & { kind: 'scalar' | 'atomic'; scalar: Scalar })
  | (Layout & { kind: 'struct'; members: Member[] })
  | (Layout & { kind: 'pointer'; target: Type; access: Access });

/** One of the scalars that make up a value. */
export interface Leaf {
  scalar: Scalar;
  offset: number;
}

/** Messages give a type's name whole. This allows some fifteen arrays, one within another. */
const LONGEST_TYPE_NAME = 240;

const roundUp = (size: number, align: number): number => align * Math.ceil(size / align);

export function scalarType(scalar: Scalar): Type {
  const size = scalar === 'f16' ? 2 : 4;
  return { kind: 'scalar', name: scalar, size, align: size, parts: 1, scalar };
}

export const [BOOL, I32, U32] = (['bool', 'i32', 'u32'] as const).map(scalarType);

export function atomicType(scalar: Scalar): Type {
  return { ...U32, kind: 'atomic', name: `atomic<${scalar}>`, scalar, holds: 'an atomic' };
}

/** With a count of 1, the scalar itself. */
export function vectorType(scalar: Scalar, count: number): Type {
  const element = scalarType(scalar);
  if (count === 1) return element;
  const stride = element.size;
  const layout = { size: count * stride, align: (count === 2 ? 2 : 4) * stride, parts: count };
  return { kind: 'vector', name: `vec${count}<${scalar}>`, ...layout, element, count, stride };
}

export function arrayType(element: Type, count: number): Sequence {
  const name = `array<${element.name}${count ? `, ${count}` : ''}>`;
  if (name.length > LONGEST_TYPE_NAME)
    throw new Misuse('This array is nested too deeply for the simulator.', 'budget');
  const stride = roundUp(element.size, element.align);
  // A buffer must have room for one element at least.
  const size = stride * Math.max(1, count);
  if (size >= 2 ** 32) throw new Misuse('This array is too large for any GPU.', 'budget');
  const holds = count ? element.holds : 'an array of unknown length';
  const layout = { size, align: element.align, parts: count * element.parts, holds };
  return { kind: 'array', name, ...layout, element, count, stride };
}

export function matrixType(scalar: Scalar, columns: number, rows: number): Type {
  const name = `mat${columns}x${rows}<${scalar}>`;
  return { ...arrayType(vectorType(scalar, rows), columns), kind: 'matrix', name };
}

/** A field's own `size` and `align` are those of its attributes. */
export function structType(
  name: string,
  fields: readonly (Omit<Member, 'offset' | 'firstPart'> & { size?: number; align?: number })[],
): Type {
  let end = 0;
  let align = 1;
  let parts = 0;
  let holds: Layout['holds'];
  const members = fields.map(({ type, ...field }) => {
    const offset = roundUp(end, field.align ?? type.align);
    end = offset + (field.size ?? type.size);
    align = Math.max(align, field.align ?? type.align);
    const firstPart = parts;
    parts += type.parts;
    holds = type.holds ?? holds;
    return { name: field.name, builtin: field.builtin, type, offset, firstPart };
  });
  if (end >= 2 ** 32) throw new Misuse('This struct is too large for any GPU.', 'budget');
  return { kind: 'struct', name, size: roundUp(end, align), align, parts, holds, members };
}

export function pointerType(target: Type, access: Access): Type {
  const mode = access.space !== 'storage' ? '' : access.writable ? ', read_write' : ', read';
  const name = `ptr<${access.space}, ${target.name}${mode}>`;
  return { kind: 'pointer', name, size: 4, align: 4, parts: 1, target, access };
}

export function requireFixed(type: Type): void {
  if (type.kind === 'array' && type.overridden)
    throw new Misuse(
      'Only a workgroup variable may have an override as its length. Use a “const”.',
    );
}

/** Refuses what would take too much memory as a variable or a value. */
export function requireSmall({ size }: Type): void {
  if (size < LIMITS.variableBytes) return;
  const limit = `${LIMITS.variableBytes / 1024} KiB`;
  throw new Misuse(`This is too large: a variable or a value must be under ${limit}.`, 'budget');
}

export function leavesOf(type: Type, offset = 0, leaves: Leaf[] = []): Leaf[] {
  if ('scalar' in type) leaves.push({ scalar: type.scalar, offset });
  if ('members' in type)
    for (const member of type.members) leavesOf(member.type, offset + member.offset, leaves);
  if ('element' in type)
    for (let i = 0; i < type.count; i++) leavesOf(type.element, offset + i * type.stride, leaves);
  return leaves;
}

/** The part of a variable that repeats. */
export function elementOf(type: Type): Type {
  if (type.kind === 'array') return elementOf(type.element);
  const last = type.kind === 'struct' && type.members[type.members.length - 1].type;
  return last && type.holds === 'an array of unknown length' ? elementOf(last) : type;
}

export function firstScalarOf(type: Type): Scalar {
  if ('scalar' in type) return type.scalar;
  if ('members' in type) return firstScalarOf(type.members[0].type);
  return 'element' in type ? firstScalarOf(type.element) : 'u32';
}

/** The array of unknown length that a type is, or ends with. */
export function tailOf(type: Type, start = 0): { start: number; stride: number } | undefined {
  if (type.kind === 'array' && type.count === 0) return { start, stride: type.stride };
  const last = type.kind === 'struct' ? type.members.at(-1) : undefined;
  return last && tailOf(last.type, last.offset);
}

export const isScalarOrVector = ({ kind }: Type): boolean => kind === 'scalar' || kind === 'vector';

export const isIntegerType = (type: Type): boolean =>
  type.kind === 'scalar' && isInteger(type.scalar);

/** The one kind of scalar in a type. A struct and a pointer have none. */
export function scalarOf(type: Type): Scalar | undefined {
  if (type.kind === 'scalar') return type.scalar;
  return 'element' in type ? scalarOf(type.element) : undefined;
}

/** The same shape, of another scalar. */
export function withScalar(type: Type, scalar: Scalar): Type {
  if (type.kind === 'array') return arrayType(withScalar(type.element, scalar), type.count);
  if (type.kind === 'matrix') return matrixType(scalar, type.count, type.element.parts);
  return vectorType(scalar, type.parts);
}

/** What a literal such as 1 or 1.5 becomes where nothing else decides. */
export function concrete(type: Type): Type {
  const scalar = scalarOf(type);
  if (!scalar || !isAbstract(scalar)) return type;
  return withScalar(type, scalar === 'abstract-int' ? 'i32' : 'f32');
}
