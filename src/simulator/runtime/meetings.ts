// Lanes meet at a warp function by its mask, from wherever they call it. Every lane that the mask names must
// make the same kind of call with the same mask, unless it has left the kernel.
import type { KernelFault } from '../fault.ts';
import { MOST_LANES } from '../wasm/header.ts';
import type { Machine } from './machine.ts';
import { isSiteOf, NO_SLOT, type SiteOf } from './sites.ts';
import type { Group, Warp } from './threads.ts';
import { exchange, shuffleTogether } from './warp-functions.ts';
import { maskText } from './words.ts';

/** By lane. */
const sites: SiteOf<'warp'>[] = [];
const frames = new Int32Array(MOST_LANES);
const masks = new Int32Array(MOST_LANES);

const lowestOf = (bits: number): number => 31 - Math.clz32(bits & -bits);

function lanesOf(bits: number): number[] {
  const lanes: number[] = [];
  for (let rest = bits; rest !== 0; rest &= rest - 1) lanes.push(lowestOf(rest));
  return lanes;
}

/** Returns the bits of the group's lanes. */
function enrol(machine: Machine, warp: Warp, group: Group, site: SiteOf<'warp'>): number {
  const frame = machine.frameOf(warp, group);
  let bits = 0;
  for (const lane of group.lanes) {
    sites[lane] = site;
    frames[lane] = frame;
    if (site.extra !== NO_SLOT) masks[lane] = machine.words[((frame + site.extra) >> 2) + 2 * lane];
    bits |= 1 << lane;
  }
  return bits;
}

function enrolWaiting(machine: Machine, warp: Warp): number {
  let waiting = 0;
  for (const group of warp.groups)
    if (isSiteOf(group.waitsAt, 'warp')) waiting |= enrol(machine, warp, group, group.waitsAt);
  return waiting;
}

/** The waiting lanes that make the same call as this one. */
function partnersOf(own: number, waiting: number): number {
  let partners = 0;
  for (let rest = masks[own] & waiting; rest !== 0; rest &= rest - 1) {
    const lane = lowestOf(rest);
    const isAlike =
      sites[lane] === sites[own] || sites[lane].instruction.name === sites[own].instruction.name;
    if (isAlike && masks[lane] === masks[own]) partners |= 1 << lane;
  }
  return partners;
}

/** Lets go all the lanes of the running warp whose partners have come. Returns whether there were any. */
export function meet(machine: Machine): boolean {
  const { warp } = machine;
  const waiting = enrolWaiting(machine, warp);
  let met = 0;
  for (let rest = waiting; rest !== 0;) {
    const lane = lowestOf(rest);
    if (((masks[lane] >>> lane) & 1) === 0) {
      const { name, span } = sites[lane].instruction;
      const what = `calls ${name} with the mask ${maskText(masks[lane])}, which leaves out its own lane, ${lane}. A mask names every lane that makes the call: 0xffffffff for the whole warp.`;
      throw machine.blame('barrier', span, warp.firstThread + lane, what);
    }
    const partners = partnersOf(lane, waiting);
    rest &= ~partners;
    if (partners !== (masks[lane] & ~warp.absent)) continue;
    exchange(machine, { lanes: lanesOf(partners), sites, frames });
    met |= partners;
  }
  if (met === 0) return false;
  for (const group of warp.groups.filter(({ waitsAt }) => isSiteOf(waitsAt, 'warp'))) {
    const staying = met === waiting ? [] : group.lanes.filter((lane) => ((met >>> lane) & 1) === 0);
    if (staying.length === group.lanes.length) continue;
    if (staying.length > 0) {
      warp.groups.push(group.part(staying));
      group.lanes = group.lanes.filter((lane) => (met >>> lane) & 1);
    }
    group.waitsAt = undefined;
    group.hasStrayed = false;
  }
  return true;
}

/** Whether the running group's lanes all give the mask that names just them, as in most calls. */
function isComplete({ words, frame, lanes, warp }: Machine, site: SiteOf<'warp'>): boolean {
  const given = (frame + site.extra) >> 2;
  const mask = words[given + 2 * lanes[0]];
  let others = 0;
  let bits = 0;
  for (let i = 0; i < lanes.length; i++) {
    others |= words[given + 2 * lanes[i]] ^ mask;
    bits |= 1 << lanes[i];
  }
  return others === 0 && (mask & ~warp.absent) === bits;
}

/** The running group has come to a warp function. */
export function arrive(machine: Machine, site: SiteOf<'warp'>): void {
  const { warp, group } = machine;
  if (site.extra !== NO_SLOT && !isComplete(machine, site)) {
    group.waitsAt = site;
    meet(machine);
  } else if (site.instruction.operator === 'shuffle') {
    shuffleTogether(machine, site);
  } else {
    enrol(machine, warp, group, site);
    exchange(machine, { lanes: group.lanes, sites, frames });
  }
}

/** For a warp that can go no further: why some of its lanes wait for ever at a warp function, if they do. */
export function unmetMask(machine: Machine, warp: Warp): KernelFault | undefined {
  const waiting = enrolWaiting(machine, warp);
  if (waiting === 0) return undefined;
  const lane = lowestOf(waiting);
  const { name, span } = sites[lane].instruction;
  const missing = lowestOf(masks[lane] & ~warp.absent & ~partnersOf(lane, waiting));
  const elsewhere = warp.groups.find(({ lanes }) => lanes.includes(missing))?.waitsAt;
  const whereabouts = !elsewhere
    ? 'goes past it to the kernel’s end'
    : isSiteOf(elsewhere, 'warp')
      ? `calls ${elsewhere.instruction.name} on line ${elsewhere.span.line} with the mask ${maskText(masks[missing])}`
      : `waits at the barrier on line ${elsewhere.span.line}`;
  const what =
    `calls ${name} with the mask ${maskText(masks[lane])}, which names lane ${missing}. But that lane ${whereabouts}. ` +
    'Every lane in a mask must make the call: move it out of the branch, or take the mask from __ballot_sync before the branch.';
  return machine.blame('barrier', span, warp.firstThread + lane, what);
}
