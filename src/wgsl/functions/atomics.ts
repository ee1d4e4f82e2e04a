import type { AtomicOperator } from '../../simulator/ir/ir.ts';

/** WGSL's atomic functions, and the IR's operator for each. */
export const ATOMICS = new Map<string, AtomicOperator>([
  ['atomicLoad', 'load'],
  ['atomicStore', 'store'],
  ['atomicExchange', 'exchange'],
  ['atomicAdd', 'add'],
  ['atomicSub', 'sub'],
  ['atomicMin', 'min'],
  ['atomicMax', 'max'],
  ['atomicAnd', 'and'],
  ['atomicOr', 'or'],
  ['atomicXor', 'xor'],
  // It is allowed to fail for no reason, and here it never does.
  ['atomicCompareExchangeWeak', 'compareExchange'],
]);
