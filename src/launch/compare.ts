// Whether two buffers hold the same, but for rounding.
import { isFloat, type Scalar, type Value } from '../simulator/ir/scalars.ts';

/** A GPU may fuse, reorder and approximate, so floats need only be close. Integers must be equal. */
const TOLERANCES: Partial<Record<Scalar, number>> = {
  f64: 1e-10,
  f32: 1e-4,
  f16: 2e-2,
  bf16: 1e-1,
};

export const toleranceOf = (type: Scalar): number => TOLERANCES[type] ?? 0;

/** The mean size of the finite floats. */
export function typicalOf(types: readonly Scalar[], entries: ArrayLike<Value>): number {
  const floats = types.map(isFloat);
  let typical = 0;
  for (let i = 0; i < entries.length; i++) {
    const size = floats[i % floats.length] ? Math.abs(Number(entries[i])) : 0;
    if (Number.isFinite(size)) typical += size / entries.length;
  }
  return typical;
}

/** Exact, also between a bigint and a number. */
export const isSame = (a: Value, b: Value): boolean => (a <= b && a >= b) || Object.is(a, b);

/** The entries that differ. Cancellation leaves errors in proportion to a typical entry, and not to the entry itself. */
export function differences(
  types: readonly Scalar[],
  found: ArrayLike<Value>,
  wanted: ArrayLike<Value>,
): number[] {
  const tolerances = types.map(toleranceOf);
  const wrong: number[] = [];
  let typical: number | undefined;
  for (let i = 0; i < wanted.length; i++) {
    if (isSame(found[i], wanted[i])) continue;
    typical ??= typicalOf(types, wanted);
    const goal = Number(wanted[i]);
    const slack = tolerances[i % types.length] * Math.max(Math.abs(goal), typical);
    const isClose = slack > 0 && slack < Infinity && Math.abs(Number(found[i]) - goal) <= slack;
    if (!isClose) wrong.push(i);
  }
  return wrong;
}
