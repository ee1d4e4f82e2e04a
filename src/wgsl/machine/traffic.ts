// Loads and stores: moves the data, prices each warp's request, and looks for races.
import { SECTOR_BYTES, sectorsOf } from '../../simulator/costs.ts';
import type { Active, Lanes } from '../functions/overload.ts';
import { bytesOf, readScalar, writeScalar } from '../scalars.ts';
import type { Race } from '../../simulator/trace.ts';
import { leavesOf, type Leaf, type Type } from '../types.ts';
import type { Memory, Place } from './memory.ts';
import { ATOMIC, type RaceWatch } from './races.ts';
import type { Code, Workgroup } from './workgroup.ts';

const MOST_RACES = 5;
/** Going through shared memory, with its watch for races, costs this much more than arithmetic. */
const [READ_COST, WRITE_COST] = [4, 8];

/** The cells of a vector, by the shift that gives a cell's number. */
const VECTOR_OFFSETS = [[], [0, 2, 4, 6, 8, 10, 12, 14], [0, 4, 8, 12]];

/** The words of the request in hand. */
let words = new Int32Array(256);

/** One place in the source at which memory is read or written. */
export class Traffic {
  readonly #workgroup: Workgroup;
  readonly #place: Place;
  readonly #addresses: Lanes;
  readonly #leaves: Leaf[];
  readonly #offsets: number[];
  readonly #size: number;
  readonly #line: number;

  constructor(workgroup: Workgroup, { place, parts }: Omit<Code, 'run'>, type: Type, line: number) {
    workgroup.spend(20 * type.parts);
    this.#workgroup = workgroup;
    this.#place = place as Place;
    [this.#addresses] = parts;
    this.#leaves = leavesOf(type);
    this.#offsets = this.#leaves.map(({ offset }) => offset);
    this.#size = type.size;
    this.#line = line;
  }

  load(into: readonly Lanes[], active: Active): void {
    this.request(active, false);
    const { view, as } = this.#place.memory.bytes;
    const addresses = this.#addresses;
    for (let i = 0; i < into.length; i++) {
      const { scalar, offset } = this.#leaves[i];
      const out = into[i];
      const typed = as[scalar];
      if (typed) for (const t of active) out[t] = typed[(addresses[t] + offset) >> 2];
      else for (const t of active) out[t] = readScalar(view, addresses[t] + offset, scalar);
    }
  }

  store(values: readonly Lanes[], active: Active): void {
    this.request(active, true);
    const { view, as } = this.#place.memory.bytes;
    const addresses = this.#addresses;
    for (let i = 0; i < values.length; i++) {
      const { scalar, offset } = this.#leaves[i];
      const given = values[i];
      const typed = as[scalar];
      if (typed) for (const t of active) typed[(addresses[t] + offset) >> 2] = given[t];
      else for (const t of active) writeScalar(view, addresses[t] + offset, scalar, given[t]);
    }
    this.stored(active);
  }

  /** Tells whoever watches this memory of a store that has been made. */
  stored(active: Active): void {
    const { memory } = this.#place;
    memory.bytes.version++;
    if (!memory.log && memory.probe === undefined) return;
    const { machine, group, width, warpSteps, recorder, line } = this.#workgroup;
    for (const index of active) {
      for (const { scalar, offset } of this.#leaves) {
        const address = this.#addresses[index] + offset;
        recorder?.store(memory, address >> 2);
        const past = (memory.probe ?? -1) - address;
        if (past < 0 || past >= bytesOf(scalar)) continue;
        const step = warpSteps[Math.floor(index / width)] + 1;
        machine.writer = { pass: machine.pass, group, index, line, step };
      }
    }
  }

  /**
   * In WGSL an atomic has only atomic accesses, and cannot race. In CUDA it races with a plain store,
   * and in shared memory with a plain load too, unless it is a compare-and-swap, which retries.
   */
  request(active: Active, write: boolean, atomic?: 'atomic' | 'exchange' | 'retried'): void {
    const workgroup = this.#workgroup;
    const { memory } = this.#place;
    const isShared = memory.space === 'storage' || memory.space === 'workgroup';
    const parts = this.#offsets.length;
    workgroup.spend(
      parts *
        ((!isShared ? 0.5 : write ? WRITE_COST : READ_COST) * active.length + (isShared ? 12 : 4)),
    );
    if (!isShared || memory.isHidden) return;
    for (let first = 0, end; first < active.length; first = end) {
      end = workgroup.warpEnd(active, first);
      workgroup.spend(parts);
      this.#price(memory, active, first, end, write);
      if (!memory.races || (atomic && !workgroup.origin)) continue;
      const counts = atomic ? atomic !== 'retried' && memory.space === 'workgroup' : write;
      this.#watch(memory.races, active, first, end, counts, atomic ? ATOMIC : 0);
      if (memory.written)
        this.#requireSet(
          memory.written,
          active,
          first,
          end,
          write && (!atomic || atomic === 'exchange'),
        );
    }
  }

