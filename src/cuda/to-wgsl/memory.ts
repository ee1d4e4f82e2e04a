// Loads and stores of any type in a region, which is an array of cells: 32-bit words, or halves.
import { quote } from '../../runtime/faults.ts';
import { BUILT_IN_TYPES, INT, isFloat } from '../check/types.ts';
import type { Member, ScalarType, Type } from '../check/types.ts';
import { isUnion, partsOf, scalarCount } from '../lower/layout.ts';
import type { Body } from './body.ts';
import type { Region, Use } from './facts.ts';
import { lacks } from './module.ts';
import { recast } from './pointers.ts';
import { bracketed, called, infixed, literal, over } from './wgsl.ts';
import { plus, prefixed, recoded, times } from './wgsl.ts';
import type { Rep, Value } from './wgsl.ts';

/** `offset` counts in the type's alignment. `holder` is that of the pointers that the type is or has as elements. */
export interface Address {
  region: Region;
  offset: Value;
  type: Type;
  holder: string;
}

/** Of one value that is moved whole. */
const MOST_SCALARS = 256;

/** Cells that are read as several types are u32, which keeps every bit. So are a float's atomic ones. */
export function cellRep({ reps, uses }: Region): Rep {
  const [only = 'u32'] = reps.size > 1 ? [] : reps;
  return uses.has('atomic') && only === 'f32' ? 'u32' : only;
}

/** A region that is only ever moved two or four cells at a time is an array of vectors. */
export function vectorWidth({ widths, reps }: Region): number {
  const [only = 1] = widths.size > 1 || reps.size > 1 ? [] : widths;
  return only;
}

/** A constant index past the end would not compile, though the line may never run. */
export function safeIndex(body: Body, index: Value, length: number): Value {
  const isOutside = index.number !== undefined && (index.number < 0 || index.number >= length);
  return isOutside ? body.atRunTime(literal(index.number ?? 0), 'i32') : index;
}

/** Notes an access of `width` cells, and returns the cell, or the vector of them. */
export function cellAt(
  body: Body,
  region: Region,
  index: Value,
  rep: Rep,
  use: Use,
  width = 1,
): string {
  const { module } = body;
  module.facts.learn(region.reps, rep);
  module.facts.learn(region.widths, width);
  module.facts.learn(region.uses, use);
  if (region.reps.has('f16') && region.reps.size > 1)
    throw lacks(`way to keep halves beside other types, as in ${quote(region.name)}`);
  if (use !== 'read') body.summary.hasEffects = true;
  const bytes = region.space === 'storage' ? Infinity : region.variable?.type.size || 1;
  const length = Math.ceil(bytes / (rep === 'f16' ? 2 : 4) / width);
  return `${module.nameOf(region)}[${safeIndex(body, index, length).text}]`;
}

/** A thread's own 64-bit value is narrowed into the first of its two words. */
function wordOf(region: Region, offset: Value, { size, name }: ScalarType): Value {
  if (size < 8) return offset;
  if (region.space === 'private') return times(2, offset);
  throw lacks(`${name}, which ${quote(region.name)} holds`);
}

const isPacked = (type: Type): boolean => type.kind === 'scalar' && !isFloat(type) && type.size < 4;

/** A char's or a short's word, and its first bit and number of bits in that. */
function fieldOf(body: Body, given: Value, { size }: ScalarType): { word: Value; bits: Value[] } {
  const offset = body.once(given, 'i32');
  const first = times(8 * size, infixed(offset, '&', literal(4 / size - 1)));
  return { word: over(offset, 4 / size), bits: [called('u32', first), literal(8 * size, 'u32')] };
}

function loadCell(body: Body, region: Region, index: Value, rep: Rep): Value {
  const cell = cellAt(body, region, index, rep, 'read');
  const text = region.uses.has('atomic') ? `atomicLoad(&${cell})` : cell;
  return recoded({ text }, cellRep(region), rep);
}

function storeCell(body: Body, region: Region, index: Value, rep: Rep, value: Value): void {
  const cell = cellAt(body, region, index, rep, 'written');
  const { text } = recoded(value, rep, cellRep(region));
  body.do(region.uses.has('atomic') ? `atomicStore(&${cell}, ${text})` : `${cell} = ${text}`);
}

function loadPacked(body: Body, region: Region, offset: Value, type: ScalarType): Value {
  const rep = body.module.repOf(type);
  const { word, bits } = fieldOf(body, offset, type);
  const whole = recoded(loadCell(body, region, word, 'u32'), 'u32', rep === 'i32' ? rep : 'u32');
  const value = called('extractBits', whole, ...bits);
  return rep === 'bool' ? infixed(value, '!=', literal(0, 'u32')) : value;
}

