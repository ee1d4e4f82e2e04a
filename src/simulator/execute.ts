// The simulator: runs a launch on the CPU as a GPU would, checks it, and counts what it costs.
// docs/simulator.md has the way from source to counts, and says where its model of a GPU ends.
import { mebibytes, quote } from '../runtime/faults.ts';
import { volumeOf } from '../runtime/launch.ts';
import { programFor } from './compile.ts';
import { KernelFault } from './fault.ts';
import type { Variable } from './ir/ir.ts';
import type { SimulatedLaunch, SimulatedPass } from './launch.ts';
import { LIMITS } from './limits.ts';
import type { Allocation } from './runtime/allocations.ts';
import { countBlocks } from './runtime/counts.ts';
import { Dispatch } from './runtime/dispatch.ts';
import { Machine } from './runtime/machine.ts';
import { aligned, planFor, requireLaunchable } from './runtime/plan.ts';
import type { Recorder } from './runtime/recorder.ts';
import { resultsOf } from './runtime/results.ts';
import { Grid } from './runtime/run-grid.ts';
import type { Execution, Watch } from './trace.ts';

/** Between two reports of progress. */
const PROGRESS_WORK = 1e8;

/** Refuses at once what could only use up the budget, or the memory. */
function requireWithinLimits({ buffers, passes, repeat }: SimulatedLaunch, watch: Watch): void {
  const { span } = passes[0].kernel.entry;
  const refusal = (message: string, at = span): KernelFault =>
    new KernelFault('budget', at, `${message} Try a smaller size.`);
  const count = (value: number): string => value.toLocaleString('en');
  const sizes = [...buffers].sort(([, a], [, b]) => b.bytes - a.bytes);
  const bytes = sizes.reduce((sum, [, buffer]) => sum + buffer.bytes, 0);
  if (bytes > LIMITS.bufferBytes)
    throw refusal(
      `The buffers hold ${mebibytes(bytes)}, and the simulator takes ${mebibytes(LIMITS.bufferBytes)}.`,
      [...passes[0].buffers].find(([, name]) => name === sizes[0][0])?.[0].span,
    );
  if (passes.length * repeat > LIMITS.dispatches)
    throw refusal(
      `The launch has ${count(passes.length * repeat)} dispatches, and the simulator takes ${count(LIMITS.dispatches)}.`,
    );
  passes.forEach(requireLaunchable);
  const threads =
    repeat * passes.reduce((sum, { grid, block }) => sum + volumeOf(grid) * volumeOf(block), 0);
  if (threads > Math.min(LIMITS.launchThreads, watch.budget ?? Infinity))
    throw refusal(`${count(threads)} threads are past the simulator’s budget of steps.`);
}

/** A buffer of the launch by its name, or a variable that has memory of its own. */
type Global = string | Variable;

function globalsOf({ kernel, buffers }: SimulatedPass): Map<Variable, Global> {
  const globals = new Map<Variable, Global>(buffers);
  for (const variable of kernel.variables) {
    const isGlobal = variable.space === 'storage' || variable.space === 'constant';
    if (isGlobal && !globals.has(variable) && variable.bytes !== undefined)
      globals.set(variable, variable);
  }
  return globals;
}

/** A launch on a machine of its own. */
class Run {
  readonly machine: Machine;
  depth = 0;
  recorder: Recorder | undefined;
  readonly #launch: SimulatedLaunch;
  /** Where each global starts, and its size. */
  readonly #places = new Map<Global, { start: number; bytes: number }>();
  readonly #allocations = new Map<Global, Allocation>();
  readonly #dispatches: Dispatch[];

