// What a launch's buffers hold: from its words to bytes, and from bytes back to numbers.
import { BadInput, counted, quote } from '../runtime/faults.ts';
import type { BoundBuffer } from '../runtime/launch.ts';
import { fillRandom } from '../runtime/random.ts';
import { bytesOf, fits, isFloat, readScalar, writeScalar } from '../wgsl/scalars.ts';
import type { ElementType, WrittenBuffer } from './format.ts';
import { countOf, numberOf, type Sizes } from './formula.ts';

export interface TypedBuffer extends BoundBuffer {
  /** Of each entry in turn, over and over. All are of one size. */
  types: readonly ElementType[];
  length: number;
  columns?: number;
  expected?: readonly number[];
  /** A translation's own, which is no result. */
  isHidden?: boolean;
}

/** Random integers lie under this, so that they can serve as bins or bytes. */
const RANDOM_INTEGERS = 256;

/** Floats lie in [0, 1). A buffer's name is its seed, so that another buffer changes nothing in it. */
function randomFor(
  name: string,
  first: number,
  length: number,
  types: TypedBuffer['types'],
): (i: number) => number {
  const seed = [...name].reduce((hash, char) => Math.imul(hash, 31) + char.charCodeAt(0), first);
  const values = fillRandom(new Float64Array(length), seed);
  const steps = { f32: 2 ** 24, f16: 2 ** 11, i32: RANDOM_INTEGERS, u32: RANDOM_INTEGERS };
  return (i) => {
    const type = types[i % types.length];
    const step = Math.floor(((values[i] + 1) / 2) * steps[type]);
    return isFloat(type) ? step / steps[type] : step;
  };
}

/** With `isTrusted`, data may be infinite, and is wrapped to its type. */
export function bufferOf(
  name: string,
  written: WrittenBuffer,
  sizes: Sizes,
  { seed = 0, isTrusted = false } = {},
): TypedBuffer {
  const { type, types = [type], fill = 'zeros', expected } = written;
  const refuse = (what: string): BadInput =>
    new BadInput(`In the launch, the buffer ${quote(name)} ${what}.`);
  const place = (field: string): string => `the ${field} of ${quote(name)}`;
  const data = written.data?.map((amount) => numberOf(amount, sizes, place('data')));
  if (!data && written.length === undefined) throw refuse('needs "data" or a "length"');
  const length = countOf(written.length ?? data?.length ?? 0, sizes, place('length'));
  if (data && written.fill) throw refuse('has both "data" and a "fill"');
  for (const [field, list] of Object.entries({ data, expected }))
    if (list && list.length !== length)
      throw refuse(
        `has a length of ${length}, and ${counted(list.length, 'number')} in "${field}"`,
      );
  const typeAt = (i: number): ElementType => types[i % types.length];
  const misfit = data?.findIndex((value, i) => !fits(value, typeAt(i))) ?? -1;
  if (misfit >= 0 && !isTrusted)
    throw refuse(`holds ${data?.[misfit]}, which is no ${typeAt(misfit)}`);

  const size = bytesOf(types[0]);
  const bytes = 4 * Math.ceil((length * size) / 4);
  function contents(): DataView {
    const valueAt =
      fill === 'random' ? randomFor(name, seed, length, types) : (i: number) => data?.[i] ?? i;
    const view = new DataView(new ArrayBuffer(bytes));
    for (let i = 0; i < length; i++) writeScalar(view, size * i, typeAt(i), valueAt(i));
    return view;
  }
  const columns =
    written.columns === undefined ? undefined : countOf(written.columns, sizes, place('columns'));
  return {
    bytes,
    types,
    length,
    columns,
    expected,
    contents: data || fill !== 'zeros' ? contents : undefined,
  };
}

export function numbersOf(
  { types, length }: Pick<TypedBuffer, 'types' | 'length'>,
  { buffer }: Uint32Array,
): Float64Array<ArrayBuffer> {
  const view = new DataView(buffer);
  const size = bytesOf(types[0]);
  const numbers = new Float64Array(length);
  for (let i = 0; i < length; i++) numbers[i] = readScalar(view, size * i, types[i % types.length]);
  return numbers;
}

/** A GPU may fuse, reorder and approximate, so floats need only be close. Integers must be equal. */
const TOLERANCES = { f32: 1e-4, f16: 2e-2, i32: 0, u32: 0 };

/** The entries that differ. Cancellation leaves errors in proportion to a typical entry, and not to the entry itself. */
export function differences(
  types: TypedBuffer['types'],
  found: ArrayLike<number>,
  wanted: ArrayLike<number>,
): number[] {
  let typical = 0;
  for (let i = 0; i < wanted.length; i++)
    if (isFloat(types[i % types.length]) && Number.isFinite(wanted[i]))
      typical += Math.abs(wanted[i]) / wanted.length;
  const wrong: number[] = [];
  for (let i = 0; i < wanted.length; i++) {
    const slack = TOLERANCES[types[i % types.length]] * Math.max(Math.abs(wanted[i]), typical);
    const isClose = Number.isFinite(slack) && Math.abs(found[i] - wanted[i]) <= slack;
    if (!isClose && !Object.is(found[i], wanted[i])) wrong.push(i);
  }
  return wrong;
}
