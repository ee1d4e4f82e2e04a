// Finds the outputs that a launch leaves as they were, as when its grid is too small.
import { quote } from '../runtime/faults.ts';
import { execute } from '../simulator/execute.ts';
import { LIMITS } from '../simulator/limits.ts';
import type { BoundKernel } from './kernel.ts';
import { addressOf } from './layout.ts';
import type { Result } from './results.ts';
import { setupWork } from './schedules.ts';
import type { Stepped } from './step.ts';

/** A zero may have been stored, so it takes a second run to tell, which a larger launch goes without. */
const MOST_WORK = LIMITS.work / 50;

interface Use {
  /** The words that were stored to. */
  written: Set<number>;
  isRead?: boolean;
  isAtomic?: boolean;
}

function usesOf({ launch }: BoundKernel, { width, seed }: Stepped): Map<string, Use> {
  const uses = new Map<string, Use>();
  execute(launch, {
    width,
    seed,
    onRequest({ write, isAtomic }, words, buffer) {
      if (buffer === undefined) return;
      const use = uses.get(buffer) ?? { written: new Set() };
      uses.set(buffer, use);
      use.isRead ||= !write;
      use.isAtomic ||= isAtomic;
      if (write) for (const word of words) use.written.add(word);
    },
  });
  return uses;
}

/** A note, if a buffer was written from its start and only so far. */
function unwrittenEnd(result: Result, { written }: Use): string[] {
  const { name, numbers } = result;
  const isWritten = (entry: number): boolean =>
    Number(numbers[entry]) !== 0 || written.has(addressOf(result, entry) >> 2);
  const flags = Array.from({ length: numbers.length }, (_, entry) => isWritten(entry));
  const first = flags.indexOf(false);
  if (first <= 0 || flags.includes(true, first)) return [];
  const last = first < flags.length - 1 ? ` to ${name}[${flags.length - 1}]` : '';
  return [`No thread wrote ${name}[${first}]${last}. Does the grid have enough threads?`];
}

/** An output is a buffer that starts as zeros. A guessed length says nothing of how much of one should be written. */
export function unwrittenNotes(bound: BoundKernel, stepped: Stepped, isGuess: boolean): string[] {
  const given = bound.launch.passes.flatMap(({ buffers }) => [...buffers.values()]);
  const suspects = stepped.results.filter(({ name, numbers, expected }) => {
    if (expected || !given.includes(name) || bound.launch.buffers.get(name)?.contents) return false;
    return Number(numbers[numbers.length - 1]) === 0;
  });
  const isLarge = stepped.work + setupWork(bound.launch) > MOST_WORK;
  if (suspects.length === 0 || stepped.isHalted || isLarge) return [];
  const uses = usesOf(bound, stepped);
  return suspects.flatMap((result) => {
    const use = uses.get(result.name);
    if (use?.written.size) return isGuess || use.isAtomic ? [] : unwrittenEnd(result, use);
    const isZeros = Array.from(result.numbers, Number).every((value) => value === 0);
    const isInput = use?.isRead && !result.isOutput;
    return isZeros && !isInput ? [`No thread wrote to ${quote(result.name)}.`] : [];
  });
}
