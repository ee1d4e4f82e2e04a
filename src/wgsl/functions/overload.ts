// An operator or a built-in function is a list of overloads: a signature, and the IR that it becomes.
import type { Builder } from '../../simulator/ir/builder.ts';
import type { Operand } from '../../simulator/ir/ir.ts';
import { isFloat, irTypeOf, type Scalar } from '../scalars.ts';
import { leavesOf, type Type } from '../types.ts';
import { Term } from './term.ts';

/** Writes the instructions, and no branch. A value is the list of its scalars. */
export type Operation = (builder: Builder, args: readonly (readonly Operand[])[]) => Operand[];

/** An overload, with its letters filled in. */
export interface Instance {
  /** The operator's or the function's. */
  name: string;
  scalar: Scalar;
  params: Type[];
  result: Type;
}

/** What WGSL refuses to compile, given those of the arguments that are constants. */
export type Validator = (
  args: (readonly number[] | undefined)[],
  scalar: Scalar,
) => string | false | undefined;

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
  validate?: Validator;
  /** It reads other lanes, so it has no constant form. */
  isCollective?: boolean;
}

export type Overloads = Record<string, Overload[]>;

/** Each list is in the order in which a literal tries them. */
export const FLOATS: Scalar[] = ['abstract-float', 'f32', 'f16'];
export const WORDS: Scalar[] = ['i32', 'u32'];
export const INTEGERS: Scalar[] = ['abstract-int', ...WORDS];
export const NUMBERS: Scalar[] = [...INTEGERS, ...FLOATS];
export const SIGNED = NUMBERS.filter((scalar) => scalar !== 'u32');
export const SCALARS: Scalar[] = [...NUMBERS, 'bool'];

/** Of one component of each argument. */
export type Formula = (...args: Term[]) => Term;
/** Of whole arguments. */
export type WholeFormula = (args: Term[][], instance: Instance) => Term[];

export interface Traits extends Pick<Overload, 'validate' | 'result'> {
  /** What it counts as on floats: so many for each component, or so many in all. */
  flops?: number | ((instance: Instance) => number);
  /** It is worked out in f64, so that its result is rounded only once. */
  isWidened?: boolean;
}

function flopsOf({ flops = 0 }: Traits, instance: Instance): number {
  if (!isFloat(instance.scalar)) return 0;
  if (typeof flops !== 'number') return flops(instance);
  return flops * Math.max(...instance.params.map(({ parts }) => parts));
}

/** The formula's terms are converted to the scalars of the result. */
export function operationOf(
  result: Type,
  formula: (args: Term[][]) => Term[],
  flops = 0,
): Operation {
  const types = leavesOf(result).map(({ scalar }) => irTypeOf(scalar));
  return (builder, args) =>
    builder.asFlops(flops, () => {
      const terms = formula(args.map((parts) => parts.map((part) => new Term(builder, part))));
      return terms.map((term, i) => term.to(types[i]).operand);
    });
}

/** An overload that takes its arguments whole. */
export function whole(
  signature: string,
  scalars: readonly Scalar[],
  formula: WholeFormula,
  traits: Traits = {},
): Overload {
  const widened = (terms: Term[]): Term[] => terms.map((term) => term.to('f64'));
  const make = (instance: Instance): Operation =>
    operationOf(
      instance.result,
      (args) => formula(traits.isWidened ? args.map(widened) : args, instance),
      flopsOf(traits, instance),
    );
  return { signature, scalars, make, result: traits.result, validate: traits.validate };
}

/** An overload that works on each component apart. A scalar goes with every component. */
export function each(
  signature: string,
  scalars: readonly Scalar[],
  formula: Formula,
  traits: Traits = {},
): Overload {
  const componentwise: WholeFormula = (args, { result }) =>
    Array.from({ length: result.parts }, (_, i) =>
      formula(...args.map((parts) => parts[parts.length > 1 ? i : 0])),
    );
  return whole(signature, scalars, componentwise, traits);
}
