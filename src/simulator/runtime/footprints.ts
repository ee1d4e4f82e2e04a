// The bytes of global memory that a launch was seen to touch. Nothing is in them that it did not.
import type { Allocation } from './allocations.ts';
import { STRENGTH } from './history.ts';
import type { Request } from './request.ts';
import type { Site } from './sites.ts';

/** Of ranges, for each allocation and direction. Later ones are left out. */
const MOST_RANGES = 4096;

export interface Range {
  start: number;
  end: number;
}

/** In no order, and they may overlap. Volatile accesses are left out: they are meant to meet others. */
export type Footprint = Record<'read' | 'written' | 'atomic', Range[]>;

export function addFootprint(
  footprints: Map<Allocation, Footprint>,
  request: Request,
  { bytes, strength }: Site,
  isWrite: boolean,
): void {
  if (strength === STRENGTH.volatile) return;
  const footprint = footprints.get(request.allocation) ?? { read: [], written: [], atomic: [] };
  const plain = isWrite ? footprint.written : footprint.read;
  const ranges = strength === STRENGTH.plain ? plain : footprint.atomic;
  footprints.set(request.allocation, footprint);
  for (let i = 0; i < request.lanes.length && ranges.length < MOST_RANGES; i++) {
    const start = request.addresses[i] - request.start;
    const last = ranges.at(-1);
    if (last && start >= last.start && start <= last.end)
      last.end = Math.max(last.end, start + bytes);
    else ranges.push({ start, end: start + bytes });
  }
}
