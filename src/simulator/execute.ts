// The lane stepper: runs a launch on the CPU, and records what each lane does.
// docs/stepper.md says what it covers, and where its model of a GPU ends.
import { mebibytes } from '../runtime/faults.ts';
import { volumeOf, type BoundLaunch } from '../runtime/launch.ts';
import { atLine, KernelFault } from './fault.ts';
import { LIMITS } from './limits.ts';
import { Bytes } from '../wgsl/machine/memory.ts';
import { preparePass, type CheckedPass } from '../wgsl/machine/pass.ts';
import type { Recorder } from '../wgsl/machine/recorder.ts';
import { Machine } from '../wgsl/machine/workgroup.ts';
import { noTotals } from './trace.ts';
import type { MemoryLog, Race, Step, Totals, Watch, Writer } from './trace.ts';

export type CheckedLaunch = BoundLaunch<CheckedPass>;

export interface Execution {
  /** Afterwards, by name. There are none if the launch is past a limit. */
  buffers: Map<string, Uint32Array>;
  totals: Totals;
  /** In rising order. */
  lines: (Totals & { line: number })[];
  /** The sectors that must move even if a cache held everything for the length of a pass. */
  leastSectors: number;
  /** Of the warp that was followed, up to any fault. */
  steps: Step[];
  /** Whether it took more steps than were kept. */
  isCut: boolean;
  logs: MemoryLog[];
  /** Of the place that was probed. */
  writer?: Writer;
  races: Race[];
  /** The start of what a CUDA kernel printed. */
  printed: string;
  fault?: KernelFault;
}

/** Refuses at once what could only use up the budget, or the memory. */
function requireWithinLimits({ buffers, passes, repeat }: CheckedLaunch, work: number): void {
  const refuse = (line: number, message: string): never => {
    throw new KernelFault('budget', line, `${message} Try a smaller size.`);
  };
  const count = (value: number): string => value.toLocaleString('en');
  const [{ kernel }] = passes;
  const sizes = [...buffers].sort(([, a], [, b]) => b.bytes - a.bytes);
  const bytes = sizes.reduce((sum, [, buffer]) => sum + buffer.bytes, 0);
  if (bytes > LIMITS.bufferBytes) {
    const { line } = kernel.variables.find(({ name }) => name === sizes[0][0]) ?? kernel;
    refuse(
      line,
      `The buffers hold ${mebibytes(bytes)}, and the stepper takes ${mebibytes(LIMITS.bufferBytes)}.`,
    );
  }
  if (passes.length * repeat > LIMITS.dispatches)
    refuse(
      kernel.line,
      `The launch has ${count(passes.length * repeat)} dispatches, and the stepper takes ${count(LIMITS.dispatches)}.`,
    );
  for (const { grid, kernel } of passes) {
    const threads = volumeOf(grid) * volumeOf(kernel.size) * repeat;
    if (Math.max(...grid) > LIMITS.workgroups)
      refuse(
        kernel.line,
        `A side of the grid has ${count(Math.max(...grid))} workgroups, and WebGPU allows ${count(LIMITS.workgroups)}.`,
      );
    if (threads > work / 4)
      refuse(kernel.line, `${count(threads)} threads are past the stepper’s budget of steps.`);
  }
}

/** Runs the passes in order, in warps of `watch.width` lanes. A fault ends the run, and a race does not. */
export function execute(launch: CheckedLaunch, watch: Watch): Execution {
  const machine = new Machine(
    watch,
    launch.passes.some(({ kernel }) => kernel.enabled.has('f16')),
  );
  const memory = new Map<string, Bytes>();
  let recorder: Recorder | undefined;
  let fault: KernelFault | undefined;
  try {
    requireWithinLimits(launch, machine.work);
    for (const [name, { bytes, contents }] of launch.buffers) {
      const [own, data] = [new Bytes(bytes), contents?.()];
      if (data)
        new Uint8Array(own.words.buffer).set(
          new Uint8Array(data.buffer, data.byteOffset, data.byteLength),
        );
      memory.set(name, own);
    }
    const runs = launch.passes.map((pass) => {
      const run = atLine(pass.kernel.line, () => preparePass(machine, pass, memory));
      return () => atLine(pass.kernel.line, () => run((made) => (recorder = made)));
    });
    for (; machine.pass < runs.length * launch.repeat; machine.pass++)
      runs[machine.pass % runs.length]();
  } catch (error) {
    if (!(error instanceof KernelFault)) throw error;
    fault = error;
  }
  const lines = [...machine.lines]
    .filter(
      ([line, { steps, loads, stores, workgroupRequests, flops }]) =>
        line > 0 && steps + loads + stores + workgroupRequests + flops > 0,
    )
    .map(([line, own]) => ({ line, ...own }))
    .sort((a, b) => a.line - b.line);
  const totals = noTotals();
  for (const own of lines)
    for (const name of Object.keys(totals) as (keyof Totals)[]) totals[name] += own[name];
  const { steps = [], logs = [], isCut = false } = recorder ?? {};
  return {
    buffers: new Map([...memory].map(([name, { words }]) => [name, words])),
    leastSectors: [...memory.values()].reduce((sum, { meter }) => sum + meter.firstTouches, 0),
    ...{
      totals,
      lines,
      steps,
      isCut,
      logs,
      writer: machine.writer,
      races: machine.races,
      printed: machine.printed,
      fault,
    },
  };
}
