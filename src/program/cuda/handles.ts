// The streams, events or graphs that a program has made, by the values that it holds for them.
import type { Span } from '../../simulator/fault.ts';
import { Refusal } from './errors.ts';

/** Below it lie the null handle and the default streams'. */
const FIRST_HANDLE = 16;

export class Handles<T> {
  readonly #noun: string;
  readonly #maker: string;
  readonly #live = new Map<bigint, T>();
  #latestDestroyed: { handle: bigint; span: Span } | undefined;
  #next = FIRST_HANDLE;

  /** `maker` is the call that makes one. */
  constructor(noun: string, maker: string) {
    this.#noun = noun;
    this.#maker = maker;
  }

  get size(): number {
    return this.#live.size;
  }

  add(value: T): bigint {
    const handle = BigInt(this.#next++);
    this.#live.set(handle, value);
    return handle;
  }

  get(handle: bigint): T {
    const value = this.#live.get(handle);
    if (value !== undefined) return value;
    const latest = this.#latestDestroyed;
    const where = latest?.handle === handle ? `, on line ${latest.span.line}` : '';
    const message =
      handle >= FIRST_HANDLE && handle < this.#next
        ? `This ${this.#noun} has been destroyed${where}.`
        : `This ${this.#noun} was never made: call ${this.#maker} first.`;
    throw new Refusal('cudaErrorInvalidResourceHandle', message);
  }

  remove(handle: bigint, span: Span): T {
    const value = this.get(handle);
    this.#live.delete(handle);
    this.#latestDestroyed = { handle, span };
    return value;
  }
}
