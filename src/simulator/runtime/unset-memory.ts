// Which bytes of shared and local memory hold a value that nothing has set. passes/unset.ts does the same for registers.
import { NEVER_SET } from '../passes/unset.ts';

/** A byte to which an unset value was stored. Its word has that value's origin. */
const HAS_ORIGIN = 2;

export class UnsetMemory {
  /** The address of the first byte that it covers. */
  readonly start: number;
  /** 0, `NEVER_SET` or `HAS_ORIGIN` for each byte, and the same by the word. */
  readonly #bytes: Uint8Array;
  readonly words: Int32Array;
  readonly #origins: Int32Array;

  /** The marks lie in the simulator's memory, after the bytes that they are for. */
  constructor(memory: ArrayBuffer, start: number, bytes: number) {
    this.start = start;
    this.#bytes = new Uint8Array(memory, start + bytes, bytes);
    this.words = new Int32Array(memory, start + bytes, bytes / 4);
    this.#origins = new Int32Array(bytes / 4);
  }

  declare(address: number, bytes: number, isSet: boolean): void {
    const at = address - this.start;
    this.#bytes.fill(isSet ? 0 : NEVER_SET, at, at + bytes);
  }

  /** 0 if all the bytes are set. */
  originAt(address: number, bytes: number): number {
    const first = address - this.start;
    for (let at = first; at < first + bytes; at++)
      if (this.#bytes[at] > 0)
        return this.#bytes[at] === HAS_ORIGIN ? this.#origins[at >> 2] : NEVER_SET;
    return 0;
  }

  store(address: number, bytes: number, origin: number): void {
    const first = address - this.start;
    for (let at = first; at < first + bytes; at++) {
      this.#bytes[at] = origin > 0 ? HAS_ORIGIN : 0;
      if (origin > 0) this.#origins[at >> 2] = origin;
    }
  }
}
