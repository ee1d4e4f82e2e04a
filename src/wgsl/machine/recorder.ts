// Keeps every step of one warp, and what its workgroup does to memory meanwhile.
import type { Local, Sight, Variable } from '../check/tree.ts';
import type { Active, Lanes } from '../functions/overload.ts';
import { LIMITS } from '../../simulator/limits.ts';
import { readScalar, type Scalar } from '../scalars.ts';
import type { MemoryLog, Race, Request, Step } from '../../simulator/trace.ts';
import { leavesOf, scalarOf, type Type } from '../types.ts';
import type { Memory } from './memory.ts';
import type { Holding, Workgroup } from './workgroup.ts';

type Happened = Pick<Step, 'requests' | 'races' | 'isBarrier'>;
type Row = Step['variables'][number];

const MOST_VARIABLES = 48;
/** Of all that is kept, in numbers. It keeps the record quick to make and to post. */
const MOST_NUMBERS = 2e6;

function textOf(value: number, scalar: Scalar | undefined): string {
  if (scalar === 'bool') return String(value !== 0);
  return String(scalar?.[0] === 'f' ? Number(value.toPrecision(4)) : value);
}

function logOf({ access, type }: Variable, { name, bytes }: Memory): MemoryLog {
  let [element, columns]: [Type, number | undefined] = [type, undefined];
  for (; element.kind === 'array'; element = element.element)
    if (element !== type) columns = element.size;
  // Padding takes the scalar before it, and a large struct is shown in its first scalar.
  const leaves = element.size > 256 || element.holds?.includes('array') ? [] : leavesOf(element);
  const step = leaves.length > 0 && leaves.every(({ scalar }) => scalar === 'f16') ? 2 : 4;
  const scalars = Array.from({ length: leaves.length > 0 ? element.size / step : 1 }, (_, i) => {
    const scalar = leaves.findLast(({ offset }) => offset <= step * i)?.scalar ?? 'u32';
    return scalar === 'f16' && step === 4 ? 'u32' : scalar;
  });
  const start = bytes.words.slice();
  return {
    variable: name,
    space: access.space,
    scalars,
    columns: columns && columns / step,
    start,
    stores: [],
  };
}

export class Recorder {
  readonly steps: Step[] = [];
  readonly logs: MemoryLog[] = [];
  /** Whether the warp went on after the record was full. */
  isCut = false;
  readonly #workgroup: Workgroup;
  readonly #first: number;
  /** Of the step in hand, which may be one inside a call made by another. */
  readonly #pending: Happened[] = [];
  readonly #shown = new Map<Sight, Local[]>();
  /** Steps share a row for as long as it stays the same. */
  readonly #rows = new Map<Local, { version: number; row: Row }>();
  /** What asides have done since the last step. */
  #carried: Happened | undefined;
  #numbers = 0;

  constructor(workgroup: Workgroup, warp: number, variables: readonly Variable[]) {
    this.#workgroup = workgroup;
    this.#first = warp * workgroup.width;
    workgroup.memories.forEach((memory, i) => {
      if (memory.isHidden || (memory.space !== 'storage' && memory.space !== 'workgroup')) return;
      this.logs.push((memory.log = logOf(variables[i], memory)));
    });
  }

  get #isFull(): boolean {
    return this.steps.length >= LIMITS.steps || this.#numbers > MOST_NUMBERS;
  }

  #lanes<T>(valueOf: (thread: number) => T): T[] {
    this.#numbers += this.#workgroup.width;
    return Array.from({ length: this.#workgroup.width }, (_, lane) => valueOf(this.#first + lane));
  }

  #owns(thread: number): boolean {
    return thread >= this.#first && thread < this.#first + this.#workgroup.width;
  }

  keeps(thread: number): boolean {
    return this.#owns(thread) && !this.#isFull;
  }

  begin(): void {
    this.#pending.push(this.#carried ?? { requests: [], races: [] });
    this.#carried = undefined;
  }

  /** Ends an aside. */
  carry(): void {
    this.#carried = this.#pending.pop();
  }

  request(request: Omit<Request, 'addresses'>, threads: Active, from: Lanes): void {
    const addresses = this.#lanes((thread) => (threads.includes(thread) ? from[thread] : null));
    this.#numbers += request.sectors.length;
    this.#pending.at(-1)?.requests.push({ ...request, addresses });
  }

  race(race: Race): void {
    const races = this.#pending.at(-1)?.races;
    if (races?.length === 0) races.push(race);
  }

  barrier(): void {
    Object.assign(this.#pending.at(-1) ?? {}, { isBarrier: true });
  }

  store({ log, bytes }: Memory, word: number): void {
    if (!log || this.#isFull) return;
    log.stores.push(this.steps.length, word, bytes.words[word]);
    this.#numbers++;
  }

  /** The scalars and vectors that no later name hides, outermost first. */
  #inSight(sight: Sight): Local[] {
    const byName = new Map<string, Local>();
    for (let at: Sight | undefined = sight; at && byName.size < MOST_VARIABLES; at = at.outer)
      if (!byName.has(at.holder.name)) byName.set(at.holder.name, at.holder);
    const { origin } = this.#workgroup;
    const shown = [...byName.values()].filter(
      ({ name, type }) => /scalar|vector/.test(type.kind) && origin?.names.has(name) !== false,
    );
    this.#shown.set(sight, shown.reverse());
    return shown;
  }

  #row(holder: Local): Row {
    const { parts, place, owners, ...holding } = this.#workgroup.held.get(holder) as Holding;
    const version = holding.version + (place?.memory.bytes.version ?? 0);
    const known = this.#rows.get(holder);
    if (known?.version === version) return known.row;
    const [leaves, scalar] = [leavesOf(holder.type), scalarOf(holder.type)];
    const valuesOf = (t: number): number[] =>
      leaves.map((leaf, i) =>
        place
          ? readScalar(place.memory.bytes.view, parts[0][t] + leaf.offset, leaf.scalar)
          : parts[i][t],
      );
    const has = new Set(owners.filter((thread) => this.#owns(thread)));
    const lanes = this.#lanes((t) =>
      has.has(t)
        ? valuesOf(t)
            .map((value) => textOf(value, scalar))
            .join(',')
        : null,
    );
    // Text is dearer than numbers.
    this.#numbers += 4 * leaves.length * has.size;
    const row = { name: this.#workgroup.origin?.names.get(holder.name) ?? holder.name, lanes };
    this.#rows.set(holder, { version, row });
    return row;
  }

  end(line: number, sight: Sight | undefined, active: Active): void {
    const happened = this.#pending.pop();
    if (this.isCut || !happened) return;
    const own = new Set(active.filter((thread) => this.#owns(thread)));
    if (own.size === 0) {
      // Another warp's step may come between an aside and this warp's.
      if (happened.requests.length > 0) this.#carried = happened;
      return;
    }
    this.isCut = this.#isFull;
    if (this.isCut) return;
    const shown = sight ? (this.#shown.get(sight) ?? this.#inSight(sight)) : [];
    const variables = shown.map((holder) => this.#row(holder));
    this.#numbers += variables.length;
    this.steps.push({ line, active: this.#lanes((t) => own.has(t)), variables, ...happened });
  }
}
