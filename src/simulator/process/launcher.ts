// Runs a program's launches. A small one is checked whole. Of a large one, the first blocks and the last are
// checked, and the others run in the fast code, which holds them only to their bounds.
import { volumeOf, type Triple } from '../../runtime/launch.ts';
import { fastProgramFor, programFor, type Program } from '../compile.ts';
import { KernelFault } from '../fault.ts';
import type { Kernel, Variable } from '../ir/ir.ts';
import type { Value } from '../ir/scalars.ts';
import type { SimulatedPass } from '../launch.ts';
import { LIMITS } from '../limits.ts';
import type { Allocation } from '../runtime/allocations.ts';
import { countBlocks } from '../runtime/counts.ts';
import { Dispatch } from '../runtime/dispatch.ts';
import type { Footprint } from '../runtime/footprints.ts';
import type { Machine } from '../runtime/machine.ts';
import { Ordering } from '../runtime/ordering.ts';
import { planFor, requireLaunchable } from '../runtime/plan.ts';
import type { Recorder } from '../runtime/recorder.ts';
import { resultsOf } from '../runtime/results.ts';
import { Grid } from '../runtime/run-grid.ts';
import type { Execution, Watch } from '../trace.ts';
import type { ExecutableKernel } from './executable.ts';
import type { ProcessMemory } from './memory.ts';

export const WARP_SIZE = 32;
/** Of fast blocks between two reports of progress. */
const BATCH = 256;
/** For a kernel that calls `malloc`. CUDA's default is the same. */
const DEVICE_HEAP_BYTES = 2 ** 23;

export interface LaunchRequest {
  kernel: ExecutableKernel;
  grid: Triple;
  block: Triple;
  sharedBytes: number;
  /** If the host has asked for more than CUDA's default. */
  maxSharedBytes?: number;
  /** One for each of the kernel's `args`. */
  args: readonly Value[];
  /** Blocks are checked until they have taken this much work. With Infinity, all are. */
  checkedWork: number;
  /** The last block is where a guard is missing. */
  checksLastBlock: boolean;
  /** The block of a followed warp is checked too. A probe names its buffer as the kernel does. */
  watch?: Omit<Watch, 'width'>;
  wantsFootprints?: boolean;
  mostPrinted?: number;
}

/** Its counts are those of the blocks that were checked. A fault of the kind "launch" means that nothing ran. */
export interface LaunchOutcome extends Omit<Execution, 'buffers'> {
  blocks: number;
  checkedBlocks: number;
  /** The part of `work` that those took. */
  checkedWork: number;
  /** The allocations of its pointer arguments and of its variables, by the names and types that it gives them. */
  buffers: Map<Variable, Allocation>;
  /** Of the checked blocks. */
  footprints: Map<Allocation, Footprint>;
}

const inPrograms = new WeakMap<Kernel, Kernel>();

export class Launcher {
  readonly #machine: Machine;
  readonly #memory: ProcessMemory;
  readonly #dispatches = new Map<Program, Map<string, Dispatch>>();
  #blocks = { start: 0, bytes: 0 };

  constructor(machine: Machine, memory: ProcessMemory) {
    this.#machine = machine;
    this.#memory = memory;
  }

  #buffersOf({ kernel: { kernel, args: leaves }, args }: LaunchRequest): Map<Variable, Allocation> {
    const buffers = new Map<Variable, Allocation>();
    leaves.forEach(({ pointee }, i) => {
      const allocation = pointee && this.#memory.locate(args[i] as bigint).allocation;
      if (pointee && allocation && !allocation.owner) buffers.set(pointee, allocation);
    });
    for (const variable of kernel.variables)
      if (variable.space === 'storage' || variable.space === 'constant')
        buffers.set(variable, this.#memory.allocationOf(variable));
    return buffers;
  }