  constructor(launch: SimulatedLaunch, watch: Watch) {
    requireWithinLimits(launch, watch);
    this.#launch = launch;
    const plans = launch.passes.map((pass) => planFor(pass, programFor(pass.kernel, watch.width)));
    const headerBytes = aligned(Math.max(...plans.map(({ program }) => program.headerBytes)));
    const globals = launch.passes.flatMap((pass) => [...globalsOf(pass).values()]);
    let end = headerBytes;
    for (const global of new Set([...launch.buffers.keys(), ...globals])) {
      const { bytes = 0 } =
        (typeof global === 'string' ? launch.buffers.get(global) : global) ?? {};
      this.#places.set(global, { start: end, bytes });
      end += aligned(bytes);
      if (typeof global !== 'string' && end - headerBytes > 2 * LIMITS.bufferBytes)
        throw new KernelFault(
          'budget',
          global.span,
          `${quote(global.name)} is too large for the simulator.`,
        );
    }
    const blocksBytes = Math.max(...plans.map(({ blockBytes, capacity }) => blockBytes * capacity));
    this.machine = new Machine(watch, end + 2 * blocksBytes);
    this.machine.placeBlocks(end, blocksBytes);
    for (const [global, { start }] of this.#places) {
      const data =
        typeof global === 'string' ? launch.buffers.get(global)?.contents?.() : global.initial;
      if (data)
        this.machine.bytes.set(
          new Uint8Array(data.buffer, data.byteOffset, data.byteLength),
          start,
        );
    }
    this.#dispatches = plans.map((plan) => {
      const bound = [...globalsOf(plan.pass)].map(
        ([variable, global]) => [variable, this.#allocationOf(variable, global)] as const,
      );
      const allocations = new Map(bound);
      this.#storePointers(allocations);
      return new Dispatch(this.machine, plan, allocations);
    });
  }

  #storePointers(allocations: ReadonlyMap<Variable, Allocation>): void {
    for (const [{ pointers = [] }, { start, bytes }] of allocations)
      for (const { at, variable, offset } of pointers) {
        const pointer = (allocations.get(variable) as Allocation).pointer + BigInt(offset);
        if (at + 8 <= bytes) this.machine.view.setBigUint64(start + at, pointer, true);
      }
  }

  #allocationOf(variable: Variable, global: Global): Allocation {
    const { allocations, watch } = this.machine;
    const { start, bytes } = this.#places.get(global) as { start: number; bytes: number };
    const allocation = this.#allocations.get(global) ?? allocations.add(variable, start, bytes);
    this.#allocations.set(global, allocation);
    if (typeof global === 'string') allocation.buffer = global;
    if (global === watch.probe?.buffer) allocation.probe = watch.probe.address;
    return allocation;
  }

  /** Throws a KernelFault. */
  passes(): void {
    const { machine } = this;
    const count = this.#dispatches.length * this.#launch.repeat;
    let reportedAt = 0;
    function report(share: number): void {
      if (machine.work - reportedAt < PROGRESS_WORK) return;
      reportedAt = machine.work;
      machine.watch.onProgress?.((machine.pass + share) / count);
    }
    for (; machine.pass < count; machine.pass++) {
      const dispatch = this.#dispatches[machine.pass % this.#dispatches.length];
      const grid = new Grid(machine, dispatch, report);
      dispatch.start();
      machine.ordering.orderAll();
      for (const allocation of dispatch.allocations.values()) allocation.startPass();
      try {
        if (!grid.run()) return;
      } finally {
        countBlocks(machine);
        this.depth += grid.depth;
        this.recorder ??= grid.recorder;
      }
    }
  }

  get buffers(): Execution['buffers'] {
    const { buffer } = this.machine.memory;
    const buffers: Execution['buffers'] = new Map();
    for (const [name, { start, bytes }] of this.#places)
      if (typeof name === 'string')
        buffers.set(name, new Uint32Array(buffer.slice(start, start + aligned(bytes, 4))));
    return buffers;
  }

  get leastSectors(): number {
    return [...this.#allocations.values()].reduce((sum, each) => sum + each.firstTouches, 0);
  }
}

/** Runs the passes in order, in warps of `watch.width` lanes. A fault ends the run, and a finding does not. */
export function execute(launch: SimulatedLaunch, watch: Watch): Execution {
  let run: Run | undefined;
  let fault: KernelFault | undefined;
  try {
    run = new Run(launch, watch);
    run.passes();
  } catch (error) {
    if (!(error instanceof KernelFault)) throw error;
    fault = error;
    run?.machine.recorder?.halt(error);
  }
  return {
    ...resultsOf(run?.machine, run?.recorder, fault),
    buffers: run?.buffers ?? new Map(),
    depth: run?.depth ?? 0,
    leastSectors: run?.leastSectors ?? 0,
  };
}
