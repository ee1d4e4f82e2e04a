// The bytes of global memory that a launch was seen to touch. Nothing is in them that it did not.
import type { Allocation } from './allocations.ts';
import type { Request } from './request.ts';

/** Of ranges, for each allocation and direction. Later ones are left out. */
const MOST_RANGES = 4096;

/** In no order, and they may overlap. */
export interface Footprint {
  read: { start: number; end: number }[];
  written: { start: number; end: number }[];
}

export function addFootprint(
  footprints: Map<Allocation, Footprint>,
  request: Request,
  bytes: number,
  isWrite: boolean,
): void {
  const footprint = footprints.get(request.allocation) ?? { read: [], written: [] };
  const ranges = isWrite ? footprint.written : footprint.read;
  footprints.set(request.allocation, footprint);
  for (let i = 0; i < request.lanes.length && ranges.length < MOST_RANGES; i++) {
    const start = request.addresses[i] - request.start;
    const last = ranges.at(-1);
    if (last && start >= last.start && start <= last.end)
      last.end = Math.max(last.end, start + bytes);
    else ranges.push({ start, end: start + bytes });
  }
}
