// Where a buffer's entries lie in its bytes, and how they are read back.
import {
  halfOf,
  isHalf,
  isLong,
  readValue,
  SCALAR_BYTES,
  type Half,
  type Scalar,
  type Value,
} from '../simulator/ir/scalars.ts';

/** The fields of one element, which repeats. An entry of a buffer is one field of one element. */
export interface Layout {
  types: readonly Scalar[];
  /** Of each field, in bytes from the element's start. */
  offsets: readonly number[];
  /** The bytes from one element to the next. */
  stride: number;
}

/** A buffer's entries. Those of 64-bit integers are bigints, so that none is rounded. */
export interface Entries extends ArrayLike<Value>, Iterable<Value> {
  slice(start?: number, end?: number): Entries;
}

/** Lays fields out as C does: each at a multiple of its size. */
export function layoutOf(types: readonly Scalar[]): Layout {
  const roundUp = (bytes: number, unit: number): number => unit * Math.ceil(bytes / unit);
  const offsets: number[] = [];
  let end = 0;
  let alignment = 1;
  for (const type of types) {
    const size = SCALAR_BYTES[type];
    const offset = roundUp(end, size);
    offsets.push(offset);
    end = offset + size;
    alignment = Math.max(alignment, size);
  }
  return { types, offsets, stride: roundUp(end, alignment) };
}

export function typeAt({ types }: Pick<Layout, 'types'>, entry: number): Scalar {
  return types[entry % types.length];
}

export function addressOf({ offsets, stride }: Layout, entry: number): number {
  return stride * Math.floor(entry / offsets.length) + offsets[entry % offsets.length];
}

/** What so many entries take. A last element that lacks some fields ends with those that it has. */
export function bytesFor(layout: Layout, length: number): number {
  if (length % layout.types.length === 0) return (length / layout.types.length) * layout.stride;
  return addressOf(layout, length - 1) + SCALAR_BYTES[typeAt(layout, length - 1)];
}

/** The type of all entries, if they are alike and lie side by side. */
export function plainTypeOf({ types, offsets, stride }: Layout): Scalar | undefined {
  const [first] = types;
  const size = SCALAR_BYTES[first];
  const isPlain = types.every((type, i) => type === first && offsets[i] === i * size);
  return isPlain && stride === types.length * size ? first : undefined;
}

export const TYPED_ARRAYS = {
  bool: Uint8Array,
  i8: Int8Array,
  u8: Uint8Array,
  i16: Int16Array,
  u16: Uint16Array,
  i32: Int32Array,
  u32: Uint32Array,
  i64: BigInt64Array,
  u64: BigUint64Array,
  f32: Float32Array,
  f64: Float64Array,
} as const;

function halvesOf(bits: Uint16Array, type: Half): Float32Array {
  const known = new Map<number, number>();
  const numbers = new Float32Array(bits.length);
  for (let i = 0; i < bits.length; i++) {
    let value = known.get(bits[i]);
    if (value === undefined) {
      value = halfOf(bits[i], type);
      known.set(bits[i], value);
    }
    numbers[i] = value;
  }
  return numbers;
}

/** Where JavaScript has an array of the entries' type, this is a view of the bytes, and no copy. */
export function numbersOf(layout: Layout & { length: number }, bytes: ArrayBufferView): Entries {
  const { length } = layout;
  const buffer = bytes.buffer as ArrayBuffer;
  const plain = plainTypeOf(layout);
  if (plain && bytes.byteOffset % SCALAR_BYTES[plain] === 0)
    return isHalf(plain)
      ? halvesOf(new Uint16Array(buffer, bytes.byteOffset, length), plain as Half)
      : new TYPED_ARRAYS[plain as Exclude<Scalar, Half>](buffer, bytes.byteOffset, length);
  const view = new DataView(buffer, bytes.byteOffset, bytes.byteLength);
  const valueAt = (_: unknown, i: number): Value =>
    readValue(view, addressOf(layout, i), typeAt(layout, i));
  return layout.types.some(isLong)
    ? Array.from({ length }, valueAt)
    : Float64Array.from({ length }, valueAt as (_: unknown, i: number) => number);
}
