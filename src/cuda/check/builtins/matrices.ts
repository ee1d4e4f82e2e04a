// The tensor cores, for library/wmma.cu. A fragment is a struct that holds a lane's share of a matrix.
import { Misuse, spanOf } from '../../../simulator/fault.ts';
import { constant } from '../constants.ts';
import { convert, decayed } from '../convert.ts';
import { requireAssignable } from '../operators.ts';
import type { Tile } from '../primitives.ts';
import type { Expr } from '../tree.ts';
import { elementOf, plain, UNSIGNED, VOID } from '../types.ts';
import { constantAt, primitiveNode, requireCount, type Builtin, type Call } from './call.ts';

/** The argument, if it is a 32nd of a matrix of this size. */
function fragmentAt({ name, args }: Call, index: number, rows: number, columns: number): Expr {
  const { type } = args[index];
  const share = type.kind === 'struct' && type.members.length === 1 && type.members[0].type;
  const isShare = share && share.kind === 'array' && share.target.kind === 'scalar';
  const isShaped = [rows, columns].every((size) => [4, 8, 16, 32].includes(size));
  if (isShare && isShaped && 32 * share.count === rows * columns) return args[index];
  throw new Misuse(`${name} needs a fragment, and is given ${elementOf(type).name}.`);
}

function assignment({ span }: Call, target: Expr, value: Expr): Expr {
  requireAssignable(target);
  return { kind: 'assign', type: plain(target.type), target, value, ...spanOf(span) };
}

/** (fragment, pointer, ldm, lines, lineLength, isAccumulator, isTransposed) */
function transfer(name: 'loadMatrix' | 'storeMatrix'): Builtin {
  return (call) => {
    requireCount(call, 7);
    const tile: Tile = {
      lines: constantAt(call, 3),
      lineLength: constantAt(call, 4),
      isAccumulator: constantAt(call, 5) !== 0,
      isTransposed: constantAt(call, 6) !== 0,
    };
    const fragment = fragmentAt(call, 0, tile.lines, tile.lineLength);
    const args = [decayed(call.args[1]), convert(call.args[2], UNSIGNED)];
    if (args[0].type.kind !== 'pointer') throw new Misuse(`${call.name} needs a pointer.`);
    if (name === 'storeMatrix')
      return primitiveNode(call, { name, tile }, VOID, [...args, fragment]);
    const loaded = primitiveNode(call, { name, tile }, plain(fragment.type), args);
    return assignment(call, fragment, loaded);
  };
}

/** (d, a, b, c, m, n, k, whether a is column-major, whether b is) */
function product(call: Call): Expr {
  requireCount(call, 9);
  const [m, n, k] = [4, 5, 6].map((index) => constantAt(call, index));
  const isColumnMajor = { a: constantAt(call, 7) !== 0, b: constantAt(call, 8) !== 0 };
  const d = fragmentAt(call, 0, m, n);
  const args = [fragmentAt(call, 1, m, k), fragmentAt(call, 2, k, n), fragmentAt(call, 3, m, n)];
  const value = primitiveNode(
    call,
    {
      name: 'matrixProduct',
      caller: 'mma_sync',
      isMasked: true,
      shape: { m, n, k },
      isColumnMajor,
    },
    plain(d.type),
    [...args, constant(0xffffffffn, UNSIGNED, call.span)],
  );
  return assignment(call, d, value);
}

export const MATRICES = new Map<string, Builtin>([
  ['__builtin_load_matrix', transfer('loadMatrix')],
  ['__builtin_store_matrix', transfer('storeMatrix')],
  ['__builtin_matrix_product', product],
]);
