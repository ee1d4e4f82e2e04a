// What only a translation may call. On a GPU, it does the same in longer ways.
//   pun<T>(&place)      the same address, as a pointer to T, so that a wide load stays one request
//   warpBarrier()       orders the memory of one warp
//   trace(k, values…)   prints the origin's text k, and trap(k) ends the run with it
//   atomicAdd(&x, 1.5)  any atomic function on a plain scalar, and CUDA's atomicInc and atomicDec
import { CUDA_ATOMICS } from '../functions/atomics.ts';
import type { Name } from '../syntax/tree.ts';
import { pointerType, type Type } from '../types.ts';
import { pointee } from './access.ts';
import { intrinsicSignature, matched, NOTHING } from './calls.ts';
import { resolveType } from './resolve-type.ts';
import type { Scope } from './scope.ts';
import type { Expr } from './tree.ts';
import { concretised } from './values.ts';

export function dialectCall(
  { name, template }: Name,
  args: Expr[],
  scope: Scope,
  line: number,
): Expr | undefined {
  if (/^(warpBarrier|trace|trap)$/.test(name))
    return { kind: 'intrinsic', type: NOTHING, line, name, args: args.map(concretised) };
  const pointer = args.at(0)?.type;
  if (pointer?.kind !== 'pointer') return undefined;
  if (name === 'pun') {
    const type = pointerType(resolveType(template[0], scope), pointer.access);
    return { kind: 'member', type, line, base: pointee(args[0]), offset: 0, isPun: true };
  }
  if (!CUDA_ATOMICS.has(name)) return undefined;
  const first = {
    ...args[0],
    type: { ...pointer, target: { ...pointer.target, kind: 'atomic' } as Type },
  };
  const [params, type] = intrinsicSignature(/Inc|Dec/.test(name) ? 'atomicAdd' : name, [first]) as [
    Type[],
    Type,
  ];
  return {
    kind: 'intrinsic',
    type,
    line,
    name,
    args: matched(name, [first, ...args.slice(1)], params),
  };
}
