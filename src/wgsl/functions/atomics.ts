// What each atomic function leaves in memory. `given` and `also` are its arguments after the pointer.

type Update = (old: number, given: number, also: number) => number;

export const ATOMICS = new Map<string, Update>([
  ['atomicLoad', (old) => old],
  ['atomicStore', (_, given) => given],
  ['atomicExchange', (_, given) => given],
  ['atomicAdd', (old, given) => old + given],
  ['atomicSub', (old, given) => old - given],
  ['atomicMin', (old, given) => Math.min(old, given)],
  ['atomicMax', (old, given) => Math.max(old, given)],
  ['atomicAnd', (old, given) => old & given],
  ['atomicOr', (old, given) => old | given],
  ['atomicXor', (old, given) => old ^ given],
  // It is allowed to fail for no reason, and here it never does.
  ['atomicCompareExchangeWeak', (old, expected, given) => (old === expected ? given : old)],
]);

export const CUDA_ATOMICS = new Map<string, Update>([
  ...ATOMICS,
  ['atomicInc', (old, most) => (old >= most ? 0 : old + 1)],
  ['atomicDec', (old, most) => (old === 0 || old > most ? most : old - 1)],
]);
