// The state of the workgroup in hand. One of these serves all the workgroups of a pass, in turn.
import type { Local, Variable } from '../check/tree.ts';
import { KernelFault, type FaultKind } from '../../simulator/fault.ts';
import type { Active, Lanes } from '../functions/overload.ts';
import { LIMITS } from '../../simulator/limits.ts';
import type { Origin } from '../origin.ts';
import { noTotals, type Race, type Totals, type Watch, type Writer } from '../../simulator/trace.ts';
import { Bytes, type Memory, type Place } from './memory.ts';
import { Clock } from './races.ts';
import type { Recorder } from './recorder.ts';

/** Setting up any operation costs about as much as doing it for this many threads. */
const OVERHEAD = 12;

/** What all the passes of a launch share. */
export class Machine {
  readonly watch: Watch;
  /** Races are looked for in cells of `2 ** cellShift` bytes. */
  readonly cellShift: number;
  readonly clocks = { storage: new Clock(), workgroup: new Clock() };
  readonly lines = new Map<number, Totals>();
  /** The first on each of a few lines. */
  readonly races: Race[] = [];
  writer: Writer | undefined;
  printed = '';
  pass = 0;
  work: number;
  registerBytes = 0;

  constructor(watch: Watch, hasHalves: boolean) {
    this.watch = watch;
    this.cellShift = hasHalves ? 1 : 2;
    this.work = watch.budget ?? LIMITS.work;
  }

  totalsAt(line: number): Totals {
    const totals = this.lines.get(line) ?? noTotals();
    this.lines.set(line, totals);
    return totals;
  }
}

/** An expression, ready to run. It leaves its value in `parts`, or a reference's addresses. */
export interface Code {
  parts: Lanes[];
  place?: Place;
  run(active: Active): void;
}

/** A `let`, a parameter or a `var`. Only the threads that were active at its declaration have it. */
export interface Holding extends Pick<Code, 'parts' | 'place'> {
  owners: Active;
  version: number;
}

export class Workgroup {
  readonly machine: Machine;
  readonly all: Active;
  readonly width: number;
  readonly origin: Origin | undefined;
  readonly held = new Map<Local, Holding>();
  /** The module's variables that the pass uses. */
  readonly memories: Memory[] = [];
  /** How many steps each warp has done. */
  readonly warpSteps: Int32Array;
  /** Its number in the grid. */
  group = 0;
  /** Its threads that have returned from a CUDA kernel. */
  finished = new Set<number>();
  /** Of the step in hand. */
  line = 1;
  totals = noTotals();
  /** The innermost loop in hand, which is the likely culprit if the budget runs out. */
  loopLine: number | undefined;
  /** Set while the followed warp is one of its own. */
  recorder: Recorder | undefined;
  readonly #constants = new Map<number | string, Lanes>();

  constructor(machine: Machine, threads: number, origin?: Origin) {
    this.origin = origin;
    this.machine = machine;
    this.all = Array.from({ length: threads }, (_, thread) => thread);
    this.width = machine.watch.width;
    this.warpSteps = new Int32Array(Math.ceil(threads / this.width));
  }

  #reserve(bytes: number): void {
    this.spend(bytes / 8);
    if ((this.machine.registerBytes += bytes) <= LIMITS.registerBytes) return;
    const limit = `${LIMITS.registerBytes / 2 ** 20} MiB`;
    throw new KernelFault(
      'budget',
      this.line,
      `This kernel’s variables need more than the stepper’s ${limit}.`,
    );
  }

  /** A register for each scalar of a value. */
  registers(parts: number): Lanes[] {
    // Each has a header, whatever its length.
    this.#reserve(parts * (8 * this.all.length + 200));
    return Array.from({ length: parts }, () => new Float64Array(this.all.length));
  }

  constant(value: number): Lanes {
    const key = Object.is(value, -0) ? '-0' : value;
    const lanes = this.#constants.get(key) ?? this.registers(1)[0].fill(value);
    this.#constants.set(key, lanes);
    return lanes;
  }

  /** Gives a variable its memory: a buffer's, or new bytes for the workgroup or for each thread. */
  allocate(variable: Variable, buffer?: Bytes): Holding & { place: Place } {
    const { name, type, access } = variable;
    const { space } = access;
    const isOwn = space === 'function' || space === 'private';
    const size = type.size * (isOwn ? this.all.length : 1);
    // Each word of workgroup memory has ten more to watch it.
    if (!buffer) this.#reserve(isOwn ? size : 11 * size);
    const bytes = buffer ?? new Bytes(size);
    const starts = isOwn ? this.registers(1)[0].map((_, t) => t * type.size) : this.constant(0);
    const memory: Memory = { name: this.origin?.names.get(name) ?? name, space, bytes, starts };
    memory.isHidden = variable.line === 0;
    if (this.origin && space === 'workgroup')
      memory.written = new Uint8Array(size >> this.machine.cellShift);
    if (access.writable && (space === 'storage' || space === 'workgroup'))
      memory.races = bytes.races(this.machine.clocks[space], this.machine.cellShift);
    const holding = { parts: [starts], place: { memory }, owners: [], version: 0 };
    this.held.set(variable, holding);
    return holding;
  }

  spend(work: number): void {
    if ((this.machine.work -= work + OVERHEAD) >= 0) return;
    const advice = this.loopLine
      ? 'Does this loop end for every thread? If it does, try a smaller size.'
      : 'Try a smaller size.';
    const message = `The kernel ran past the stepper’s budget of steps. ${advice}`;
    throw new KernelFault('budget', this.loopLine ?? this.line, message);
  }

  blame(kind: FaultKind, line: number, index: number, what: string): KernelFault {
    const { group, machine } = this;
    const message = `Thread ${index} of workgroup ${group} ${what}`;
    return new KernelFault(kind, line || this.line, message, { pass: machine.pass, group, index });
  }

  /** Where the warp of `active[first]` ends in that list. */
  warpEnd(active: Active, first: number): number {
    const limit = active[first] - (active[first] % this.width) + this.width;
    let end = Math.min(active.length, first + limit - active[first]);
    while (active[end - 1] >= limit) end--;
    return end;
  }

  /** CUDA's `__syncwarp`, for warps of 32. */
  warpBarrier(active: Active): void {
    this.spend(active.length);
    for (const clock of Object.values(this.machine.clocks)) {
      clock.now++;
      for (const thread of active) clock.warpBarrierAt[thread >> 5] = clock.now;
    }
  }

  barrier(space: 'workgroup' | 'storage', active: Active, line: number): void {
    if (active.length + this.finished.size < this.all.length) {
      const absent = this.all.findIndex(
        (thread) => !active.includes(thread) && !this.finished.has(thread),
      );
      const rule = `A barrier must be outside any ${this.origin ? 'branch or loop' : 'branch, loop or early return'} in which threads differ.`;
      throw this.blame(
        'barrier',
        line,
        absent,
        `does not reach this barrier with the others. ${rule}`,
      );
    }
    this.spend(this.memories.length);
    const clock = this.machine.clocks[space];
    clock.barrierAt = ++clock.now;
    this.recorder?.barrier();
    if (space === 'workgroup') for (const memory of this.memories) memory.changer = undefined;
  }
}
