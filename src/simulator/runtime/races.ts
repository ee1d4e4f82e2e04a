// Two threads race when they touch one byte, at least one writes, and nothing orders them. That is reported
// whether or not this run's order hid it.
import { readValue } from '../ir/scalars.ts';
import { History, isWriteStamp, STRENGTH, stampOf, strengthOf, THREAD_MASK } from './history.ts';
import type { Pair } from './history.ts';
import type { Machine } from './machine.ts';
import { noteLockstep, noteSameValue, reportRace, type Conflict } from './race-reports.ts';
import type { Request } from './request.ts';
import type { Site } from './sites.ts';

/** Of all the lanes of one access: what they need of the clock and the history. */
class Watcher {
  machine!: Machine;
  site!: Site;
  request!: Request;
  history!: History;
  /** Without its thread. */
  stamp = 0;
  /** Nothing before this can race. */
  floor = 0;
  barrierAt = 0;

  begin(machine: Machine, site: Site, request: Request, bytes: number, stamp: number): void {
    const { allocation } = request;
    const { block } = machine;
    const isShared = allocation.space === 'workgroup';
    const smallest = bytes | site.align | 4;
    const shift = smallest & 1 ? 0 : smallest & 2 ? 1 : 2;
    const slot = isShared ? block.slot : 0;
    const history = (allocation.histories[slot] ??= new History(allocation.bytes, shift));
    if (history.shift > shift) history.refine(shift);
    this.machine = machine;
    this.site = site;
    this.request = request;
    this.history = history;
    this.stamp = stamp;
    this.barrierAt = isShared ? block.sharedBarrierAt : block.storageBarrierAt;
    this.floor = isShared ? this.barrierAt : machine.ordering.floor;
  }

  /** Whether the entry at `at` is neither ordered before the access of the request's i-th lane, nor meant to meet it. */
  conflicts(entries: Int32Array, at: number, i: number): boolean {
    const time = entries[at];
    if (time < this.floor) return false;
    const { ordering, block, warp } = this.machine;
    const earlier = entries[at + 1];
    const lane = this.request.lanes[i];
    if (ordering.isOrdered(time, earlier & THREAD_MASK, this.barrierAt, block, warp, lane))
      return false;
    const weaker = Math.min(strengthOf(earlier), strengthOf(this.stamp));
    const stronger = Math.max(strengthOf(earlier), strengthOf(this.stamp));
    if (weaker >= STRENGTH.atomic) return false;
    if (weaker === STRENGTH.volatile && stronger === STRENGTH.poll) return false;
    const key = flagKey(this.machine, this.request, i);
    return strengthOf(earlier) < STRENGTH.atomic || !ordering.hasSeen(key, time, block, warp);
  }

  conflictAt(entries: Int32Array, at: number, i: number): Conflict {
    const { site, request, stamp } = this;
    return {
      site,
      allocation: request.allocation,
      offset: (at / 2) << this.history.shift,
      lane: request.lanes[i],
      stamp,
      earlierStamp: entries[at + 1],
      earlierBlock: this.machine.ordering.blockAt(entries[at]),
    };
  }

  /** For a read and a write, in either order. */
  check(entries: Int32Array, at: number, i: number): void {
    if (!this.conflicts(entries, at, i)) return;
    const { machine } = this;
    const conflict = this.conflictAt(entries, at, i);
    const { earlierStamp, earlierBlock, stamp } = conflict;
    const other = (earlierStamp & THREAD_MASK) - machine.warp.firstThread;
    const isInWarp = earlierBlock === machine.block.index && other >= 0 && other < 32;
    const isVolatile = [earlierStamp, stamp].every(
      (each) => strengthOf(each) === STRENGTH.volatile,
    );
    if (isInWarp && isVolatile) noteLockstep(machine, conflict);
    else reportRace(machine, conflict);
  }

