// What one warp's request costs the memory system, on a GPU like NVIDIA's.

export const SECTOR_BYTES = 32;
export const BANKS = 32;

/** The 32-byte sectors that hold these words, in rising order. */
export function sectorsOf(words: readonly number[]): number[] {
  return [...new Set(words.map((word) => Math.floor((4 * word) / SECTOR_BYTES)))].sort(
    (a, b) => a - b,
  );
}

/** Prices the requests to one piece of memory. A request is the first `count` of some `words`. */
export class Meter {
  /** Sectors that a pass has loaded or stored for the first time: what an endless cache would move. */
  firstTouches = 0;
  /** The number of the latest request that touched each sector, or each word. */
  readonly #loaded: Int32Array;
  readonly #stored: Int32Array;
  readonly #queues = new Int32Array(BANKS);
  #request = 0;
  #passStart = 0;

  constructor(words: number) {
    this.#loaded = new Int32Array(words);
    this.#stored = new Int32Array(words);
  }

  startPass(): void {
    this.#passStart = this.#request;
  }

  sectors(words: Int32Array, count: number, write: boolean): number {
    const [latest, request] = [write ? this.#stored : this.#loaded, ++this.#request];
    let sectors = 0;
    for (let i = 0; i < count; i++) {
      const sector = words[i] >> 3;
      if (latest[sector] === request) continue;
      if (latest[sector] <= this.#passStart) this.firstTouches++;
      latest[sector] = request;
      sectors++;
    }
    return sectors;
  }

  /**
   * Workgroup memory serves one word from each bank at a time, to as many lanes as want it.
   * Returns how many turns the request takes beyond the fewest that so many words could.
   */
  conflicts(words: Int32Array, count: number): number {
    const [latest, queues, request] = [this.#loaded, this.#queues.fill(0), ++this.#request];
    let [distinct, turns] = [0, 0];
    for (let i = 0; i < count; i++) {
      if (latest[words[i]] === request) continue;
      latest[words[i]] = request;
      distinct++;
      turns = Math.max(turns, ++queues[words[i] % BANKS]);
    }
    return turns - Math.ceil(distinct / BANKS);
  }
}
