// A pointer is a region, known when translating, and an offset in cells. One that may point into
// several regions carries the region's id too. A `char*` or `void*` counts bytes.
import { unsupported } from '../check/scope.ts';
import type { Type } from '../check/types.ts';
import type { Body } from './body.ts';
import { NOWHERE, type Region } from './facts.ts';
import { grainOf } from './layout.ts';
import { called, infixed, literal, over, plus, times, within, type Value } from './wgsl.ts';

export const regionsOf = ({ regions }: Value): readonly Region[] => regions ?? [NOWHERE];
export const startOf = (region: Region): Value => ({ ...literal(0), regions: [region] });

export const offsetOf = (pointer: Value): Value =>
  regionsOf(pointer).length > 1 ? { text: `${within(pointer)}.x` } : pointer;
export const idOf = (pointer: Value): Value =>
  regionsOf(pointer).length > 1
    ? { text: `${within(pointer)}.y` }
    : literal(regionsOf(pointer)[0].id);

/** In the form of a pointer that may point into all of `regions`. */
export function widened(pointer: Value, regions: readonly Region[]): Value {
  const isWider = regions.length > 1 && regionsOf(pointer).length === 1;
  return { ...(isWider ? called('vec2i', pointer, idOf(pointer)) : pointer), regions };
}

export function moved(pointer: Value, cells: Value, sign: '+' | '-' = '+'): Value {
  const by =
    regionsOf(pointer).length > 1 && cells.number !== 0
      ? called('vec2i', cells, literal(0))
      : cells;
  return { ...plus(pointer, by, sign), regions: pointer.regions };
}

export function compared(
  body: Body,
  first: Value,
  operator: string,
  second: Value,
  type: Type,
): Value {
  const [left, right] = [body.once(first, type), body.once(second, type)];
  const offsets = infixed(offsetOf(left), operator, offsetOf(right));
  if (operator !== '==' && operator !== '!=') return offsets;
  const [a, b] = [idOf(left), idOf(right)];
  const isNull = a.number === NOWHERE.id || b.number === NOWHERE.id;
  if (a.number === undefined || b.number === undefined)
    return isNull
      ? infixed(a, operator, b)
      : infixed(infixed(a, operator, b), operator === '==' ? '&&' : '||', offsets);
  return a.number === b.number && !isNull
    ? offsets
    : literal(Number((a.number === b.number) === (operator === '==')), 'bool');
}

export function recast(body: Body, pointer: Value, from: Type, to: Type): Value {
  const [before, after] = [grainOf(from), grainOf(to)];
  if (from.name === to.name || (before === after && before > 0)) return pointer;
  const regions = regionsOf(pointer).filter((region) => region !== NOWHERE);
  const wide = before === 1 ? after : before;
  for (const region of regions) {
    if (region.grain === undefined) [region.grain, body.module.facts.hasGrown] = [wide, true];
    if ((before !== 1 && after !== 1) || wide === 0 || region.grain !== wide)
      throw unsupported(
        `reading “${region.name}” as both ${from.name} and ${to.name}, whose scalars differ in size`,
      );
  }
  const own = body.once(pointer, body.typeOf(from, pointer));
  const offset = before === 1 ? over(offsetOf(own), wide) : times(wide, offsetOf(own));
  return {
    ...(regionsOf(own).length > 1 ? called('vec2i', offset, idOf(own)) : offset),
    regions: own.regions,
  };
}

/** Writes the code once for each region that a pointer may point into. `type` is that of the result, if there is one. */
export function inEachRegion(
  body: Body,
  pointer: Value,
  type: Type | undefined,
  work: (region: Region, offset: Value) => Value | undefined,
): Value | undefined {
  function at(region: Region, offset: Value): Value | undefined {
    if (region !== NOWHERE) return work(region, offset);
    if (body.module.target === 'stepper')
      body.do(
        `trap(${body.module.texts.push(() => 'follows a null pointer, or one that was never set.') - 1})`,
      );
    return type && body.temporary('var', body.module.typeOf(type));
  }
  const regions = regionsOf(pointer);
  if (regions.length === 1) return at(regions[0], { ...pointer, regions: undefined });
  const own = body.once(pointer, 'vec2i');
  const result = type && body.temporary('var', body.module.typeOf(type));
  const cases = regions.map((region, i) => ({
    labels: [i === 0 ? 'default' : String(region.id)],
    body: body.block(() => {
      const value = at(region, offsetOf(own));
      if (result && value) body.do(`${result.text} = ${value.text}`);
    }),
  }));
  body.emit({ kind: 'switch', selector: idOf(own).text, cases });
  return result;
}
