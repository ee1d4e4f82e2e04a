// WGSL's scalars, and the IR's that hold them.
import * as ir from '../simulator/ir/scalars.ts';

export type Scalar = 'bool' | 'i32' | 'u32' | 'f32' | 'f16' | 'abstract-int' | 'abstract-float';

/** An abstract number, such as 1 or 1.5, has 64 bits until it is given a type. */
export function irTypeOf(scalar: Scalar): ir.Scalar {
  if (scalar === 'abstract-int') return 'i64';
  return scalar === 'abstract-float' ? 'f64' : scalar;
}

export const isAbstract = (scalar: Scalar): boolean => irTypeOf(scalar) !== scalar;
export const isFloat = (scalar: Scalar): boolean => ir.isFloat(irTypeOf(scalar));
export const isInteger = (scalar: Scalar): boolean => scalar !== 'bool' && !isFloat(scalar);

/** Whether a value can be had in a type. A float may be rounded. */
export function fits(value: ir.Value, scalar: Scalar): boolean {
  const type = irTypeOf(scalar);
  if (isFloat(scalar)) return Number.isFinite(ir.rounded(Number(value), type));
  return (
    Number.isInteger(Number(value)) && BigInt(ir.wrapped(BigInt(value), type)) === BigInt(value)
  );
}

/** A value that fits a type, as that type holds it. */
export function asScalar(value: ir.Value, scalar: Scalar): ir.Value {
  const type = irTypeOf(scalar);
  return isFloat(scalar) ? ir.rounded(Number(value), type) : ir.wrapped(BigInt(value), type);
}
