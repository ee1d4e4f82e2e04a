// Works out a launch for a WGSL kernel from its bindings, or from a launch in short form.
import { volumeOf } from '../runtime/launch.ts';
import { readValue, SCALAR_BYTES } from '../simulator/ir/scalars.ts';
import type { Entry, Variable } from '../wgsl/check/tree.ts';
import type { Launch } from '../wgsl/run.ts';
import { irTypeOf, isFloat } from '../wgsl/scalars.ts';
import {
  elementOf,
  firstScalarOf,
  isIntegerType,
  leavesOf,
  tailOf,
  type Type,
} from '../wgsl/types.ts';
import type { Amount, ElementType, WrittenBuffer, WrittenLaunch, WrittenPass } from './format.ts';
import { ROUND_SIZES, type Candidates } from './guess.ts';

/** A struct of more words than this is filled as if all were of its first type. */
const MOST_MIXED = 64;
/** The names of integers that are seldom a size. */
const FROM_ZERO = /^(first|start|begin)|offset/i;
const SMALL = /stride|step|radius|seed|shift|scale|factor/i;

/** How a buffer for this type is filled and printed. Padding takes the type before it. */
export function typesFor(whole: Type): Pick<WrittenBuffer, 'type' | 'types'> {
  const element = elementOf(whole);
  const type = firstScalarOf(element) as ElementType;
  const leaves = element.size <= 4 * MOST_MIXED ? leavesOf(element) : [];
  if (leaves.every(({ scalar }) => scalar === type)) return { type };
  const types = Array.from({ length: element.size / 4 }, (_, word) => {
    const { scalar } = leaves.findLast(({ offset }) => offset <= 4 * word) ?? leaves[0];
    return scalar === 'f32' || scalar === 'i32' ? scalar : 'u32';
  });
  return { type: types[0], types };
}

export function integerFor(name: string, size: Amount): Amount {
  return FROM_ZERO.test(name) ? 0 : SMALL.test(name) ? 1 : size;
}

/** `size` is the side of the problem, which has so many dimensions. */
function bufferFor(
  { name, type, access }: Variable,
  isLoaded: boolean,
  size: Amount,
  dimensions: number,
): WrittenBuffer {
  const typed = typesFor(type);
  const bytes = SCALAR_BYTES[typed.type];
  const tail = tailOf(type);
  if (!tail && !access.writable && type.kind !== 'array' && type.size <= 4 * MOST_MIXED) {
    // Parameters, most likely.
    const data = new Array<Amount>(type.size / bytes).fill(0);
    for (const member of type.kind === 'struct' ? type.members : [{ name, type, offset: 0 }])
      for (const { scalar, offset } of leavesOf(member.type, member.offset))
        if (SCALAR_BYTES[irTypeOf(scalar)] === bytes)
          data[offset / bytes] = isFloat(scalar) ? 1 : integerFor(member.name, size);
    return { ...typed, data };
  }
  const fill = isLoaded || !access.writable ? 'random' : undefined;
  if (!tail) return { ...typed, length: type.size / bytes, fill };
  const each = tail.stride / bytes;
  const factors = [...(each > 1 ? [each] : []), ...new Array<Amount>(dimensions).fill(size)];
  const length = (tail.start > 0 ? `${tail.start / bytes} + ` : '') + factors.join(' * ');
  return { ...typed, length, fill, columns: dimensions > 1 && each === 1 ? size : undefined };
}

const dimensionsOf = ({ size }: Entry): number =>
  Math.max(1, size.findLastIndex((side) => side > 1) + 1);

/** A thread for each point of a line, a square or a cube, and a pass for each entry point. */
function bareLaunch(entries: readonly Entry[]): WrittenLaunch {
  const sideOf = (entry: Entry): number =>
    [Math.max(256, 4 * volumeOf(entry.size)), 32, 8][dimensionsOf(entry) - 1];
  const widest = entries.reduce((a, b) => (dimensionsOf(b) > dimensionsOf(a) ? b : a));
  const passes = entries.map((entry): WrittenPass => {
    const unset = entry.overrides.filter(({ hasDefault }) => !hasDefault);
    const valueOf = (name: string, type: Type): Amount =>
      !isIntegerType(type)
        ? 1
        : /group|thread|block|tile|^wg/i.test(name)
          ? 16
          : integerFor(name, 'n');
    return {
      entry: entries.length > 1 ? entry.name : undefined,
      grid: entry.size
        .slice(0, dimensionsOf(entry))
        .map((side) => (side > 1 ? `n / ${side}` : 'n')),
      args:
        unset.length > 0
          ? Object.fromEntries(unset.map(({ name, type }) => [name, valueOf(name, type)]))
          : undefined,
    };
  });
  return { format: 1, sizes: { n: Math.max(sideOf(widest), ...widest.size) }, buffers: {}, passes };
}

