// The types of the IR's values. A pointer is a u64.

// prettier-ignore
export const SCALAR_BYTES = {
  bool: 1, i8: 1, u8: 1, i16: 2, u16: 2, i32: 4, u32: 4, i64: 8, u64: 8, f16: 2, bf16: 2, f32: 4, f64: 8,
} as const;

export type Scalar = keyof typeof SCALAR_BYTES;

/** A 64-bit integer is a bigint, and all else a number. */
export type Value = number | bigint;

export const isFloat = (type: Scalar): boolean => isHalf(type) || type === 'f32' || type === 'f64';
export const isHalf = (type: Scalar): boolean => type === 'f16' || type === 'bf16';
export const isLong = (type: Scalar): boolean => type === 'i64' || type === 'u64';
export const isSigned = (type: Scalar): boolean => type.startsWith('i');

/** Halves go to the even neighbour. */
export function roundToEven(value: number): number {
  return Math.abs(value % 1) === 0.5 ? 2 * Math.round(value / 2) : Math.round(value);
}

/** The e of a = m · 2^e with 1 ≤ |m| < 2. The logarithm alone can round up to the next. */
export function exponentOf(a: number): number {
  const exponent = Math.floor(Math.log2(Math.abs(a)));
  return 2 ** exponent > Math.abs(a) ? exponent - 1 : exponent;
}

/** The two 16-bit formats: the bits of the fraction, and the exponent's bias. */
export const HALF_FORMATS = {
  f16: { fraction: 10, bias: 15 },
  bf16: { fraction: 7, bias: 127 },
} as const;

export type Half = keyof typeof HALF_FORMATS;

/** The bits of the nearest 16-bit float. */
export function halfBits(value: number, type: Half = 'f16'): number {
  const { fraction, bias } = HALF_FORMATS[type];
  const infinity = (2 * bias + 1) << fraction;
  if (Number.isNaN(value)) return infinity | (1 << (fraction - 1));
  const size = Math.abs(value);
  const sign = value < 0 || Object.is(value, -0) ? 0x8000 : 0;
  if (size >= 2 ** (bias + 1)) return sign | infinity;
  const exponent = Math.max(1 - bias, exponentOf(size));
  // The leading one, and any carry from rounding, add to the exponent's field.
  const significand = roundToEven(size * 2 ** (fraction - exponent));
  return sign | (((exponent + bias - 1) << fraction) + significand);
}

export function halfOf(bits: number, type: Half = 'f16'): number {
  const { fraction, bias } = HALF_FORMATS[type];
  const one = 1 << fraction;
  const field = (bits & 0x7fff) >> fraction;
  const rest = bits & (one - 1);
  const sign = bits & 0x8000 ? -1 : 1;
  if (field === 2 * bias + 1) return rest ? NaN : sign * Infinity;
  return sign * (field ? one + rest : rest) * 2 ** (Math.max(1, field) - bias - fraction);
}

// prettier-ignore
export function readValue(view: DataView, at: number, type: Scalar): Value {
  switch (type) {
    case 'bool': case 'u8': return view.getUint8(at);
    case 'i8': return view.getInt8(at);
    case 'i16': return view.getInt16(at, true);
    case 'u16': return view.getUint16(at, true);
    case 'i32': return view.getInt32(at, true);
    case 'u32': return view.getUint32(at, true);
    case 'i64': return view.getBigInt64(at, true);
    case 'u64': return view.getBigUint64(at, true);
    case 'f16': case 'bf16': return halfOf(view.getUint16(at, true), type);
    case 'f32': return view.getFloat32(at, true);
    case 'f64': return view.getFloat64(at, true);
  }
}

/** A float is rounded to the type, and an integer wraps. */
// prettier-ignore
export function writeValue(view: DataView, at: number, type: Scalar, value: Value): void {
  switch (type) {
    case 'bool': case 'i8': case 'u8': return view.setUint8(at, Number(value));
    case 'i16': case 'u16': return view.setUint16(at, Number(value), true);
    case 'i32': case 'u32': return view.setUint32(at, Number(value), true);
    case 'i64': case 'u64': return view.setBigUint64(at, BigInt(value), true);
    case 'f16': case 'bf16': return view.setUint16(at, halfBits(Number(value), type), true);
    case 'f32': return view.setFloat32(at, Number(value), true);
    case 'f64': return view.setFloat64(at, Number(value), true);
  }
}

export const bitsIn = (type: Scalar): number => (type === 'bool' ? 1 : 8 * SCALAR_BYTES[type]);

/** The nearest float of a type. */
export function rounded(value: number, type: Scalar): number {
  if (type === 'f16' || type === 'bf16') return halfOf(halfBits(value, type), type);
  return type === 'f32' ? Math.fround(value) : value;
}

/** The integer of a type that has the same low bits. */
export function wrapped(value: bigint, type: Scalar): Value {
  const low = (isSigned(type) ? BigInt.asIntN : BigInt.asUintN)(bitsIn(type), value);
  return isLong(type) ? low : Number(low);
}
