// Whether one access happens before another. A clock ticks at every synchronisation and at every change of
// block, and each access notes its time. Two accesses are ordered by being one thread's, by a barrier or a
// `__syncwarp` between them, or by a flag: the first thread fences and then writes the flag, and the second reads it.
import type { Reach } from '../ir/ir.ts';
import type { ThreadBlock, Warp } from './threads.ts';

const WARP = 32;

/** An address that was written atomically after a fence. */
interface Flag {
  /** For each block, the times at which it wrote the flag. */
  written: Map<number, number[]>;
  /** What those writers knew. */
  inherited: Knowledge;
}

/** When each flag was last read. The lanes of a warp share what they know. */
export type Knowledge = Map<Flag, number>;

interface Fence {
  time: number;
  reach: Reach;
  firstThread: number;
  lanes: readonly number[];
  /** It also covers what its block did before the first of these, and its warp before the second. */
  barrierAt: number;
  syncedAt: number;
}

/** The number of items, in rising order of time, that come at or before `time`. */
function countUpTo(length: number, timeOf: (i: number) => number, time: number): number {
  let low = 0;
  let high = length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (timeOf(middle) <= time) low = middle + 1;
    else high = middle;
  }
  return low;
}

function learn(knowledge: Knowledge, more: Knowledge | undefined): Knowledge {
  for (const [flag, time] of more ?? [])
    knowledge.set(flag, Math.max(time, knowledge.get(flag) ?? 0));
  return knowledge;
}

export class Ordering {
  now = 0;
  /** All that came before the pass, or before its last barrier for the grid, is over. */
  floor = 0;
  /** Since when the block in hand has been running. */
  turnStart = 0;
  #turnStarts: number[] = [];
  #turnBlocks: number[] = [];
  /** By address, or by its block too for one in shared memory. */
  readonly #flags = new Map<number, Flag>();
  readonly #fences = new Map<number, Fence[]>();

  /** At a pass's start, and at a barrier for the grid. */
  orderAll(): void {
    this.floor = ++this.now;
    this.#turnStarts = [];
    this.#turnBlocks = [];
    this.#flags.clear();
    this.#fences.clear();
  }

  switchTo({ index }: ThreadBlock): void {
    if (this.#turnBlocks.at(-1) === index) return;
    this.turnStart = ++this.now;
    this.#turnStarts.push(this.now);
    this.#turnBlocks.push(index);
  }

  /** The block that was running. */
  blockAt(time: number): number {
    const starts = this.#turnStarts;
    const turns =
      time >= this.turnStart ? starts.length : countUpTo(starts.length, (i) => starts[i], time);
    return this.#turnBlocks[turns - 1];
  }

  barrier(block: ThreadBlock, ordersShared: boolean, ordersStorage: boolean): void {
    this.now++;
    if (ordersShared) block.sharedBarrierAt = this.now;
    if (ordersStorage) block.storageBarrierAt = this.now;
    for (const warp of block.warps) {
      if (warp.knowledge) block.knowledge = learn(block.knowledge ?? new Map(), warp.knowledge);
      warp.knowledge = undefined;
    }
  }

  syncWarp(warp: Warp, lanes: readonly number[]): void {
    const pairs = (warp.pairSyncedAt ??= new Int32Array(WARP * WARP));
    warp.syncedAt = ++this.now;
    if (lanes.length === WARP) pairs.fill(this.now);
    else for (const a of lanes) for (const b of lanes) pairs[a * WARP + b] = this.now;
  }

  fence(block: ThreadBlock, warp: Warp, lanes: readonly number[], reach: Reach): void {
    const fences = this.#fences.get(block.index) ?? [];
    const { firstThread, syncedAt } = warp;
    const barrierAt = block.storageBarrierAt;
    fences.push({ time: ++this.now, reach, firstThread, lanes, barrierAt, syncedAt });
    this.#fences.set(block.index, fences);
    warp.hasFenced = true;
  }

  /** Whether any atomic can pass an order on. Without a fence, none does. */
  get hasFences(): boolean {
    return this.#fences.size > 0;
  }

  release(key: number, block: ThreadBlock, warp: Warp): void {
    if (!this.#fences.has(block.index)) return;
    const flag = this.#flags.get(key) ?? { written: new Map(), inherited: new Map() };
    const times = flag.written.get(block.index) ?? [];
    if (times.at(-1) !== this.now) times.push(this.now);
    flag.written.set(block.index, times);
    learn(learn(flag.inherited, warp.knowledge), block.knowledge);
    this.#flags.set(key, flag);
  }

  acquire(key: number, warp: Warp): void {
    const flag = this.#flags.get(key);
    if (flag) (warp.knowledge ??= new Map()).set(flag, this.now);
  }

  /** Whether a warp has read this flag since then, and so has seen the atomics on the flag itself. */
  hasSeen(key: number, time: number, block: ThreadBlock, warp: Warp): boolean {
    const flag = this.#flags.get(key);
    if (!flag) return false;
    return time <= Math.max(warp.knowledge?.get(flag) ?? 0, block.knowledge?.get(flag) ?? 0);
  }

  /** The time of the first fence that covers an access, for a thread of the same block or of another. */
  #fencedAt(block: number, thread: number, time: number, isSameBlock: boolean): number {
    const fences = this.#fences.get(block) ?? [];
    for (let i = countUpTo(fences.length, (i) => fences[i].time, time); i < fences.length; i++) {
      const { reach, firstThread, lanes, barrierAt, syncedAt } = fences[i];
      const lane = thread - firstThread;
      const isInWarp = lane >= 0 && lane < WARP && (time < syncedAt || lanes.includes(lane));
      if ((isSameBlock || reach === 'grid') && (time < barrierAt || isInWarp))
        return fences[i].time;
    }
    return Infinity;
  }

  #isOrderedByFlag(time: number, earlier: number, block: ThreadBlock, warp: Warp): boolean {
    const writer = this.blockAt(time);
    const fencedAt = this.#fencedAt(writer, earlier, time, writer === block.index);
    if (fencedAt === Infinity) return false;
    const known = learn(new Map(warp.knowledge), block.knowledge);
    for (const [flag, readAt] of known) {
      const times = flag.written.get(writer) ?? [];
      const seen = countUpTo(times.length, (i) => times[i], readAt);
      if (seen > 0 && times[seen - 1] >= fencedAt) return true;
      learn(known, flag.inherited);
    }
    return false;
  }

  /** Whether an access by thread `earlier` of the block that ran at `time` happens before this thread's next. */
  isOrdered(
    time: number,
    earlier: number,
    barrierAt: number,
    block: ThreadBlock,
    warp: Warp,
    lane: number,
  ): boolean {
    if (time >= this.turnStart || this.blockAt(time) === block.index) {
      const other = earlier - warp.firstThread;
      if (other === lane || time < barrierAt) return true;
      const pairs = warp.pairSyncedAt;
      if (pairs && other >= 0 && other < WARP && time < pairs[lane * WARP + other]) return true;
    }
    if (!warp.knowledge && !block.knowledge) return false;
    return this.#isOrderedByFlag(time, earlier, block, warp);
  }
}
