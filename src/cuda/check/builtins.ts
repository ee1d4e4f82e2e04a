// The functions that the checker knows itself. The headers in src/cuda/library build the rest from them.
import { Misuse, type Span } from '../../simulator/fault.ts';
import { ATOMICS } from './builtins/atomics.ts';
import { requireCount, type Builtin } from './builtins/call.ts';
import { INTRINSICS } from './builtins/intrinsics.ts';
import { MATHS_FUNCTIONS } from './builtins/maths.ts';
import { MATRICES } from './builtins/matrices.ts';
import { WARPS } from './builtins/warps.ts';
import { construct } from './initialise.ts';
import { printf } from './printf.ts';
import { unsupported, type Scope } from './scope.ts';
import type { Expr } from './tree.ts';
import { BUILT_IN_TYPES, type StructType } from './types.ts';

/** `make_float4` and its kin. */
function maker(vector: StructType): Builtin {
  return (call) => {
    if (call.args.length !== vector.members.length && call.scope.file.unit.headers.length > 0)
      throw unsupported(`this form of ${call.name}, which is a header’s`);
    requireCount(call, vector.members.length);
    return construct(vector, call.args, call.span);
  };
}

const BUILTINS = new Map<string, Builtin>([
  ...MATHS_FUNCTIONS,
  ...ATOMICS,
  ...WARPS,
  ...MATRICES,
  ...INTRINSICS,
  ['printf', printf],
]);

for (const [name, type] of BUILT_IN_TYPES)
  if (type.kind === 'struct' && type.isVector) BUILTINS.set(`make_${name}`, maker(type));

/** What a misspelt name may have meant. */
export const BUILTIN_NAMES = [...BUILTINS.keys()];

interface Arguments {
  args: () => Expr[];
  /** Whether a function of this name is declared for just these. */
  isOwn: () => boolean;
}

/** Undefined where the call is for a declared function. */
export function builtinCall(
  name: string,
  { args, isOwn }: Arguments,
  scope: Scope,
  span: Span,
): Expr | undefined {
  const builtin = BUILTINS.get(name);
  if (!builtin || isOwn()) return undefined;
  const call = { name, args: args(), scope, span };
  try {
    return builtin(call);
  } catch (error) {
    // What CUDA lacks may have been added, such as an atomicMax for floats, or a min for vectors.
    if (error instanceof Misuse && scope.overloads(name).length > 0) return undefined;
    throw error;
  }
}
