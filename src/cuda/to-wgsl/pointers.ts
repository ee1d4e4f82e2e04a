// A pointer is a region, known when translating, and an i32 offset. The offset counts in its target's
// alignment: floats for a `float*`, bytes for a `void*`. One that may point into several regions is a
// vec2i, of the offset and the region's id.
import type { Type } from '../check/types.ts';
import type { Body } from './body.ts';
import { NOWHERE, type Region } from './facts.ts';
import { bracketed, called, infixed, literal, NOTHING } from './wgsl.ts';
import { over, plus, times, type Value } from './wgsl.ts';

export const regionsOf = ({ regions }: Value): readonly Region[] => regions ?? [NOWHERE];
export const startOf = (region: Region): Value => ({ ...literal(0), regions: [region] });
const isWide = (pointer: Value): boolean => regionsOf(pointer).length > 1;

export const offsetOf = (pointer: Value): Value =>
  isWide(pointer) ? { text: `${bracketed(pointer)}.x` } : { ...pointer, regions: undefined };
const idOf = (pointer: Value): Value =>
  isWide(pointer) ? { text: `${bracketed(pointer)}.y` } : literal(regionsOf(pointer)[0].id);

/** In the form of a pointer that may point into all of `regions`. */
export function widened(pointer: Value, regions: readonly Region[]): Value {
  const isWider = regions.length > 1 && !isWide(pointer);
  return { ...(isWider ? called('vec2i', pointer, idOf(pointer)) : pointer), regions };
}

/** In the form that a holder keeps its pointers in. Any other value stays as it is. */
export function heldIn({ module }: Body, holder: string, value: Value): Value {
  return value.regions ? widened(value, module.facts.targetsOf(holder, value.regions)) : value;
}

export function moved(pointer: Value, by: Value, sign = '+'): Value {
  const step = isWide(pointer) && by.number !== 0 ? called('vec2i', by, literal(0)) : by;
  return { ...plus(pointer, step, sign), regions: pointer.regions };
}

/** From a pointer to one type, to one to another: `(float4*)p` is `p / 4`. */
export function recast(pointer: Value, from: Type, to: Type): Value {
  const { regions } = pointer;
  if (from.align === to.align) return pointer;
  const isFiner = to.align < from.align;
  const ratio = isFiner ? from.align / to.align : to.align / from.align;
  if (!isWide(pointer))
    return { ...(isFiner ? times(ratio, pointer) : over(pointer, ratio)), regions };
  return { ...infixed(pointer, isFiner ? '*' : '/', { text: `vec2i(${ratio}, 1)` }), regions };
}

export function compared(body: Body, first: Value, operator: string, second: Value): Value {
  const left = body.once(first, 'i32');
  const right = body.once(second, 'i32');
  const offsets = infixed(offsetOf(left), operator, offsetOf(right));
  if (operator !== '==' && operator !== '!=') return offsets;
  const a = idOf(left);
  const b = idOf(right);
  const isNull = a.number === NOWHERE.id || b.number === NOWHERE.id;
  if (a.number === undefined || b.number === undefined) {
    const ids = infixed(a, operator, b);
    return isNull ? ids : infixed(ids, operator === '==' ? '&&' : '||', offsets);
  }
  if (a.number === b.number && !isNull) return offsets;
  return literal(Number((a.number === b.number) === (operator === '==')), 'bool');
}

/** Writes the work once for each region that a pointer may point into. `type` is that of its result, if any. */
export function inEachRegion(
  body: Body,
  pointer: Value,
  type: string | undefined,
  work: (region: Region, offset: Value) => Value,
): Value {
  const regions = regionsOf(pointer).filter((region) => region !== NOWHERE);
  if (regions.length === 1) return work(regions[0], offsetOf(pointer));
  const own = body.temporary('let', 'i32', pointer);
  const result = type ? body.temporary('var', type) : NOTHING;
  const cases = regions.map((region, i) => ({
    labels: [i === 0 ? 'default' : String(region.id)],
    body: body.block(() => {
      const value = work(region, offsetOf(own));
      if (result !== NOTHING) body.do(`${result.text} = ${value.text}`);
    }),
  }));
  if (cases.length > 0) body.emit({ kind: 'switch', selector: idOf(own).text, cases });
  return result;
}
