// What the launch's form does about the fields that it does not show.
import type { Amount, WrittenBuffer, WrittenLaunch } from '../launch/format.ts';
import { countOf, sizesOf } from '../launch/formula.ts';
import { BadInput } from '../runtime/faults.ts';

/** Drops each `columns` and `expected` that an edit has outdated, since the form could not mend them. */
export function withoutOutdated(launch: WrittenLaunch): WrittenLaunch {
  function count(amount: Amount | undefined): number | undefined {
    try {
      return amount === undefined ? undefined : countOf(amount, sizesOf(launch), 'a buffer');
    } catch (error) {
      if (error instanceof BadInput) return undefined;
      throw error;
    }
  }
  // While a size or a length is wrong, nothing can be judged by it.
  const hasSizes = count(1) !== undefined;
  function mended(buffer: WrittenBuffer): WrittenBuffer {
    const length = buffer.data?.length ?? count(buffer.length);
    const isResized = length !== undefined && length !== buffer.expected?.length;
    return {
      ...buffer,
      columns: hasSizes && count(buffer.columns) === undefined ? undefined : buffer.columns,
      expected: isResized ? undefined : buffer.expected,
    };
  }
  const buffers = Object.entries(launch.buffers).map(
    ([name, buffer]) => [name, mended(buffer)] as const,
  );
  return { ...launch, buffers: Object.fromEntries(buffers) };
}
