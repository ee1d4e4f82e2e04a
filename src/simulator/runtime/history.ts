// What the search for races remembers of each cell of an allocation. An entry is two words: the clock's time,
// and a *stamp* that says which thread of its block did what, and where in the source.

export const THREAD_MASK = 1023;

/** Of an access. A `poll` is a load or an atomic that waits for another thread. */
export const STRENGTH = { plain: 0, volatile: 1, atomic: 2, poll: 3 } as const;

/** Without its thread. */
export function stampOf(site: number, strength: number, isWrite: boolean): number {
  return (site << 13) | (Number(isWrite) << 12) | (strength << 10);
}

export const siteOf = (stamp: number): number => stamp >>> 13;
export const isWriteStamp = (stamp: number): boolean => (stamp & (1 << 12)) !== 0;
export const strengthOf = (stamp: number): number => (stamp >> 10) & 3;

/** Two threads that no barrier separates are enough to remember: any third differs from one of them. */
export interface Pair {
  first: Int32Array;
  latest: Int32Array;
}

/** The arrays are apart, so that pages of those that a kernel never needs are never touched. */
export class History {
  /** A cell has 2 ** shift bytes: a word, until something smaller is accessed. */
  shift: number;
  writes: Int32Array;
  reads: Pair;
  atomics: Pair | undefined;
  readonly #bytes: number;

  constructor(bytes: number, shift: number) {
    this.#bytes = bytes;
    this.shift = shift;
    this.writes = this.#entries();
    this.reads = this.pair();
  }

  #entries(): Int32Array {
    return new Int32Array(2 * Math.ceil(this.#bytes / (1 << this.shift)));
  }

  pair(): Pair {
    return { first: this.#entries(), latest: this.#entries() };
  }

  /** Divides each cell, and gives its parts its entries. */
  refine(shift: number): void {
    const parts = 1 << (this.shift - shift);
    this.shift = shift;
    const divided = (old: Int32Array): Int32Array => {
      const entries = this.#entries();
      for (let at = 0; at < old.length; at += 2)
        for (let part = 0; part < parts && old[at] > 0; part++) {
          entries[at * parts + 2 * part] = old[at];
          entries[at * parts + 2 * part + 1] = old[at + 1];
        }
      return entries;
    };
    const dividedPair = ({ first, latest }: Pair): Pair => ({
      first: divided(first),
      latest: divided(latest),
    });
    this.writes = divided(this.writes);
    this.reads = dividedPair(this.reads);
    this.atomics &&= dividedPair(this.atomics);
  }
}