/** Adds a buffer for each variable that has none. Without a launch to start from, it makes all of it. */
export function suggestLaunch(
  entries: readonly Entry[],
  launch = bareLaunch(entries),
): WrittenLaunch {
  const [size = 256] = Object.keys(launch.sizes ?? {}) as Amount[];
  const dimensions = Math.max(...entries.map(dimensionsOf));
  const isLoaded = (variable: Variable): boolean =>
    !variable.type.name.includes('atomic') &&
    entries.some(({ touches }) => touches.reads.has(variable));
  const buffers = new Map(Object.entries(launch.buffers));
  for (const { entry, args = {} } of launch.passes)
    for (const variable of entries.find(({ name }) => name === (entry ?? name))?.variables ?? [])
      if (variable.slot && !Object.hasOwn(args, variable.name) && !buffers.has(variable.name))
        buffers.set(variable.name, bufferFor(variable, isLoaded(variable), size, dimensions));
  return { ...launch, buffers: Object.fromEntries(buffers) };
}

/** The same launch with other contents for the integers that are read, which may be indices. */
export function withIndices(launch: WrittenLaunch): WrittenLaunch[] {
  const isIndices = ({ type, fill }: WrittenBuffer): boolean =>
    fill === 'random' && /^[iu](32|64)/.test(type);
  if (!Object.values(launch.buffers).some(isIndices)) return [];
  return (['index', 'zeros'] as const).map((fill) => {
    const buffers = Object.entries(launch.buffers).map(
      ([name, buffer]) => [name, isIndices(buffer) ? { ...buffer, fill } : buffer] as const,
    );
    return { ...launch, buffers: Object.fromEntries(buffers) };
  });
}

/** A WGSL kernel fixes its workgroup, so only the size and the contents are open. */
export function candidatesFor(entries: readonly Entry[], source: string): Candidates {
  const launch = suggestLaunch(entries);
  const parameters = Object.values(launch.buffers).flatMap(({ data = [] }) => data);
  const sizeCount = parameters.filter((amount) => amount === 'n').length;
  const small = { ...launch, sizes: { n: Math.max(16, ...entries.flatMap(({ size }) => size)) } };
  // Other contents would hide the race of a histogram that lacks its atomics.
  const refilled = /\]\s*(\+[+=]|-[-=])/.test(source) ? [] : withIndices(launch);
  return {
    launches: [launch, ...refilled, small],
    hasSize: sizeCount > 0 || source.includes('arrayLength'),
    isForRoundSizes: ROUND_SIZES.test(source) || /var\s*<\s*workgroup/.test(source),
    isPlain: sizeCount <= 3 && refilled.length === 0,
  };
}

/** The short form of chapters and exercises, written out. */
export function writtenOut({ variables }: Entry, { buffers, workgroups }: Launch): WrittenLaunch {
  const written = variables.flatMap(({ name, type, slot }): [string, WrittenBuffer][] => {
    const given = slot?.group === 0 && buffers.at(slot.binding);
    if (!given) return [];
    const typed = typesFor(type);
    const view = new DataView(given.buffer, given.byteOffset);
    const { types = [typed.type] } = typed;
    const bytes = SCALAR_BYTES[typed.type];
    const length = given.byteLength / bytes;
    const data = Array.from({ length }, (_, i) =>
      Number(readValue(view, bytes * i, types[i % types.length])),
    );
    const isAll = (valueAt: (i: number) => number): boolean =>
      data.every((value, i) => value === valueAt(i));
    const contents = isAll(() => 0)
      ? { length }
      : isAll((i) => i)
        ? { length, fill: 'index' as const }
        : { data };
    return [[name, { ...typed, ...contents }]];
  });
  return { format: 1, buffers: Object.fromEntries(written), passes: [{ grid: [...workgroups] }] };
}
