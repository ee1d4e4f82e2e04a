// WGSL's scalars, each held as a JavaScript number.

export type Scalar = 'bool' | 'i32' | 'u32' | 'f32' | 'f16' | 'abstract-int' | 'abstract-float';

export const isAbstract = (scalar: Scalar): boolean => scalar[0] === 'a';
export const isFloat = (scalar: Scalar): boolean =>
  scalar[0] === 'f' || scalar === 'abstract-float';
export const bytesOf = (scalar: Scalar): number => (scalar === 'f16' ? 2 : 4);

/** Halves go to the even neighbour. */
export function roundToEven(value: number): number {
  return Math.abs(value % 1) === 0.5 ? 2 * Math.round(value / 2) : Math.round(value);
}

/** The e of a = m · 2^e with 1 ≤ |m| < 2. The logarithm alone can round up to the next. */
export function exponentOf(a: number): number {
  const exponent = Math.floor(Math.log2(Math.abs(a)));
  return 2 ** exponent > Math.abs(a) ? exponent - 1 : exponent;
}

/** The bits of the nearest f16. */
export function halfBits(value: number): number {
  const size = Math.abs(value);
  const sign = value < 0 || Object.is(value, -0) ? 0x8000 : 0;
  if (!(size < 65520)) return Number.isNaN(value) ? 0x7e00 : sign | 0x7c00;
  const exponent = Math.max(-14, exponentOf(size));
  // The leading one, and any carry from rounding, add to the exponent's field.
  return sign | (((exponent + 14) << 10) + roundToEven(size * 2 ** (10 - exponent)));
}

export function halfOf(bits: number): number {
  const [field, fraction] = [(bits >> 10) & 31, bits & 1023];
  const sign = bits & 0x8000 ? -1 : 1;
  if (field === 31) return fraction ? NaN : sign * Infinity;
  return sign * (field ? 1024 + fraction : fraction) * 2 ** (Math.max(1, field) - 25);
}

/** Brings the exact result of an operation into a type, wrapping or rounding as the GPU does. */
export const WRAP: Record<Scalar, (value: number) => number> = {
  bool: (value) => (value === 0 ? 0 : 1),
  i32: (value) => value | 0,
  u32: (value) => value >>> 0,
  f32: Math.fround,
  f16: (value) => halfOf(halfBits(value)),
  'abstract-int': (value) => Math.trunc(value) + 0,
  'abstract-float': (value) => value,
};

/** Whether a literal's value can be had in a type. A float may be rounded. */
export function fits(value: number, scalar: Scalar): boolean {
  if (scalar === 'abstract-int') return Math.abs(value) <= 2 ** 63;
  return isFloat(scalar) ? Number.isFinite(WRAP[scalar](value)) : WRAP[scalar](value) === value;
}

export function readScalar(view: DataView, at: number, scalar: Scalar): number {
  if (scalar === 'f32') return view.getFloat32(at, true);
  if (scalar === 'f16') return halfOf(view.getUint16(at, true));
  return scalar === 'i32' ? view.getInt32(at, true) : view.getUint32(at, true);
}

export function writeScalar(view: DataView, at: number, scalar: Scalar, value: number): void {
  if (scalar === 'f32') view.setFloat32(at, value, true);
  else if (scalar === 'f16') view.setUint16(at, halfBits(value), true);
  else view.setUint32(at, value, true);
}
