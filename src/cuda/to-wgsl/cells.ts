// Loads and stores of any type, in a region's cells.
import { unsupported } from '../check/scope.ts';
import type { Rep, ScalarType, Type } from '../check/types.ts';
import type { Body } from './body.ts';
import type { Region } from './facts.ts';
import { cellOf, cellRep, cellsOf, storedAs } from './layout.ts';
import type { Module } from './module.ts';
import { wrapped } from './scalars.ts';
import { called, infixed, literal, over, plus, within, type Value } from './wgsl.ts';

/** Of one value that is moved whole. */
const MOST_CELLS = 256;

export const isAtomic = ({ target }: Module, { uses }: Region): boolean =>
  target !== 'stepper' && uses.has('atomic');

/** On a GPU, a region that is only ever moved two or four cells at a time is an array of vectors. */
export function vectorWidth(module: Module, region: Region): number {
  const [width = 1] = region.widths;
  return module.target !== 'stepper' &&
    region.space !== 'private' &&
    region.widths.size === 1 &&
    region.reps.size === 1
    ? width
    : 1;
}

export const recoded = (value: Value, from: Rep, to: Rep): Value =>
  from === to ? value : called(`bitcast<${to}>`, value);

/** A constant index past the end would not compile, though the line may never run. */
export function indexFor(body: Body, index: Value, length: number): string {
  const isOutside = index.number !== undefined && (index.number < 0 || index.number >= length);
  return (
    isOutside ? body.temporary('let', index.text.endsWith('u') ? 'u32' : 'i32', index) : index
  ).text;
}

/** Notes an access, and returns its cell. */
export function cellAt(
  body: Body,
  region: Region,
  offset: Value,
  type: ScalarType,
  use: 'read' | 'written' | 'atomic',
  width = 1,
): string {
  const { module } = body;
  if (region.grain === undefined && module.facts.regions.get('dynamic') === region)
    region.grain = 1;
  if (region.grain !== 0 && region.grain !== type.size)
    throw unsupported(
      `reading “${region.name}” as ${type.name}, which is not the size of its scalars`,
    );
  module.facts.learn(region.reps, storedAs(type.rep));
  module.facts.learn(region.widths, width);
  module.facts.learn(region.uses, use);
  if (use !== 'read') body.summary.hasEffects = true;
  if (region.space === 'storage' && type.size < 4 && type.rep !== 'f16')
    module.note(
      'WGSL has nothing smaller than 32 bits, so each char, short or bool in a buffer takes a whole entry, and counts as four bytes.',
      body.line,
    );
  const length =
    region.space === 'storage' ? Infinity : region.type.size > 0 ? cellsOf(region.type) : 1;
  const inVector = width === vectorWidth(module, region) ? width : 1;
  return `${module.nameOf(region)}[${indexFor(body, over(offset, inVector), length / inVector)}]`;
}

/** A float4 and its kin move in one request. */
function wideAt(
  body: Body,
  region: Region,
  offset: Value,
  type: Type,
  use: 'read' | 'written',
): string | undefined {
  if (
    type.kind !== 'struct' ||
    !type.isVector ||
    type.members.length === 3 ||
    region.space === 'private' ||
    region.grain === 0
  )
    return undefined;
  const { module } = body;
  const width = type.members.length;
  const [code, cell] = body.capture(() =>
    cellAt(body, region, offset, type.members[0].type as ScalarType, use, width),
  );
  if (module.target !== 'stepper' && vectorWidth(module, region) === 1) return undefined;
  body.append(code);
  return module.target === 'stepper' ? `*pun<${module.typeOf(type)}>(&${cell})` : cell;
}

/** Each part's type, first cell, and the way to it from the whole. */
function partsOf(module: Module, type: Type): [Type, number, string][] {
  if (type.kind === 'pointer' || type.kind === 'void')
    throw unsupported('a pointer that is itself in a buffer, or behind a pointer or a reference');
  if (cellsOf(type) > MOST_CELLS)
    throw unsupported(`moving more than ${MOST_CELLS} scalars at once`);
  if (type.kind === 'struct')
    return type.members.map((member) => [
      member.type,
      cellOf(type, member),
      `.${module.memberName(type, member)}`,
    ]);
  return type.kind === 'array'
    ? Array.from({ length: type.count }, (_, i) => [
        type.target,
        i * cellsOf(type.target),
        `[${i}]`,
      ])
    : [];
}

export function loadCells(body: Body, region: Region, offset: Value, type: Type): Value {
  const { module } = body;
  if (type.kind === 'scalar') {
    const [cell, atomic] = [cellAt(body, region, offset, type, 'read'), isAtomic(module, region)];
    const value = recoded(
      { text: atomic ? `atomicLoad(&${cell})` : cell },
      cellRep(region, atomic),
      storedAs(type.rep),
    );
    if (type.rep === 'bool') return infixed(value, '!=', literal(0, 'u32'));
    // A launch may have put anything into an entry.
    return region.space === 'storage' ? wrapped(value, type) : value;
  }
  const wide = wideAt(body, region, offset, type, 'read');
  if (wide) return { text: wide, level: Number(wide.startsWith('*')) };
  const first = body.once(offset, 'i32');
  const parts = partsOf(module, type).map(([part, cell]) =>
    loadCells(body, region, plus(first, literal(cell)), part),
  );
  return called(module.typeOf(type), ...parts);
}

export function storeCells(
  body: Body,
  region: Region,
  offset: Value,
  type: Type,
  value: Value,
): void {
  const { module } = body;
  if (type.kind === 'scalar') {
    const [cell, atomic] = [
      cellAt(body, region, offset, type, 'written'),
      isAtomic(module, region),
    ];
    const { text } = recoded(
      type.rep === 'bool' ? called('u32', value) : value,
      storedAs(type.rep),
      cellRep(region, atomic),
    );
    return body.do(atomic ? `atomicStore(&${cell}, ${text})` : `${cell} = ${text}`);
  }
  const wide = wideAt(body, region, offset, type, 'written');
  if (wide) return body.do(`${wide} = ${value.text}`);
  const parts = partsOf(module, type);
  const [whole, first] = [body.once(value, type), body.once(offset, 'i32')];
  for (const [part, cell, path] of parts)
    storeCells(body, region, plus(first, literal(cell)), part, { text: within(whole) + path });
}
