import { Meter } from '../../simulator/costs.ts';
import type { Lanes } from '../functions/overload.ts';
import type { Scalar } from '../scalars.ts';
import type { MemoryLog } from '../../simulator/trace.ts';
import type { Space } from '../types.ts';
import { RaceWatch, type Clock } from './races.ts';

/** The bytes of a buffer or of a variable. A thread's own variable has each thread's copy in turn. */
export class Bytes {
  readonly words: Uint32Array;
  readonly view: DataView;
  /** The same words, by type. */
  readonly as: Partial<Record<Scalar, Float32Array | Int32Array | Uint32Array>>;
  /** Counts the stores, so that a step can tell what has changed. */
  version = 0;
  #meter: Meter | undefined;
  #races: RaceWatch | undefined;

  constructor(size: number) {
    this.words = new Uint32Array(Math.ceil(size / 4));
    const { buffer } = this.words;
    this.view = new DataView(buffer);
    this.as = { f32: new Float32Array(buffer), i32: new Int32Array(buffer), u32: this.words };
  }

  get meter(): Meter {
    return (this.#meter ??= new Meter(this.words.length));
  }

  /** It watches cells of `2 ** shift` bytes. */
  races(clock: Clock, shift: number): RaceWatch {
    return (this.#races ??= new RaceWatch(this.view.byteLength >> shift, clock));
  }
}

/** A variable's bytes, as one pass has them. */
export interface Memory {
  name: string;
  space: Space;
  bytes: Bytes;
  /** Where each thread finds the variable. */
  starts: Lanes;
  /** Only where threads share memory that they can change. */
  races?: RaceWatch;
  /** A translation's own, which is neither counted nor shown. */
  isHidden?: boolean;
  /** For CUDA's shared memory: which cells this workgroup has written. */
  written?: Uint8Array;
  /** Only while the followed warp's workgroup runs. */
  log?: MemoryLog;
  /** The address whose writer is wanted. */
  probe?: number;
  /** Who has changed a workgroup's variable atomically since the last barrier: nobody, a thread, or several. */
  changer?: number | 'several';
}

/** What a reference or a pointer has beside its addresses. A parameter's changes with each call. */
export interface Place {
  memory: Memory;
  /** Of a component: the whole vector, all of which a store may rewrite. */
  vector?: { addresses: Lanes; size: number };
}