/** Other threads may be storing to the rest of the word, so its bits are cleared and set atomically. */
function storePacked(body: Body, region: Region, at: Value, type: ScalarType, given: Value): void {
  const value = body.temporary('let', 'u32', called('u32', body.atRunTime(given, type)));
  const { word, bits } = fieldOf(body, body.keep(at, 'i32'), type);
  const inserted = (into: Value, own: Value): Value => called('insertBits', into, own, ...bits);
  if (region.space === 'private') {
    const whole = inserted(loadCell(body, region, word, 'u32'), value);
    return storeCell(body, region, word, 'u32', whole);
  }
  body.module.note('smallStore');
  const cell = { text: `&${cellAt(body, region, word, 'u32', 'atomic')}` };
  const zero = literal(0, 'u32');
  body.do(called('atomicAnd', cell, inserted(prefixed('~', zero), zero)).text);
  body.do(called('atomicOr', cell, inserted(zero, value)).text);
}

/** A float4 and its kin move in one request, if all of the region does. */
function vectorAt(body: Body, { region, offset, type }: Address, use: Use): string | undefined {
  if (type.kind !== 'struct' || !type.isVector || region.space === 'private') return undefined;
  const component = type.members[0].type as ScalarType;
  const width = type.members.length;
  if (type.align !== type.size || width === 1 || isPacked(component) || component.size === 8)
    return undefined;
  const cell = cellAt(body, region, offset, body.module.repOf(component), use, width);
  return vectorWidth(region) === width ? cell : undefined;
}

/** Each part of a struct or an array, with its way from the whole in WGSL. */
function partsAt(body: Body, { region, offset, type, holder }: Address): [Address, string][] {
  const { module } = body;
  if (scalarCount(type) > MOST_SCALARS) throw lacks(`copy of over ${MOST_SCALARS} scalars at once`);
  if (isUnion(type)) throw lacks('unions, so one cannot be copied whole');
  const first = body.keep(offset, 'i32');
  return [...partsOf(type)].map((part, i) => {
    const at = plus(recast(first, type, part.type), literal(part.offset / part.type.align));
    const own = { region, offset: at, type: part.type, holder };
    if (type.kind !== 'struct') return [own, part.path];
    const member = type.members[i];
    return [{ ...own, holder: module.holderOf(member) }, `.${module.memberName(type, member)}`];
  });
}

/** A thread's own pointer, such as one that a lambda holds, is kept as its one or two i32s. */
function asIntegers({ module }: Body, address: Address): Address {
  const { region, offset, type, holder } = address;
  if (region.space !== 'private') throw lacks('pointers in memory');
  const own = module.typeOf(type, holder) === 'i32' ? INT : (BUILT_IN_TYPES.get('int2') as Type);
  return { ...address, type: own, offset: recast(offset, type, own) };
}

export function loadFrom(body: Body, address: Address): Value {
  const { module } = body;
  const { region, offset, type, holder } = address;
  if (type.kind === 'pointer') return loadFrom(body, asIntegers(body, address));
  if (type.kind === 'scalar')
    return isPacked(type)
      ? loadPacked(body, region, offset, type)
      : loadCell(body, region, wordOf(region, offset, type), module.repOf(type));
  const vector = vectorAt(body, address, 'read');
  if (vector) return { text: vector };
  const parts = partsAt(body, address).map(([part]) => loadFrom(body, part));
  return called(module.typeOf(type, holder), ...parts);
}

/** A uchar4 is one word, which no other thread shares. */
function packedWord(whole: Value, members: readonly Member[]): Value {
  const insert = (word: Value, { name, type, offset }: Member): Value => {
    const bits = [8 * offset, 8 * type.size].map((count) => literal(count, 'u32'));
    return called('insertBits', word, { text: `u32(${bracketed(whole)}.${name})` }, ...bits);
  };
  return members.reduce(insert, literal(0, 'u32'));
}

export function storeTo(body: Body, address: Address, value: Value): void {
  const { region, offset, type } = address;
  if (type.kind === 'pointer') return storeTo(body, asIntegers(body, address), value);
  if (type.kind === 'scalar')
    return isPacked(type)
      ? storePacked(body, region, offset, type, value)
      : storeCell(body, region, wordOf(region, offset, type), body.module.repOf(type), value);
  const vector = vectorAt(body, address, 'written');
  if (vector) return body.do(`${vector} = ${value.text}`);
  const whole = body.once(value, type);
  if (type.kind === 'struct' && type.isVector && type.align === 4 && isPacked(type.members[0].type))
    return storeCell(body, region, offset, 'u32', packedWord(whole, type.members));
  for (const [part, path] of partsAt(body, address))
    storeTo(body, part, { text: bracketed(whole) + path });
}
