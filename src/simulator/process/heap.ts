// Hands out ranges of addresses, and takes them back.

/** Smaller ranges are kept by their size, and larger ones are joined to their neighbours. */
const SMALL_BYTES = 4096;

export class Heap {
  /** Nothing from here on has been handed out yet, so it is still zeros. */
  top: number;
  readonly #limit: number;
  readonly #small = new Map<number, number[]>();
  /** In rising order. */
  readonly #large: { start: number; end: number }[] = [];

  constructor(start: number, limit: number) {
    this.top = start;
    this.#limit = limit;
  }

  /** `bytes` is a multiple of `align`. Nothing, if there is no room below `limit`. */
  take(bytes: number, align: number, limit = this.#limit): number | undefined {
    const startIn = (from: number): number => align * Math.ceil(from / align);
    const kept = this.#small.get(bytes);
    if (kept?.length && kept[kept.length - 1] % align === 0) return kept.pop();
    const index = this.#large.findIndex(({ start, end }) => startIn(start) + bytes <= end);
    if (index < 0) {
      const start = startIn(this.top);
      if (start + bytes > Math.min(limit, this.#limit)) return undefined;
      this.top = start + bytes;
      return start;
    }
    const range = this.#large[index];
    const start = startIn(range.start);
    range.start = start + bytes;
    if (range.start === range.end) this.#large.splice(index, 1);
    return start;
  }

  give(start: number, bytes: number): void {
    if (bytes < SMALL_BYTES) {
      const kept = this.#small.get(bytes) ?? [];
      kept.push(start);
      this.#small.set(bytes, kept);
      return;
    }
    const large = this.#large;
    const index = large.findLastIndex((range) => range.start < start) + 1;
    large.splice(index, 0, { start, end: start + bytes });
    for (const at of [index, index - 1])
      if (at >= 0 && at + 1 < large.length && large[at].end === large[at + 1].start)
        large.splice(at, 2, { start: large[at].start, end: large[at + 1].end });
  }
}