  #dispatchFor(
    pass: SimulatedPass,
    program: Program,
    buffers: Map<Variable, Allocation>,
  ): Dispatch {
    const plan = planFor(pass, program);
    const bytes = plan.blockBytes * plan.capacity;
    if (bytes > this.#blocks.bytes) {
      // The blocks' marks follow them.
      const start = this.#memory.reserve(2 * bytes, 256);
      if (start === undefined)
        throw new KernelFault(
          'budget',
          pass.kernel.entry.span,
          'There is no room for this launch’s blocks.',
        );
      if (this.#blocks.bytes > 0) this.#memory.release(this.#blocks.start, 2 * this.#blocks.bytes);
      this.#blocks = { start, bytes };
      this.#machine.placeBlocks(start, bytes);
    }
    const shapes = this.#dispatches.get(program) ?? new Map<string, Dispatch>();
    const shape = [...pass.block, pass.sharedBytes].join();
    const dispatch = shapes.get(shape) ?? new Dispatch(this.#machine, plan, buffers);
    this.#dispatches.set(program, shapes.set(shape, dispatch));
    dispatch.rebind(plan, buffers);
    return dispatch;
  }

  /** Fast code notes no writes, so afterwards all that it may have written counts as written. */
  #forgetUnwritten(
    { kernel }: SimulatedPass,
    buffers: Map<Variable, Allocation>,
    fast: Program,
  ): void {
    const followsPointers = fast.sites.some(
      (each) => each.op === 'load' && each.results.some(({ type }) => type === 'u64'),
    );
    const writable = [...buffers].flatMap(([{ isReadOnly }, each]) => (isReadOnly ? [] : each));
    const mayReachAny =
      followsPointers || kernel.variables.some(({ pointers }) => pointers?.length);
    for (const allocation of mayReachAny ? this.#memory.live : writable)
      allocation.written = undefined;
  }

  #run(request: LaunchRequest, outcome: Progress): void {
    const machine = this.#machine;
    const { grid, block, sharedBytes, maxSharedBytes, args, watch, kernel: given } = request;
    const kernel = inPrograms.get(given.kernel) ?? { ...given.kernel, hasUnsetBuffers: true };
    inPrograms.set(given.kernel, kernel);
    const pass = { kernel, grid, block, sharedBytes, maxSharedBytes, args, buffers: new Map() };
    requireLaunchable(pass);
    const { buffers } = outcome;
    const program = programFor(kernel, WARP_SIZE);
    const checked = this.#dispatchFor(pass, program, buffers);
    if (program.sites.some(({ op }) => op === 'system')) {
      const start = this.#memory.reserve(DEVICE_HEAP_BYTES, 256);
      if (start !== undefined) this.#memory.release(start, DEVICE_HEAP_BYTES);
    }
    for (const [{ name }, allocation] of buffers) {
      allocation.buffer = name;
      allocation.probe = name === watch?.probe?.buffer ? watch.probe.address : -1;
    }
    const count = volumeOf(grid);
    const followed = watch?.follow?.group ?? -1;
    const needed = [followed, request.checksLastBlock ? count - 1 : -1];
    let fast: Dispatch | undefined;
    let hasFastCode = true;
    let next = 0;
    let isOver = false;
    const report = (): void => machine.watch.onProgress?.(next / count);
    const wantsChecks = (index: number): boolean =>
      !hasFastCode || outcome.checkedWork < request.checkedWork || needed.includes(index);

    const runChecked = (): void => {
      const own = new Grid(machine, checked, () => undefined);
      const before = machine.work - outcome.checkedWork;
      const goesOn = (index: number): boolean => {
        next = index;
        outcome.checkedWork = machine.work - before;
        report();
        // The fast code is made only when it is first needed.
        if (!wantsChecks(index))
          hasFastCode = fastProgramFor(kernel, WARP_SIZE, block) !== undefined;
        return wantsChecks(index);
      };
      const first = next;
      checked.start();
      this.#memory.mayGrow = false;
      try {
        isOver = !own.run(first, goesOn);
      } finally {
        this.#memory.mayGrow = true;
        countBlocks(machine);
        next = own.started;
        outcome.checkedWork = machine.work - before;
        outcome.checkedBlocks += next - first;
        outcome.depth = Math.max(outcome.depth, own.depth);
        outcome.recorder ??= own.recorder;
      }
    };

    const runFast = (): void => {
      const { ordering } = machine;
      const code = fastProgramFor(kernel, WARP_SIZE, block) as Program;
      fast ??= this.#dispatchFor(pass, code, buffers);
      this.#forgetUnwritten(pass, buffers, code);
      const end = Math.min(count, ...needed.filter((index) => index > next));
      fast.start();
      this.#memory.mayGrow = false;
      try {
        for (; next < end; report()) {
          const last = Math.min(end, next + BATCH);
          machine.ordering = new Ordering();
          const batch = new Grid(machine, fast, () =>
            machine.watch.onProgress?.(batch.started / count),
          );
          batch.run(next, (index) => index < last);
          next = last;
        }
      } finally {
        this.#memory.mayGrow = true;
        machine.ordering = ordering;
      }
    };

    machine.ordering.orderAll();
    for (const allocation of buffers.values()) allocation.startPass();
    while (next < count && !isOver) {
      runChecked();
      if (next < count && !isOver) runFast();
    }
  }

  launch(request: LaunchRequest): LaunchOutcome {
    const machine = this.#machine;
    const footprints = new Map<Allocation, Footprint>();
    const buffers = this.#buffersOf(request);
    const progress: Progress = { buffers, checkedBlocks: 0, checkedWork: 0, depth: 0 };
    const touches = (): number =>
      [...new Set(buffers.values())].reduce((sum, each) => sum + each.firstTouches, 0);
    const before = touches();
    machine.startLaunch({
      blockBudget: LIMITS.programBlockWork,
      mostPrinted: request.mostPrinted,
      ...request.watch,
      width: WARP_SIZE,
    });
    machine.footprints = request.wantsFootprints ? footprints : undefined;
    let fault: KernelFault | undefined;
    try {
      this.#run(request, progress);
    } catch (error) {
      if (!(error instanceof KernelFault)) throw error;
      fault = error;
      machine.recorder?.halt(error);
    }
    for (const allocation of buffers.values()) allocation.endLaunch();
    const { recorder, ...rest } = progress;
    return {
      ...resultsOf(machine, recorder, fault),
      ...rest,
      blocks: volumeOf(request.grid),
      leastSectors: touches() - before,
      footprints,
    };
  }
}

/** What is known of a launch so far, if a fault should end it. */
type Progress = Pick<LaunchOutcome, 'buffers' | 'checkedBlocks' | 'checkedWork' | 'depth'> & {
  recorder?: Recorder;
};
