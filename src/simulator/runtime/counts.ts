// Adds requests and steps to their lines' totals.
import { bankConflicts, constantReplays, localSectors, SECTOR_BYTES, sectorsOf } from '../costs.ts';
import { isComputation } from '../ir/operands.ts';
import type { Totals } from '../trace.ts';
import { COUNTER_BYTES, HEADER_BYTES } from '../wasm/header.ts';
import type { Machine } from './machine.ts';
import type { Request } from './request.ts';
import type { Site } from './sites.ts';

/** An `update` is an atomic that both reads and writes. */
export type Direction = 'load' | 'store' | 'update';

function countSectors(totals: Totals, request: Request, bytes: number, direction: Direction): void {
  const { allocation, addresses, lanes } = request;
  const counter = allocation.sectorCounter(direction !== 'load');
  const sectors = counter.count(addresses, lanes.length, bytes);
  const fewest = Math.min(sectors, Math.ceil((lanes.length * bytes) / SECTOR_BYTES));
  if (direction === 'load') {
    totals.loads++;
    totals.loadSectors += sectors;
    totals.fewestLoadSectors += fewest;
  } else if (direction === 'store') {
    totals.stores++;
    totals.storeSectors += sectors;
    totals.fewestStoreSectors += fewest;
  } else {
    totals.atomicRequests++;
    totals.atomicSectors += sectors;
  }
}

/** Shows a request to whoever watches. */
function show(
  { watch, recorder }: Machine,
  request: Request,
  bytes: number,
  direction: Direction,
  conflicts: number,
): void {
  const { allocation, lanes } = request;
  const { space } = allocation;
  const offsets = lanes.map((_, i) => request.offsetAt(i));
  const words: number[] = [];
  for (let part = 0; part < bytes; part += 4)
    for (const offset of offsets) words.push((offset + part) >> 2);
  const sectors = space === 'storage' ? sectorsOf(words) : [];
  const variable = allocation.variable.name;
  const write = direction !== 'load';
  const isAtomic = direction === 'update' || undefined;
  const shown = { variable, space, write, isAtomic, bytes, sectors, conflicts };
  watch.onRequest?.(shown, words, allocation.buffer);
  recorder?.request(shown, lanes, offsets);
}

export function countRequest(
  machine: Machine,
  site: Site,
  request: Request,
  direction: Direction,
): void {
  const { allocation, addresses, lanes } = request;
  const { space, variable } = allocation;
  if (site.isFree || variable.isHidden || variable.isInRegisters) return;
  const totals = machine.totalsAt(site.span);
  let conflicts = 0;
  if (space === 'workgroup') {
    conflicts = bankConflicts(lanes, addresses, site.bytes);
    totals.workgroupRequests++;
    totals.bankConflicts += conflicts;
  } else if (space === 'storage') {
    countSectors(totals, request, site.bytes, direction);
  } else if (space === 'constant') {
    totals.constantRequests++;
    totals.constantReplays += constantReplays(addresses, lanes.length);
    return;
  } else {
    totals.localRequests++;
    totals.localSectors += localSectors(lanes, (i) => request.offsetAt(i), site.bytes);
    return;
  }
  if (machine.watch.onRequest || machine.recorder?.isKeeping)
    show(machine, request, site.bytes, direction, conflicts);
}

/** How many times a warp has run a basic block in this pass. */
export function runsOf({ view }: Machine, pc: number): number {
  return view.getFloat64(HEADER_BYTES + COUNTER_BYTES * pc, true);
}

/** After a pass. Each basic block has counted its runs and their lanes, from which its steps and flops follow. */
export function countBlocks(machine: Machine): void {
  const { blocks, quickCounters } = machine.dispatch.plan.program;
  for (const [{ span }, counter] of quickCounters) {
    const requests = machine.view.getFloat64(counter, true);
    if (requests > 0) machine.totalsAt(span).workgroupRequests += requests;
  }
  blocks.forEach(({ parts }, pc) => {
    const runs = runsOf(machine, pc);
    if (runs === 0) return;
    const lanes = machine.view.getFloat64(HEADER_BYTES + COUNTER_BYTES * pc + 8, true);
    for (const instruction of parts.flat()) {
      if (instruction.op === 'step') {
        const totals = machine.totalsAt(instruction.span);
        totals.steps += runs;
        totals.activeLanes += lanes;
      } else if (isComputation(instruction) && instruction.flops) {
        machine.totalsAt(instruction.span).flops += instruction.flops * lanes;
      }
    }
  });
}
