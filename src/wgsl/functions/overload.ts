// An operator or a built-in function is a list of overloads: a signature, and what it computes.
import { isFloat, WRAP, type Scalar } from '../scalars.ts';
import { leavesOf, type Type } from '../types.ts';

/** One number for each thread of a workgroup. Those of inactive threads mean nothing. */
export type Lanes = Float64Array;
/** The threads that take part in something, in rising order. */
export type Active = readonly number[];

export interface Operation {
  /** A value is a Lanes for each of its scalars. `width` is that of a subgroup. */
  run(result: Lanes[], args: Lanes[][], active: Active, width: number): void;
  /** For one thread: the stepper's own work, and the floating-point operations that it counts. */
  cost: number;
  flops: number;
}

/** An overload, with its letters filled in. */
export interface Instance {
  scalar: Scalar;
  params: Type[];
  result: Type;
}

export interface Overload {
  /**
   * Such as "T T → B". With S the scalar: T is S or a vector of S, V a vector of S, and M a matrix.
   * B, I and U have T's shape, in bool, i32 and u32. Any other word is the name of a type.
   */
  signature: string;
  scalars: readonly Scalar[];
  make(instance: Instance): Operation;
  /** For a result that the signature cannot spell. Without one, the overload does not apply. */
  result?(params: Type[], scalar: Scalar): Type | undefined;
  /** What WGSL refuses to compile, given those of the arguments that are constants. */
  objection?(args: (readonly number[] | undefined)[], scalar: Scalar): string | false | undefined;
  /** It reads other lanes, so it has no constant form. */
  collective?: boolean;
}

export type Overloads = Record<string, Overload[]>;

/** Each list is in the order in which a literal tries them. */
export const FLOATS: Scalar[] = ['abstract-float', 'f32', 'f16'];
export const WORDS: Scalar[] = ['i32', 'u32'];
export const INTEGERS: Scalar[] = ['abstract-int', ...WORDS];
export const NUMBERS: Scalar[] = [...INTEGERS, ...FLOATS];
export const SIGNED = NUMBERS.filter((scalar) => scalar !== 'u32');
export const SCALARS: Scalar[] = [...NUMBERS, 'bool'];

export type Formula = (a: number, b: number, c: number, d: number) => number;

/** Applies a formula to each component. A scalar goes with every component. */
export function componentwise(formula: Formula, to: Scalar, parts: number, cost = 1): Operation {
  const wrap = WRAP[to];
  const run: Operation['run'] = (result, args, active) => {
    for (let i = 0; i < parts; i++) {
      const part = (arg = args[0]): Lanes => arg[arg.length > 1 ? i : 0];
      const [out, a, b] = [result[i], part(), part(args[1])];
      // The commonest types get loops of their own, which halves the calls.
      if (args.length <= 2 && to === 'f32') {
        for (const t of active) out[t] = Math.fround(formula(a[t], b[t], 0, 0));
      } else if (args.length <= 2 && to === 'u32') {
        for (const t of active) out[t] = formula(a[t], b[t], 0, 0) >>> 0;
      } else if (args.length <= 2 && to === 'i32') {
        for (const t of active) out[t] = formula(a[t], b[t], 0, 0) | 0;
      } else {
        const [c, d] = [part(args[2]), part(args[3])];
        for (const t of active) out[t] = wrap(formula(a[t], b[t], c[t], d[t]));
      }
    }
  };
  return { run, cost: parts * (cost + (to === 'f16' ? 40 : 1)), flops: 0 };
}

interface Extras extends Pick<Overload, 'objection' | 'result'> {
  /** For each component of a float, or worked out for the whole. */
  flops?: number | ((instance: Instance) => number);
  cost?: number;
}

function flopsOf({ flops = 0 }: Extras, instance: Instance): number {
  if (!isFloat(instance.scalar)) return 0;
  return typeof flops === 'number' ? flops * instance.params[0].parts : flops(instance);
}

/** An overload that works on each component apart. */
export function each(
  signature: string,
  scalars: readonly Scalar[],
  formulaFor: (scalar: Scalar) => Formula,
  { flops = 0, cost, objection }: Extras & { flops?: number } = {},
): Overload {
  const make = ({ scalar, result }: Instance): Operation => ({
    ...componentwise(
      formulaFor(scalar),
      signature.endsWith('B') ? 'bool' : scalar,
      result.parts,
      cost,
    ),
    flops: isFloat(scalar) ? flops * result.parts : 0,
  });
  return { signature, scalars, make, objection };
}

/** An overload that takes one thread's arguments whole, each as the list of its scalars. */
export function whole(
  signature: string,
  scalars: readonly Scalar[],
  formula: (args: number[][], instance: Instance) => number[],
  extras: Extras = {},
): Overload {
  function make(instance: Instance): Operation {
    const wraps = leavesOf(instance.result).map(({ scalar }) => WRAP[scalar]);
    const run: Operation['run'] = (result, args, active) => {
      for (const t of active) {
        const values = args.map((parts) => parts.map((part) => part[t]));
        formula(values, instance).forEach((value, i) => (result[i][t] = wraps[i](value)));
      }
    };
    const parts = instance.params.reduce((sum, type) => sum + type.parts, wraps.length);
    const flops = flopsOf(extras, instance);
    const cost = 20 + (extras.cost ?? 8) * (parts + flops);
    return { run, cost: instance.scalar === 'f16' ? 2 * cost : cost, flops };
  }
  return { signature, scalars, make, result: extras.result, objection: extras.objection };
}
