// Barriers, fences, bits, asynchronous copies, and the library's ways to report a fault.
import { quote } from '../../../runtime/faults.ts';
import { Misuse, type FaultKind } from '../../../simulator/fault.ts';
import type { Wording } from '../../../simulator/ir/ir.ts';
import { constant } from '../constants.ts';
import { convert, decayed } from '../convert.ts';
import { formatted } from '../printf-format.ts';
import { unsupported } from '../scope.ts';
import type { Expr } from '../tree.ts';
import { BFLOAT16, BOOL, DOUBLE, FLOAT, HALF, INT, LONG_LONG, SHORT, UNSIGNED } from '../types.ts';
import { UNSIGNED_LONG_LONG, UNSIGNED_SHORT, VOID, type Type } from '../types.ts';
import { constantAt, fixed, primitiveNode, requireCount, textAt } from './call.ts';
import type { Builtin, Call } from './call.ts';

const bitcast = (from: Type, to: Type): Builtin => fixed({ name: 'bitcast' }, [from], to);

/** `__builtin_fail("x > 0")`. */
function failure(call: Call): Expr {
  const words = `fails the assertion ${quote(textAt(call, 0))}.`;
  return primitiveNode(call, { name: 'trap', wording: () => words }, VOID, []);
}

/** `__builtin_require(holds, "passes %d, which …", n)`. The words follow "Thread 3 of block 0". */
function requirement(faultKind: FaultKind): Builtin {
  return (call) => {
    const format = textAt(call, 1);
    const wording: Wording = (values, stringAt) => formatted(format, values, stringAt);
    const values = call.args.slice(2).map((arg) => convert(arg, LONG_LONG));
    const args = [convert(call.args[0], BOOL), ...values];
    return primitiveNode(call, { name: 'require', faultKind, wording }, VOID, args);
  };
}

/** `__builtin_copy_async(shared, global, 16)`. */
function copyAsync(call: Call): Expr {
  requireCount(call, 3);
  const bytes = constantAt(call, 2);
  const pointers = call.args.slice(0, 2).map(decayed);
  if (![4, 8, 16].includes(bytes) || pointers.some(({ type }) => type.kind !== 'pointer'))
    throw new Misuse('An asynchronous copy takes two pointers, and moves 4, 8 or 16 bytes.');
  return primitiveNode(call, { name: 'copyAsync', bytes }, VOID, pointers);
}

function refusal(errorOf: (words: string) => Misuse): Builtin {
  return (call) => {
    throw errorOf(textAt(call, 0));
  };
}

export const INTRINSICS = new Map<string, Builtin>(
  Object.entries({
    __syncthreads: fixed({ name: 'barrier', reach: 'block' }, [], VOID),
    __syncthreads_count: fixed({ name: 'barrier', reach: 'block' }, [BOOL], INT),
    __builtin_sync_grid: fixed({ name: 'barrier', reach: 'grid' }, [], VOID),
    __threadfence_block: fixed({ name: 'fence', reach: 'block' }, [], VOID),
    __threadfence: fixed({ name: 'fence', reach: 'grid' }, [], VOID),
    __threadfence_system: fixed({ name: 'fence', reach: 'grid' }, [], VOID),
    __builtin_thread: fixed({ name: 'thread' }, [], UNSIGNED),
    __builtin_lane: fixed({ name: 'lane' }, [], UNSIGNED),

    __builtin_popcount32: fixed({ name: 'popcount' }, [UNSIGNED], UNSIGNED),
    __builtin_popcount64: fixed({ name: 'popcount' }, [UNSIGNED_LONG_LONG], UNSIGNED_LONG_LONG),
    __builtin_clz32: fixed({ name: 'leadingZeros' }, [UNSIGNED], UNSIGNED),
    __builtin_clz64: fixed({ name: 'leadingZeros' }, [UNSIGNED_LONG_LONG], UNSIGNED_LONG_LONG),

    __float_as_int: bitcast(FLOAT, INT),
    __float_as_uint: bitcast(FLOAT, UNSIGNED),
    __int_as_float: bitcast(INT, FLOAT),
    __uint_as_float: bitcast(UNSIGNED, FLOAT),
    __double_as_longlong: bitcast(DOUBLE, LONG_LONG),
    __longlong_as_double: bitcast(LONG_LONG, DOUBLE),
    __half_as_short: bitcast(HALF, SHORT),
    __half_as_ushort: bitcast(HALF, UNSIGNED_SHORT),
    __short_as_half: bitcast(SHORT, HALF),
    __ushort_as_half: bitcast(UNSIGNED_SHORT, HALF),
    __bfloat16_as_short: bitcast(BFLOAT16, SHORT),
    __bfloat16_as_ushort: bitcast(BFLOAT16, UNSIGNED_SHORT),
    __short_as_bfloat16: bitcast(SHORT, BFLOAT16),
    __ushort_as_bfloat16: bitcast(UNSIGNED_SHORT, BFLOAT16),

    __builtin_copy_async: copyAsync,
    __pipeline_commit: fixed({ name: 'commitCopies' }, [], VOID),
    __pipeline_wait_prior: fixed({ name: 'waitCopies' }, [UNSIGNED], VOID),

    __builtin_is_device: ({ scope, span }: Call) =>
      constant(BigInt(scope.file.side === 'device'), BOOL, span),
    __builtin_fail: failure,
    __builtin_require: requirement('barrier'),
    __builtin_require_aligned: requirement('bounds'),
    // Where a function that holds one of these is used, the kernel is refused.
    __builtin_refuse: refusal((words) => new Misuse(words)),
    __builtin_unsupported: refusal(unsupported),
  }),
);
