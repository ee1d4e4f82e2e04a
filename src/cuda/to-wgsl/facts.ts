// What must be known of the whole kernel before any of it is written, such as where each pointer may
// point. The lowering learns these as it goes, and starts again until it has learnt nothing new.
import type { Variable } from '../check/tree.ts';
import type { Rep, Type } from '../check/types.ts';

/** A piece of memory that a pointer can point into: a flat array of cells, each a scalar. */
export interface Region {
  id: number;
  /** The reader's. */
  name: string;
  line: number;
  space: 'storage' | 'workgroup' | 'private' | 'null';
  /** As it was declared. A buffer's is one element. */
  type: Type;
  variable?: Variable;
  /** The C bytes of each cell, or 0 where they differ. Raw bytes have none until a cast says what they hold. */
  grain?: number;
  /** The scalars that are loaded or stored, and how many at a time. */
  reps: Set<Rep>;
  widths: Set<number>;
  uses: Set<'read' | 'written' | 'atomic'>;
}

export const NOWHERE: Region = {
  ...{
    id: 0,
    name: 'null',
    line: 0,
    space: 'null',
    type: { kind: 'void', name: 'void', size: 1, align: 1 },
  },
  ...{ reps: new Set(), widths: new Set(), uses: new Set() },
};

export class Facts {
  hasGrown = false;
  /** Variables whose address is taken, which therefore live in a region. */
  readonly escaped = new Set<Variable>();
  /** The scalars that may be read before they are set. */
  readonly readUnset = new Set<Variable>();
  /** By variable, by a buffer's name, or `dynamic` for all `extern __shared__` arrays. */
  readonly regions = new Map<Variable | string, Region>();
  readonly #targets = new Map<string, Set<Region>>();
  readonly #ids = new Map<object, number>();

  learn<T>(set: Set<T>, fact: T): void {
    this.hasGrown ||= !set.has(fact);
    set.add(fact);
  }

  idOf(thing: object): number {
    if (!this.#ids.has(thing)) this.#ids.set(thing, this.#ids.size);
    return this.#ids.get(thing) as number;
  }

  /** Where the pointers kept in one holder may point, once these are added: a variable, a struct's member or a result. */
  targetsOf(holder: string, more: readonly Region[] = []): Region[] {
    const targets = this.#targets.get(holder) ?? new Set<Region>();
    this.#targets.set(holder, targets);
    for (const region of more) this.learn(targets, region);
    return targets.size > 0 ? [...targets].sort((a, b) => a.id - b.id) : [NOWHERE];
  }
}
