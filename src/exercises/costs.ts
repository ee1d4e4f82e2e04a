// What an exercise may ask to be cheap. Each is a total, which useless work can only raise.
import type { Totals } from '../simulator/trace.ts';

export const WARP = 32;

interface Cost {
  /** Follows the number. */
  unit: string;
  of(totals: Totals): number;
}

export const COSTS = {
  steps: { unit: 'steps of a warp', of: ({ steps }) => steps },
  idleLanes: {
    unit: 'idle lanes, over all steps',
    of: ({ steps, activeLanes }) => WARP * steps - activeLanes,
  },
  loads: { unit: 'loads from a buffer, counting one for a warp', of: ({ loads }) => loads },
  stores: { unit: 'stores to a buffer, counting one for a warp', of: ({ stores }) => stores },
  loadSectors: { unit: 'sectors loaded', of: ({ loadSectors }) => loadSectors },
  storeSectors: { unit: 'sectors stored', of: ({ storeSectors }) => storeSectors },
  workgroupRequests: {
    unit: 'requests to workgroup memory',
    of: ({ workgroupRequests }) => workgroupRequests,
  },
  bankConflicts: { unit: 'bank conflicts', of: ({ bankConflicts }) => bankConflicts },
  atomics: { unit: 'atomic operations on a buffer', of: ({ atomics }) => atomics },
} satisfies Record<string, Cost>;

export interface Goal {
  cost: keyof typeof COSTS;
  limit: number;
}

export interface Attempt extends Goal {
  value: number;
  isMet: boolean;
}

export function attemptAt(goal: Goal, totals: Totals): Attempt {
  const value = COSTS[goal.cost].of(totals);
  return { ...goal, value, isMet: value <= goal.limit };
}

export function costText(cost: Goal['cost'], value: number): string {
  return `${value.toLocaleString('en', { maximumFractionDigits: 2 })} ${COSTS[cost].unit}`;
}

export const goalText = ({ cost, limit }: Goal): string => `at most ${costText(cost, limit)}`;
