// What atomic and volatile accesses do beyond moving a value: they pass a fence's order on, and they may be a wait.
import { HEADER } from '../wasm/header.ts';
import { STRENGTH } from './history.ts';
import type { Machine } from './machine.ts';
import { flagKey } from './races.ts';
import type { Request } from './request.ts';
import type { Site } from './sites.ts';

/** Of each lane's part in a flag. */
const FLAG_WORK = 100;

/** A warp that asks the same address again, when nothing has changed, lets others run. */
function yieldIfInVain(machine: Machine, site: Site, address: number): void {
  const polls = (machine.warp.polls ??= new Map());
  const last = polls.get(site);
  const { changes, dispatch } = machine;
  polls.set(site, { address, changes });
  dispatch.lastPoll = site;
  const isInVain = last?.address === address && last.changes === changes;
  if (!dispatch.countPoll() && !isInVain) return;
  machine.group.isPolling = true;
  machine.words[HEADER.meetAt >> 2] = 0;
}

export function afterStrongRead(machine: Machine, site: Site, request: Request): void {
  const { ordering, warp } = machine;
  if (request.allocation.space === 'local') return;
  machine.mayDependOnOrder = true;
  if (site.strength === STRENGTH.poll) yieldIfInVain(machine, site, request.addresses[0]);
  if (!ordering.hasFences) return;
  machine.charge(FLAG_WORK * request.lanes.length);
  request.lanes.forEach((_, i) => ordering.acquire(flagKey(machine, request, i), warp));
}

export function afterStrongWrite(machine: Machine, request: Request, hasChanged: boolean): void {
  const { ordering, block, warp } = machine;
  if (request.allocation.space === 'local') return;
  machine.mayDependOnOrder = true;
  if (hasChanged) machine.changes++;
  if (!ordering.hasFences) return;
  machine.charge(FLAG_WORK * request.lanes.length);
  request.lanes.forEach((_, i) => ordering.release(flagKey(machine, request, i), block, warp));
}
