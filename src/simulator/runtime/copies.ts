// Asynchronous copies to shared memory. The bytes move at once, but count as unset until their thread has waited
// for them, and as written only then: other threads need a barrier after the wait.
import { quote } from '../../runtime/faults.ts';
import { afterStore } from './accesses.ts';
import { countRequest } from './counts.ts';
import type { Machine } from './machine.ts';
import { watchReads, watchWrites } from './races.ts';
import { Request } from './request.ts';
import type { Site, SiteOf } from './sites.ts';
import type { Copy, Warp } from './threads.ts';

const source = new Request();
const target = new Request();

function copiesOf({ warp, watch }: Machine): NonNullable<Warp['copies']> {
  return (warp.copies ??= { pending: [], batches: new Int32Array(watch.width) });
}

function originInFlight(machine: Machine, site: Site): number {
  const { allocation } = target;
  const { name } = allocation.variable;
  return machine.dispatch.originFor(site, allocation, () => ({
    span: site.span,
    name,
    cause: `This copy to ${quote(name)} has not finished when its bytes are read.`,
    cure: 'Commit the copy, and wait for it first.',
  }));
}

export function startCopies(machine: Machine, site: SiteOf<'copyAsync'>): void {
  const { pending, batches } = copiesOf(machine);
  const sources = new Map<number, number>();
  for (let { lanes } = machine; lanes.length > 0; lanes = source.rest) {
    source.require(machine, site, site.extra, lanes, false);
    countRequest(machine, site, source, 'load');
    if (source.allocation.isWatched) watchReads(machine, site, source);
    source.lanes.forEach((lane, i) => sources.set(lane, source.addresses[i]));
  }
  for (let { lanes } = machine; lanes.length > 0; lanes = target.rest) {
    target.require(machine, site, site.address, lanes, true);
    const { allocation } = target;
    countRequest(machine, site, target, 'store');
    if (allocation.isWatched) watchWrites(machine, site, target, site.bytes);
    target.lanes.forEach((lane, i) => {
      const address = target.addresses[i];
      const from = sources.get(lane) as number;
      machine.bytes.copyWithin(address, from, from + site.bytes);
      afterStore(machine, site, target, i);
      if (allocation.space === 'local') machine.unset.store(address, site.bytes, 0);
      if (allocation.space !== 'workgroup') return;
      machine.unset.store(address, site.bytes, originInFlight(machine, site));
      pending.push({ lane, batch: batches[lane], allocation, address, site });
    });
  }
}

export function commitCopies(machine: Machine): void {
  const { batches } = copiesOf(machine);
  for (const lane of machine.lanes) batches[lane]++;
}

function finish(machine: Machine, { lane, allocation, address, site }: Copy): void {
  machine.unset.store(address, site.bytes, 0);
  target.allocation = allocation;
  target.start = machine.startOf(allocation, lane);
  target.lanes = [lane];
  target.addresses[0] = address;
  if (allocation.isWatched) watchWrites(machine, site, target, site.bytes);
}

export function waitForCopies(machine: Machine, { args }: SiteOf<'waitCopies'>): void {
  const copies = copiesOf(machine);
  const waiting = new Set(machine.lanes);
  const isDue = ({ lane, batch }: Copy): boolean =>
    waiting.has(lane) && batch < copies.batches[lane] - Number(machine.read(args[0], lane));
  machine.charge(100 * copies.pending.length);
  for (const copy of copies.pending.filter(isDue)) finish(machine, copy);
  copies.pending = copies.pending.filter((copy) => !isDue(copy));
}
