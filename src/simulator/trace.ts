// What a run leaves behind: counts for all warps, and every step of one.
import type { Fault, Thread } from './fault.ts';
import type { Scalar } from '../wgsl/scalars.ts';
import type { Space } from '../wgsl/types.ts';

/** One warp's load or store. */
export interface Request {
  variable: string;
  space: Space;
  write: boolean;
  /** In bytes from the variable's start, or null for an inactive lane. */
  addresses: (number | null)[];
  /** What each lane moves. */
  bytes: number;
  /** Of storage memory. */
  sectors: number[];
  /** Of workgroup memory. */
  conflicts: number;
}

export interface Race extends Fault {
  thread: Thread;
  variable: string;
  address: number;
}

/** One statement, or one condition, done by one warp. */
export interface Step {
  line: number;
  active: boolean[];
  /** The scalars and vectors in sight afterwards. A lane that never had one has null. */
  variables: { name: string; lanes: (string | null)[] }[];
  requests: Request[];
  races: Race[];
  isBarrier?: boolean;
}

export interface Totals {
  steps: number;
  activeLanes: number;
  /** Requests to storage memory, and their sectors. */
  loads: number;
  loadSectors: number;
  stores: number;
  storeSectors: number;
  /** The sectors that they would take if each request's words lay side by side. */
  fewestLoadSectors: number;
  fewestStoreSectors: number;
  /** Requests to workgroup memory, and their conflicts. */
  workgroupRequests: number;
  bankConflicts: number;
  /** Atomic operations on storage memory, one for each lane, and those on workgroup memory. */
  atomics: number;
  workgroupAtomics: number;
  /** Loads of a workgroup's atomic that several threads have changed since the last barrier. */
  earlyLoads: number;
  flops: number;
}

/** No race, strictly. But the answer would depend on which warp is ahead, and in the stepper none ever is. */
export const EARLY_LOAD =
  'An atomic in workgroup memory is read while other threads may still be changing it. A barrier must come between.';

export function noTotals(): Totals {
  const storage = { loads: 0, loadSectors: 0, stores: 0, storeSectors: 0, atomics: 0 };
  const workgroup = { workgroupRequests: 0, bankConflicts: 0, workgroupAtomics: 0, earlyLoads: 0 };
  return {
    steps: 0,
    activeLanes: 0,
    ...storage,
    fewestLoadSectors: 0,
    fewestStoreSectors: 0,
    ...workgroup,
    flops: 0,
  };
}

export interface Follow {
  /** Counted on through repeats. Without it, the first. */
  pass?: number;
  group: number;
  warp: number;
}

/** One variable of storage or workgroup memory, while the followed warp's workgroup runs. */
export interface MemoryLog {
  variable: string;
  space: Space;
  /** The scalars of one element, which repeat, and how many of them make a row of a nested array. */
  scalars: Scalar[];
  columns?: number;
  /** As the workgroup found it. */
  start: Uint32Array;
  /** In threes: the followed warp's next step, the word, and its new bits. Any warp may have stored it. */
  stores: number[];
}

/** Who stored to a place last. `step` counts the steps of that thread's warp, from 1. */
export interface Writer extends Thread {
  line: number;
  step: number;
}

export interface Watch {
  /** The lanes in a warp. */
  width: number;
  /** The warp whose every step is kept. */
  follow?: Follow;
  /** The place whose last writer is wanted. */
  probe?: { buffer: string; address: number };
  /** In the units of `LIMITS.work`. */
  budget?: number;
  /** Sees each request of every warp, with the words that its lanes touch. */
  onRequest?(request: Omit<Request, 'addresses'>, words: readonly number[]): void;
}

/** The share of the lanes that were active, over all steps of all warps. */
export function laneUse(
  { activeLanes, steps }: Pick<Totals, 'activeLanes' | 'steps'>,
  width: number,
): number {
  return steps > 0 ? activeLanes / (steps * width) : 1;
}
