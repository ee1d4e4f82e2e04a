// How much a launch is given to do, so that two times are compared only where that is the same.
import type { TypedLaunch } from '../launch/bind.ts';
import { volumeOf } from '../runtime/launch.ts';

export interface Workload {
  /** The entries of its longest input, or if it has none of its longest buffer. */
  entries: number;
  repeat: number;
  /** Its arguments and parameters, and its threads if no buffer shows its size. Only one kernel's are comparable. */
  settings: string;
}

/** A buffer of no more entries holds parameters, or a total. */
const FEW_ENTRIES = 16;

export function workloadOf({ buffers, passes, repeat }: TypedLaunch): Workload {
  const all = [...buffers.values()];
  const data = all.filter(({ length }) => length > FEW_ENTRIES);
  const inputs = data.filter(({ filler }) => filler);
  const entries = Math.max(0, ...(inputs.length > 0 ? inputs : data).map(({ length }) => length));
  const parameters = all.flatMap(({ length, filler }) => {
    const valueAt = length <= FEW_ENTRIES && filler?.();
    return valueAt ? Array.from({ length }, (_, entry) => valueAt(entry)) : [];
  });
  const scalars = passes.flatMap(({ args }) => args.filter((arg) => typeof arg !== 'object'));
  const threads = passes.map(({ grid, block }) => volumeOf(grid) * volumeOf(block));
  const settings = [passes.length, ...parameters, ...scalars, ...(entries === 0 ? threads : [])];
  return { entries, repeat, settings: settings.join() };
}

export function areAlike(own: Workload, other: Workload, isOneKernel: boolean): boolean {
  if (isOneKernel && own.settings !== other.settings) return false;
  return own.entries === other.entries && own.repeat === other.repeat;
}
