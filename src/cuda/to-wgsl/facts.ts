// What must be known of the whole kernel before any of it is written, such as where each pointer may
// point. The translation learns these as it goes, and starts again until it has learnt nothing new.
import type { Variable } from '../check/tree.ts';
import type { Rep } from './wgsl.ts';

export type Use = 'read' | 'written' | 'atomic';

/** A piece of memory that a pointer can point into. It has C's bytes, as an array of words or of halves. */
export interface Region {
  id: number;
  /** The reader's. */
  name: string;
  space: 'storage' | 'workgroup' | 'private';
  /** A pointer parameter's buffer has none. */
  variable?: Variable;
  /** The scalars that are loaded or stored, and how many at a time. */
  reps: Set<Rep>;
  widths: Set<number>;
  uses: Set<Use>;
}

function regionWith(own: Pick<Region, 'id' | 'name' | 'space' | 'variable'>): Region {
  return { ...own, reps: new Set(), widths: new Set(), uses: new Set() };
}

/** Where a null pointer points. */
export const NOWHERE = regionWith({ id: 0, name: 'null', space: 'private' });

export const isWritten = ({ uses }: Region): boolean => uses.has('written') || uses.has('atomic');

export class Facts {
  /** How many there are. */
  count = 0;
  /** Variables whose address is taken, which therefore live in a region. */
  readonly escaped = new Set<Variable>();
  /** By variable or by parameter's name. All `extern __shared__` arrays share one. */
  readonly regions = new Map<Variable | string, Region>();
  readonly #targets = new Map<string, Set<Region>>();
  readonly #ids = new Map<object, number>();

  learn<T>(set: Set<T>, fact: T): void {
    if (!set.has(fact)) this.count++;
    set.add(fact);
  }

  idOf(thing: object): number {
    if (!this.#ids.has(thing)) this.#ids.set(thing, this.#ids.size);
    return this.#ids.get(thing) as number;
  }

  region(name: string, space: Region['space'], variable?: Variable): Region {
    const key = variable?.space === 'dynamic' ? 'extern __shared__' : (variable ?? name);
    const id = this.regions.size + 1;
    const region = this.regions.get(key) ?? regionWith({ id, name, space, variable });
    this.regions.set(key, region);
    return region;
  }

  /** Where the pointers in a holder may point, once these are added. A holder is a variable, a member or a result. */
  targetsOf(holder: string, more: readonly Region[] = []): Region[] {
    const targets = this.#targets.get(holder) ?? new Set<Region>();
    this.#targets.set(holder, targets);
    for (const region of more) this.learn(targets, region);
    return targets.size > 0 ? [...targets].sort((a, b) => a.id - b.id) : [NOWHERE];
  }
}
