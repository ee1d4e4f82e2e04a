// Two threads race when they touch one word, at least one writes, and no barrier orders them.
// A barrier orders only the threads of one workgroup. Nothing orders two workgroups of a pass.

/** Counts on at each barrier for one kind of memory, and at each new workgroup. */
export class Clock {
  now = 0;
  /** The time at which each workgroup of the pass began. All that came before the first is over. */
  starts: number[] = [];
  /** The first and the last of those. */
  passStart = 0;
  groupStart = 0;
  /** The time of the workgroup's last barrier, and of each warp's own. */
  barrierAt = 0;
  readonly warpBarrierAt = new Int32Array(32);

  startGroup(isFirst: boolean): void {
    if (isFirst) this.starts = [];
    this.starts.push((this.barrierAt = this.groupStart = ++this.now));
    [this.passStart] = this.starts;
  }
}

export interface Touch {
  /** Its workgroup, if that was an earlier one. */
  group?: number;
  thread: number;
  line: number;
  write: boolean;
}

// A word's history is four touches, each a time and then a line and a thread in one number: its last
// write, its first read in the pass, and two different threads' reads since the last barrier.
const [WRITE, FIRST_READ, READ, OTHER_READ, HISTORY] = [0, 2, 4, 6, 8];
const [THREAD_BITS, THREAD] = [11, 1023];
/** Added to a thread's number. Two atomic touches never race. */
export const ATOMIC = 1024;

/** Watches one piece of memory. Workgroups must run one after another. */
export class RaceWatch {
  readonly #history: Int32Array;
  readonly #clock: Clock;

  constructor(words: number, clock: Clock) {
    this.#history = new Int32Array(words * HISTORY);
    this.#clock = clock;
  }

  #set(at: number, thread: number, line: number): void {
    this.#history[at] = this.#clock.now;
    this.#history[at + 1] = (line << THREAD_BITS) | thread;
  }

  /** For two touches with no barrier of the whole workgroup between. */
  #collide(time: number, who: number, thread: number): boolean {
    if (((who ^ thread) & THREAD) === 0 || who & thread & ATOMIC) return false;
    const warp = (thread & THREAD) >> 5;
    return (who & THREAD) >> 5 !== warp || time >= this.#clock.warpBarrierAt[warp];
  }

  /** An earlier touch that this one races with, as a number for `describe`, or -1. */
  find(word: number, thread: number, write: boolean): number {
    const { barrierAt, passStart, groupStart } = this.#clock;
    const history = this.#history;
    const first = word * HISTORY;
    const end = first + (write ? HISTORY : FIRST_READ);
    for (let at = first; at < end; at += 2) {
      const time = history[at];
      if (time < passStart) continue;
      if (
        time >= barrierAt
          ? this.#collide(time, history[at + 1], thread)
          : time < groupStart && !(history[at + 1] & thread & ATOMIC)
      )
        return at;
    }
    return -1;
  }

  note(word: number, thread: number, line: number, write: boolean): void {
    const history = this.#history;
    const at = word * HISTORY;
    if (write) return this.#set(at + WRITE, thread, line);
    if (history[at + FIRST_READ] < this.#clock.passStart) this.#set(at + FIRST_READ, thread, line);
    if (history[at + READ] < this.#clock.barrierAt) this.#set(at + READ, thread, line);
    else if ((history[at + READ + 1] & THREAD) !== (thread & THREAD))
      this.#set(at + OTHER_READ, thread, line);
  }

  describe(at: number): Touch {
    const [time, who] = this.#history.subarray(at);
    const { starts } = this.#clock;
    const group = starts.findLastIndex((start) => start <= time);
    return {
      group: group < starts.length - 1 ? group : undefined,
      thread: who & THREAD,
      line: who >> THREAD_BITS,
      write: at % HISTORY === WRITE || (who & ATOMIC) > 0,
    };
  }
}