  checkPair({ first, latest }: Pair, at: number, i: number): void {
    if (first[at] >= this.floor) this.check(first, at, i);
    if (latest[at] >= this.floor) this.check(latest, at, i);
  }

  /** The first entry stays for as long as it may race with what the latest cannot. */
  remember({ first, latest }: Pair, at: number, thread: number): void {
    const { ordering, warp } = this.machine;
    const time = first[at];
    const isOwnBlock = time >= ordering.turnStart;
    const earlier = first[at + 1] & THREAD_MASK;
    const isOver =
      time < this.floor || (isOwnBlock && (time < this.barrierAt || earlier === thread));
    if (!isOver && time < warp.syncedAt && isOwnBlock && earlier >> 5 === warp.index) {
      // A `__syncwarp` has ordered it, so the entry that is about to be replaced is worth more.
      if (latest[at] >= time && (latest[at + 1] & THREAD_MASK) !== thread) {
        first[at] = latest[at];
        first[at + 1] = latest[at + 1];
      }
    }
    const entries = isOver ? first : latest;
    entries[at] = ordering.now;
    entries[at + 1] = this.stamp | thread;
  }

  /** Whether the i-th lane stores what is there, or what a lane before it is about to put there. */
  #storesTheSame(i: number): boolean {
    const { machine, site } = this;
    const { addresses, lanes } = this.request;
    const before = i > 0 ? addresses.lastIndexOf(addresses[i], i - 1) : -1;
    return (
      site.instruction.op === 'store' &&
      !site.instruction.vector &&
      site.args.every((slot, part) => {
        const there =
          before < 0
            ? readValue(machine.view, addresses[i] + site.offsets[part], slot.type)
            : machine.read(slot, lanes[before]);
        return Object.is(there, machine.read(slot, lanes[i]));
      })
    );
  }

  /** Two writes. Returns whether they do no harm. */
  meetWrite(entries: Int32Array, at: number, i: number): boolean {
    const { machine, floor } = this;
    const conflict = this.conflictAt(entries, at, i);
    const writers = [
      { block: machine.block.index, thread: machine.warp.firstThread + conflict.lane },
      { block: conflict.earlierBlock, thread: conflict.earlierStamp & THREAD_MASK },
    ];
    const isWritersRead = (reads: Int32Array): boolean =>
      reads[at] >= floor &&
      !isWriteStamp(reads[at + 1]) &&
      writers.some(
        ({ block, thread }) =>
          thread === (reads[at + 1] & THREAD_MASK) &&
          block === machine.ordering.blockAt(reads[at]) &&
          (block !== machine.block.index || reads[at] >= this.barrierAt),
      );
    const { first, latest } = this.history.reads;
    const losesUpdate = isWritersRead(first) || isWritersRead(latest);
    const isHarmless = !losesUpdate && this.#storesTheSame(i);
    if (isHarmless) noteSameValue(machine, conflict);
    else reportRace(machine, { ...conflict, losesUpdate });
    return isHarmless;
  }
}

const watcher = new Watcher();

/** Names the address of a request's i-th lane. Blocks that follow one another have their shared memory at the same. */
export function flagKey({ block }: Machine, { allocation, addresses }: Request, i: number): number {
  return allocation.space === 'workgroup'
    ? -(block.index * 2 ** 22 + addresses[i] - block.start) - 1
    : addresses[i];
}

export function watchReads(machine: Machine, site: Site, request: Request): void {
  watcher.begin(machine, site, request, site.bytes, stampOf(site.id, site.strength, false));
  const { floor, history, stamp } = watcher;
  const { shift, writes, reads, atomics } = history;
  const { lanes, addresses, start } = request;
  const { firstThread } = machine.warp;
  const { now, turnStart } = machine.ordering;
  const entries = 2 * (site.bytes >> shift);
  const { first: firstReads, latest: latestReads } = reads;
  for (let i = 0; i < lanes.length; i++) {
    const first = 2 * ((addresses[i] - start) >> shift);
    const thread = firstThread + lanes[i];
    for (let at = first; at < first + entries; at += 2) {
      if (writes[at] >= floor) watcher.check(writes, at, i);
      if (atomics !== undefined) watcher.checkPair(atomics, at, i);
      // The two commonest cases of `remember`: nobody has read here, or another block has.
      const time = firstReads[at];
      if (time >= turnStart && time >= floor) {
        watcher.remember(reads, at, thread);
      } else {
        const kept = time < floor ? firstReads : latestReads;
        kept[at] = now;
        kept[at + 1] = stamp | thread;
      }
    }
  }
}

