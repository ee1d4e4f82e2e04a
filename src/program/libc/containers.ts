// The faults that C++'s containers find in their own use. library/include/bits/faults.h.cu calls these.
import { KernelFault } from '../../simulator/fault.ts';
import type { ProgramContext, SystemCalls } from '../context.ts';
import { textAt } from './strings.ts';

function outside(container: string, index: bigint, size: bigint): string {
  const start = `Index ${index} is outside this ${container}`;
  if (size > 0n) return `${start}, whose size() is ${size}: it has elements 0 to ${size - 1n}.`;
  const advice = container === 'vector' ? ' Give it a size with resize(), or use push_back().' : '';
  return `${start}, which is empty.${advice}`;
}

export function containerCalls({ process }: ProgramContext): SystemCalls {
  const text = (pointer: bigint): string => textAt(process.memory, pointer);
  const fail = (message: string): never => {
    throw new KernelFault('bounds', process.span, message);
  };
  return {
    outsideContainer: (container: bigint, index: bigint, size: bigint) =>
      fail(outside(text(container), index, size)),
    emptyContainer: (container: bigint, method: bigint) =>
      fail(`${text(method)}() needs an element, and this ${text(container)} is empty.`),
    strayIterator: (container: bigint, method: bigint) =>
      fail(
        `${text(method)}() is given an iterator that is outside this ${text(container)}. Is it end(), or from before the ${text(container)} changed?`,
      ),
    elementAtEnd: () =>
      fail('This iterator is at end(), where there is no element. Did a find() find nothing?'),
  };
}
