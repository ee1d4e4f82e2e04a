// What the lanes of a warp do together. The library passes the name that the reader wrote first, and the
// mask last if there is one: __builtin_ballot("__any_sync", holds, mask).
import { Misuse } from '../../../simulator/fault.ts';
import { convert } from '../convert.ts';
import type { Fold, WarpPrimitive } from '../primitives.ts';
import type { Expr } from '../tree.ts';
import { BOOL, commonType, INT, isFloat, plain, promoted, UNSIGNED } from '../types.ts';
import { VOID, type Type } from '../types.ts';
import { isHip, numberType, primitiveNode, requireCount, textAt } from './call.ts';
import type { Builtin, Call } from './call.ts';

/** `typesOf` gives the parameters' types and the result's, from the first argument. */
function warpBuiltin(
  name: Exclude<WarpPrimitive['name'], 'fold' | 'matrixProduct'>,
  typesOf: (call: Call) => { params: Type[]; result: Type },
): Builtin {
  return (given) => {
    const call = { ...given, name: textAt(given, 0), args: given.args.slice(1) };
    if (name !== 'syncWarp' && call.args.length === 0) requireCount(call, 1);
    const { params, result } = typesOf(call);
    const isMasked = call.args.length > params.length;
    requireCount(call, params.length + Number(isMasked));
    const args = call.args.map((arg, i) => convert(arg, params.at(i) ?? UNSIGNED));
    return primitiveNode(call, { name, caller: call.name, isMasked }, result, args);
  };
}

/** A group shuffles a value of any type. The functions whose names begin with “__” take only numbers. */
function shuffledType({ name, args: [{ type }] }: Call): Type {
  if (!name.startsWith('__') || type.name === 'half2' || type.name === '__nv_bfloat162')
    return plain(type);
  if (type.kind === 'scalar') return promoted(type);
  const advice = type.kind === 'struct' ? ' Shuffle its members one at a time.' : '';
  throw new Misuse(`${name} takes a number, and is given ${type.name}.${advice}`);
}

/** `__reduce_add_sync(mask, value)` and its kin. */
function reduction(by: Fold): Builtin {
  return (call) => {
    requireCount(call, 2);
    const [mask, value] = call.args;
    const given = commonType(numberType(call, value), INT);
    const isBitwise = by === 'and' || by === 'or' || by === 'xor';
    if (!isBitwise && (isFloat(given) || given.size !== 4))
      throw new Misuse(
        `${call.name} takes only int and unsigned, and is given ${given.name}. Reduce it with __shfl_xor_sync in a loop.`,
      );
    const type = isBitwise ? UNSIGNED : given;
    const args = [convert(value, type), convert(mask, UNSIGNED)];
    return primitiveNode(call, { name: 'fold', by, caller: call.name, isMasked: true }, type, args);
  };
}

/** Only HIP still has these. */
function withoutMask({ name }: Call): Expr {
  throw new Misuse(
    `${name} does not compile for today’s GPUs. Write ${name}_sync, with the mask of the lanes first, such as 0xffffffff. If this is HIP, include <hip/hip_runtime.h>.`,
  );
}

export const WARPS = new Map<string, Builtin>([
  ['__builtin_sync_warp', warpBuiltin('syncWarp', () => ({ params: [], result: VOID }))],
  ['__builtin_ballot', warpBuiltin('ballot', () => ({ params: [BOOL], result: UNSIGNED }))],
  [
    '__builtin_shuffle',
    warpBuiltin('shuffle', (call) => {
      const type = shuffledType(call);
      return { params: [type, UNSIGNED], result: type };
    }),
  ],
  [
    '__builtin_match',
    warpBuiltin('match', (call) => ({
      params: [promoted(numberType(call, call.args[0]))],
      result: UNSIGNED,
    })),
  ],
]);

for (const by of ['add', 'min', 'max', 'and', 'or', 'xor'] as const)
  WARPS.set(`__reduce_${by}_sync`, reduction(by));

for (const name of ['shfl', 'shfl_up', 'shfl_down', 'shfl_xor', 'ballot', 'any', 'all'])
  WARPS.set(`__${name}`, (call) => (isHip(call) ? undefined : withoutMask(call)));