/** Before the values are stored. */
export function watchWrites(machine: Machine, site: Site, request: Request, bytes: number): void {
  watcher.begin(machine, site, request, bytes, stampOf(site.id, site.strength, true));
  const { floor, history, stamp } = watcher;
  const { shift, writes, reads, atomics } = history;
  const { lanes, addresses, start } = request;
  const { firstThread } = machine.warp;
  const { now } = machine.ordering;
  const entries = 2 * (bytes >> shift);
  for (let i = 0; i < lanes.length; i++) {
    const first = 2 * ((addresses[i] - start) >> shift);
    for (let at = first; at < first + entries; at += 2) {
      // Of two threads that store the same, the second is kept among the readers.
      let kept = writes;
      if (
        writes[at] >= floor &&
        watcher.conflicts(writes, at, i) &&
        watcher.meetWrite(writes, at, i)
      )
        kept = reads.latest;
      if (reads.first[at] >= floor) watcher.check(reads.first, at, i);
      if (reads.latest[at] >= floor) {
        if (!isWriteStamp(reads.latest[at + 1])) watcher.check(reads.latest, at, i);
        else if (watcher.conflicts(reads.latest, at, i)) watcher.meetWrite(reads.latest, at, i);
      }
      if (atomics !== undefined) watcher.checkPair(atomics, at, i);
      kept[at] = now;
      kept[at + 1] = stamp | (firstThread + lanes[i]);
    }
  }
}

/** For atomics that write, and for volatile stores after a fence, which are as good. */
export function watchAtomics(machine: Machine, site: Site, request: Request): void {
  const strength = Math.max(site.strength, STRENGTH.atomic);
  watcher.begin(machine, site, request, site.bytes, stampOf(site.id, strength, true));
  const { floor, history } = watcher;
  const { shift, writes, reads } = history;
  const atomics = (history.atomics ??= history.pair());
  const { lanes, addresses, start, allocation } = request;
  const { instruction } = site;
  const isForBlock =
    instruction.op === 'atomic' && instruction.reach === 'block' && allocation.space === 'storage';
  const entries = 2 * (site.bytes >> shift);
  for (let i = 0; i < lanes.length; i++) {
    const first = 2 * ((addresses[i] - start) >> shift);
    for (let at = first; at < first + entries; at += 2) {
      if (writes[at] >= floor) watcher.check(writes, at, i);
      watcher.checkPair(reads, at, i);
      if (isForBlock && atomics.first[at] >= floor) {
        const conflict = watcher.conflictAt(atomics.first, at, i);
        if (conflict.earlierBlock !== machine.block.index) reportRace(machine, conflict);
      }
      watcher.remember(atomics, at, machine.warp.firstThread + lanes[i]);
    }
  }
}

/**
 * WGSL reads an atomic only atomically, which is strictly no race. But where several threads have changed a
 * workgroup's since the last barrier, the value depends on which warp is ahead.
 */
export function watchEarlyLoads(machine: Machine, site: Site, request: Request): void {
  watcher.begin(machine, site, request, site.bytes, stampOf(site.id, site.strength, false));
  const { atomics, shift } = watcher.history;
  const at = 2 * (request.offsetAt(0) >> shift);
  if (atomics && atomics.latest[at] >= watcher.floor)
    reportRace(machine, watcher.conflictAt(atomics.latest, at, 0));
}