  #price(memory: Memory, active: Active, first: number, end: number, write: boolean): void {
    const [offsets, addresses] = [this.#offsets, this.#addresses];
    const count = (end - first) * offsets.length;
    if (count > words.length) words = new Int32Array(count);
    let at = 0;
    for (const offset of offsets)
      for (let i = first; i < end; i++) words[at++] = (addresses[active[i]] + offset) >> 2;

    const { totals, recorder, machine } = this.#workgroup;
    const { space, name: variable, bytes } = memory;
    const dense = Math.ceil(((end - first) * this.#size) / SECTOR_BYTES);
    let conflicts = 0;
    if (space === 'workgroup') {
      totals.workgroupRequests++;
      totals.bankConflicts += conflicts = bytes.meter.conflicts(words, count);
    } else if (write) {
      totals.stores++;
      const sectors = bytes.meter.sectors(words, count, true);
      totals.storeSectors += sectors;
      totals.fewestStoreSectors += Math.min(sectors, dense);
    } else {
      totals.loads++;
      const sectors = bytes.meter.sectors(words, count, false);
      totals.loadSectors += sectors;
      totals.fewestLoadSectors += Math.min(sectors, dense);
    }
    const isKept = recorder?.keeps(active[first]);
    if (!isKept && !machine.watch.onRequest) return;
    const touched = [...words.subarray(0, count)];
    const sectors = space === 'storage' ? sectorsOf(touched) : [];
    const request = { variable, space, write, bytes: this.#size, sectors, conflicts };
    machine.watch.onRequest?.(request, touched);
    if (isKept) recorder?.request(request, active.slice(first, end), addresses);
  }

  #requireSet(
    written: Uint8Array,
    active: Active,
    first: number,
    end: number,
    sets: boolean,
  ): void {
    const shift = this.#workgroup.machine.cellShift;
    let isReported = false;
    for (let i = first; i < end; i++) {
      for (const offset of this.#offsets) {
        const address = this.#addresses[active[i]] + offset;
        if (sets) written[address >> shift] = 1;
        if (written[address >> shift] || isReported) continue;
        isReported = true;
        this.#report(
          active[i],
          address,
          (who, what) =>
            `Uninitialised read: ${who} reads ${what}, which no thread has written yet. Shared memory starts as garbage.`,
        );
      }
    }
  }

  #watch(
    races: RaceWatch,
    active: Active,
    first: number,
    end: number,
    write: boolean,
    flag: number,
  ): void {
    const shift = this.#workgroup.machine.cellShift;
    const vector = write ? this.#place.vector : undefined;
    const addresses = vector?.addresses ?? this.#addresses;
    const offsets = vector ? VECTOR_OFFSETS[shift].slice(0, vector.size >> shift) : this.#offsets;
    let isReported = false;
    for (let i = first; i < end; i++) {
      const thread = active[i];
      for (let part = 0; part < offsets.length; part++) {
        const cell = (addresses[thread] + offsets[part]) >> shift;
        const earlier: number = isReported ? -1 : races.find(cell, thread | flag, write);
        if (earlier >= 0)
          this.#report(thread, cell << shift, this.#wordsFor(races, earlier, write || flag > 0));
        isReported ||= earlier >= 0;
        races.note(cell, thread | flag, this.#line || this.#workgroup.line, write);
      }
    }
  }

  #wordsFor(races: RaceWatch, at: number, write: boolean): (who: string, what: string) => string {
    return (who, what) => {
      const earlier = races.describe(at);
      const cure =
        write && earlier.write ? ' Should two threads write there? Check the index.' : '';
      const [whose, gap] =
        earlier.group === undefined
          ? ['', 'with no barrier between']
          : [` of workgroup ${earlier.group}`, 'and nothing orders two workgroups'];
      return (
        `Data race: ${who} ${write ? 'writes' : 'reads'} ${what}, ` +
        `which thread ${earlier.thread}${whose} ${earlier.write ? 'writes' : 'reads'} on line ${earlier.line}, ${gap}.${cure}` +
        (this.#place.vector ? ' A write to one component of a vector may rewrite all of it.' : '')
      );
    };
  }

  #report(index: number, address: number, words: (who: string, what: string) => string): void {
    const { machine, group, recorder } = this.#workgroup;
    const line = this.#line || this.#workgroup.line;
    const isNew =
      machine.races.length < MOST_RACES && machine.races.every((each) => each.line !== line);
    const isKept = recorder?.keeps(index);
    if (!isNew && !isKept) return;
    const { name } = this.#place.memory;
    const message = words(
      `thread ${index} of workgroup ${group}`,
      `word ${address >> 2} of “${name}”`,
    );
    const thread = { pass: machine.pass, group, index };
    const race: Race = { kind: 'race', line, message, thread, variable: name, address };
    if (isNew) machine.races.push(race);
    if (isKept) recorder?.race(race);
  }
}
