// Types as they are written.
import { Misuse, unsupported } from '../../simulator/fault.ts';
import { isFloat, isInteger, type Scalar } from '../scalars.ts';
import type { Expression, Name } from '../syntax/tree.ts';
import {
  arrayType,
  atomicType,
  matrixType,
  pointerType,
  requireFixed,
  scalarType,
  vectorType,
  type Access,
  type Space,
  type Type,
} from '../types.ts';
import { integerOf, valueOf } from './expressions.ts';
import type { Scope } from './scope.ts';
import { constantOf } from './values.ts';

const SUFFIXES: Record<string, Scalar> = { i: 'i32', u: 'u32', f: 'f32', h: 'f16' };
export const SHAPE = /^(?:vec([234])|mat([234])x([234]))([iufh]?)$/;

/** A vector or a matrix, from what SHAPE matched. */
export function shaped([name, count, columns, rows]: string[], scalar: Scalar): Type {
  if (count) return vectorType(scalar, Number(count));
  if (!isFloat(scalar)) throw new Misuse(`${name} holds floats, and not ${scalar}.`);
  return matrixType(scalar, Number(columns), Number(rows));
}

export function accessOf([space, mode, extra]: readonly (string | undefined)[]): Access {
  if (space === 'immediate') throw unsupported('the address space “immediate”');
  if (!/^(storage|uniform|workgroup|private|function)$/.test(space ?? ''))
    throw new Misuse('This needs an address space, such as storage, uniform or workgroup.');
  if (extra || (mode && (space !== 'storage' || !/^read(_write)?$/.test(mode))))
    throw new Misuse('Only storage has an access mode, and it is read or read_write.');
  const writable = space === 'storage' ? mode === 'read_write' : space !== 'uniform';
  return { space: space as Space, writable };
}

/** Refuses what cannot lie inside an array or a struct. */
export function requirePart(type: Type, mayEnd = false): Type {
  const isOpen = type.holds === 'an array of unknown length' && !(mayEnd && type.kind === 'array');
  if (type.kind === 'pointer' || isOpen)
    throw new Misuse(`${type.name} cannot be a part of another type here.`);
  requireFixed(type);
  return type;
}

function builtinType({ name, template }: Name, scope: Scope): Type | undefined {
  const taking = (least: number, most = least): Expression[] => {
    if (template.length >= least && template.length <= most) return template;
    const example = { ptr: 'function, f32', array: 'f32, 8', atomic: 'u32' }[name] ?? 'f32';
    throw new Misuse(`Write this type like ${name}${most > 0 ? `<${example}>` : ''}.`);
  };
  const scalarIn = (isAllowed: (scalar: Scalar) => boolean): Scalar => {
    const type = resolveType(taking(1)[0], scope);
    if (type.kind === 'scalar' && isAllowed(type.scalar)) return type.scalar;
    throw new Misuse(`${name} cannot hold ${type.name}.`);
  };
  const shape = SHAPE.exec(name);
  if (name === 'f16' || shape?.[4] === 'h') scope.module.require('f16');
  if (shape)
    return shaped(shape, shape[4] && taking(0) ? SUFFIXES[shape[4]] : scalarIn(() => true));
  if (/^(bool|[iuf]32|f16)$/.test(name) && taking(0)) return scalarType(name as Scalar);
  if (name === 'atomic') return atomicType(scalarIn(isInteger));
  if (name === 'array') {
    const [element, length] = taking(1, 2);
    const count = length ? integerOf(length, scope, 'An array’s length', 1, true) : 0;
    const overridden = count > 0 && !constantOf(valueOf(length, scope));
    const type = arrayType(requirePart(resolveType(element, scope)), count);
    if (!overridden) return type;
    // It is not the type of an array whose constant length happens to be the same.
    const size = length.kind === 'name' ? length.name : `override ${count}`;
    return { ...type, name: `array<${type.element.name}, ${size}>`, overridden };
  }
  if (name === 'ptr') {
    const [space, target, ...mode] = taking(2, 3);
    const words = [space, ...mode].map((word) => (word.kind === 'name' ? word.name : '?'));
    const type = resolveType(target, scope);
    const access = accessOf(words);
    requireStorable(type, access);
    return pointerType(type, access);
  }
  if (/^(texture_|sampler(_comparison)?$)/.test(name)) throw unsupported('textures or samplers');
  if (name === 'buffer') throw unsupported('buffer views');
  return undefined;
}

export function requirePlace(type: Type): Type {
  if (type.kind === 'pointer') throw new Misuse('A pointer cannot be stored. Name it with “let”.');
  return type;
}

function hasBool(type: Type, seen = new Set<Type>()): boolean {
  if (seen.has(type)) return false;
  seen.add(type);
  if ('members' in type) return type.members.some((member) => hasBool(member.type, seen));
  return 'element' in type ? hasBool(type.element, seen) : type.name === 'bool';
}

/** Refuses what cannot lie in some kind of memory. */
export function requireStorable(type: Type, { space, writable }: Access): void {
  requirePlace(type);
  if ((space === 'storage' || space === 'uniform') && hasBool(type))
    throw new Misuse('A buffer cannot hold a bool. Use u32.');
  const isShared = space === 'storage' || space === 'workgroup';
  const mayHold = type.holds === 'an atomic' ? writable && isShared : space === 'storage';
  if (type.holds && !mayHold)
    throw new Misuse(
      `${writable ? 'This' : 'Read-only'} ${space} memory cannot hold ${type.holds}.`,
    );
  if (space !== 'workgroup') requireFixed(type);
}

export function findType(written: Name, scope: Scope): Type | undefined {
  const symbol = scope.find(written.name);
  if (symbol && written.template.length > 0)
    throw new Misuse(`“${written.name}” takes nothing in angle brackets.`);
  return symbol ? symbol.type : builtinType(written, scope);
}

export function resolveType(written: Expression, scope: Scope): Type {
  const type = written.kind === 'name' && findType(written, scope);
  if (type) return type;
  throw new Misuse(`${written.kind === 'name' ? `“${written.name}”` : 'This'} is not a type.`);
}
