// Atomic operations. The lanes of a request take their turns in the schedule's order.
import type { AtomicOperator } from '../ir/ir.ts';
import { isFloat, readValue, writeValue, type Value } from '../ir/scalars.ts';
import { afterStore, markWritten, mayBeUnset, originIfUnwritten, originRead } from './accesses.ts';
import { countRequest } from './counts.ts';
import { afterStrongRead, afterStrongWrite } from './flags.ts';
import { STRENGTH } from './history.ts';
import type { Machine } from './machine.ts';
import { watchAtomics, watchEarlyLoads, watchReads } from './races.ts';
import { Request } from './request.ts';
import { orderOf } from './schedule.ts';
import type { SiteOf } from './sites.ts';
import { reportUnset } from './values.ts';

const request = new Request();

/** JavaScript's operators take two numbers or two bigints, and the store rounds or wraps the result. */
export type Combine = (a: number, b: number) => number;

export const COMBINATIONS = {
  add: (a, b) => a + b,
  min: (a, b) => (b < a || Number.isNaN(a) ? b : a),
  max: (a, b) => (b > a || Number.isNaN(a) ? b : a),
  and: (a, b) => a & b,
  or: (a, b) => a | b,
  xor: (a, b) => a ^ b,
} satisfies Record<string, Combine>;

const UPDATES: Record<AtomicOperator, (old: number, given: number, also: number) => number> = {
  ...COMBINATIONS,
  load: (old) => old,
  store: (_, given) => given,
  exchange: (_, given) => given,
  compareExchange: (old, expected, given) => (old === expected ? given : old),
  sub: (old, given) => old - given,
  inc: (old, limit) => (old >= limit ? 0 : old + 1),
  dec: (old, limit) => (old === 0 || old > limit ? limit : old - 1),
};

function watch(machine: Machine, site: SiteOf<'atomic'>): void {
  if (site.instruction.operator !== 'load') return watchAtomics(machine, site, request);
  if (machine.dispatch.language === 'cuda') return watchReads(machine, site, request);
  if (request.allocation.space === 'workgroup' && site.strength !== STRENGTH.poll)
    watchEarlyLoads(machine, site, request);
}

function count(machine: Machine, site: SiteOf<'atomic'>): void {
  const { operator, result } = site.instruction;
  const { allocation, lanes } = request;
  const direction = operator === 'load' || operator === 'store' ? operator : 'update';
  countRequest(machine, site, request, direction);
  if (allocation.variable.isHidden) return;
  const totals = machine.totalsAt(site.span);
  const counter = allocation.space === 'storage' ? 'atomics' : 'workgroupAtomics';
  if (!site.instruction.isFree) totals[counter] += lanes.length;
  if (operator === 'add' && isFloat(result.type)) totals.flops += lanes.length;
}

/** A sum into memory that `cudaMalloc` gave, and nothing has cleared, is garbage. */
function requireWritten(machine: Machine, site: SiteOf<'atomic'>): void {
  const { operator } = site.instruction;
  if (operator !== 'store' && operator !== 'exchange')
    request.lanes.forEach((lane, i) => {
      const origin = originIfUnwritten(machine, site, request, i);
      if (origin > 0) reportUnset(machine, origin, lane, 'store', site.span);
    });
  if (operator !== 'load') markWritten(request, site.bytes);
}

/** Returns whether it changed memory. */
function update(machine: Machine, site: SiteOf<'atomic'>, i: number): boolean {
  const { view } = machine;
  const { operator } = site.instruction;
  const { args } = site;
  const result = site.results[0];
  const lane = request.lanes[i];
  const address = request.addresses[i];
  const old = readValue(view, address, result.type);
  const given: Value = args.length > 0 ? machine.read(args[0], lane) : old;
  const also: Value = args.length > 1 ? machine.read(args[1], lane) : old;
  const next = UPDATES[operator](old as number, given as number, also as number);
  writeValue(view, address, result.type, next);
  machine.write(result, lane, old);

  const origin = mayBeUnset(request) ? originRead(machine, site, request, address, site.bytes) : 0;
  machine.setShadow(result, lane, origin);
  const replaces = operator === 'store' || operator === 'exchange';
  if (origin > 0) machine.unset.store(address, site.bytes, replaces ? 0 : origin);

  const hasChanged = next !== old;
  const hasStored = operator === 'compareExchange' ? hasChanged : operator !== 'load';
  if (hasStored) afterStore(machine, site, request, i);
  return hasChanged;
}

export function atomic(machine: Machine, site: SiteOf<'atomic'>): void {
  const { operator } = site.instruction;
  for (let { lanes } = machine; lanes.length > 0; lanes = request.rest) {
    request.require(machine, site, site.address, lanes, operator !== 'load');
    if (request.allocation.space === 'local') {
      const what =
        'gives an atomic function one of its own variables. It needs global or shared memory.';
      throw machine.blame('bounds', site.span, machine.warp.firstThread + lanes[0], what);
    }
    count(machine, site);
    if (request.allocation.written !== undefined) requireWritten(machine, site);
    if (request.allocation.isWatched) watch(machine, site);
    const order = orderOf(request.lanes.length, machine.watch.seed, machine.changes);
    let hasChanged = false;
    for (let turn = 0; turn < request.lanes.length; turn++)
      if (update(machine, site, order(turn))) hasChanged = true;
    if (operator !== 'load') afterStrongWrite(machine, request, hasChanged);
    if (operator !== 'store') afterStrongRead(machine, site, request);
  }
}
