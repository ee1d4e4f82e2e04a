// Hostile schedules. A GPU promises no order among blocks, warps, or the lanes of an atomic, so a small
// launch is run in several, and its results are compared.
import { isFloat } from '../simulator/ir/scalars.ts';
import type { SimulatedLaunch } from '../simulator/launch.ts';
import { LIMITS } from '../simulator/limits.ts';
import type { Execution } from '../simulator/trace.ts';
import { differences } from './compare.ts';
import { typeAt } from './layout.ts';
import type { Result } from './results.ts';

/** The seeds that are tried: rising order, falling order, and some shuffled ones. */
export const SEEDS = [0, 1, 2, 3, 4, 5] as const;
export const LAST_SEED = 2 ** 31 - 1;

/** What the other schedules of one launch may cost together. */
const SPARE_WORK = LIMITS.work / 4;
const BYTE_WORK = 5;

/** Follows "in". */
export function scheduleName(seed: number): string {
  return ['rising order', 'falling order'][seed] ?? `shuffled order ${seed}`;
}

/** Whether another schedule could give anything else. */
export function isWorthReordering({
  mayDependOnOrder,
  findings,
  fault,
}: Pick<Execution, 'mayDependOnOrder' | 'findings' | 'fault'>): boolean {
  return !fault && (mayDependOnOrder || findings.some(({ kind }) => kind === 'race'));
}

/** What it costs to fill a launch's buffers and to compare them, which may be more than its run. */
export function setupWork({ buffers }: SimulatedLaunch): number {
  return BYTE_WORK * [...buffers.values()].reduce((sum, { bytes }) => sum + bytes, 0);
}

/** As many as a launch of so much work can afford, and no fewer than `fewest`. */
export function otherSeeds(seed: number, work: number, fewest: number): number[] {
  const count = Math.max(fewest, Math.floor(SPARE_WORK / Math.max(1, work)));
  return SEEDS.filter((other) => other !== seed).slice(0, count);
}

/**
 * What reordering a sum of all the inputs could change it by. Terms of both signs may cancel, and leave
 * an error that is large beside the sum itself.
 */
export function roundingOf(results: readonly Result[], unit: number): number {
  let total = 0;
  for (const { numbers, types, isOutput } of results) {
    if (isOutput || !types.every(isFloat)) continue;
    for (const value of numbers) if (Number.isFinite(value)) total += Math.abs(Number(value));
  }
  return 4 * unit * total;
}

export interface Difference {
  /** The buffer, as each of the two runs left it. */
  own: Result;
  other: Result;
  entry: number;
}

/** For each buffer that two runs left different by more than rounding, the first such entry. */
export function differencesBetween(
  results: readonly Result[],
  others: readonly Result[],
): Difference[] {
  return results.flatMap((own, i) => {
    const other = others[i];
    const entries = differences(own.types, other.numbers, own.numbers);
    if (entries.length === 0) return [];
    const rounding = roundingOf(results, own.types.includes('f64') ? 2 ** -53 : 2 ** -24);
    const isRounding = (entry: number): boolean =>
      isFloat(typeAt(own, entry)) &&
      Math.abs(Number(own.numbers[entry]) - Number(other.numbers[entry])) <= rounding;
    const entry = entries.find((each) => !isRounding(each));
    return entry === undefined ? [] : { own, other, entry };
  });
}
