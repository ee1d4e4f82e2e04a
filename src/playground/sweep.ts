// Times a checked kernel at doubling sizes, beside a copy of as many bytes.
import { sample, type Timing } from '../lab/timing.ts';
import type { WrittenLaunch } from '../launch/format.ts';
import { clockStep } from '../runtime/clock.ts';
import { BadInput, mebibytes, Unavailable } from '../runtime/faults.ts';
import { padded } from '../runtime/gpu/buffers.ts';
import type { Gpu } from '../runtime/gpu/device.ts';
import { foldedGrid } from '../runtime/gpu/dispatch.ts';
import type { BoundLaunch } from '../runtime/launch.ts';
import { KernelFault } from '../simulator/fault.ts';
import { LIMITS } from '../simulator/limits.ts';
import copySource from './copy.wgsl?raw';
import type { BoundKernel, ParsedKernel } from '../launch/kernel.ts';
import { BoundedRun, roundSecondsOn } from './gpu/bounded-run.ts';
import { prepare, type Prepared } from './gpu/prepare.ts';
import type { Checked } from './on-gpu.ts';
import { bytesOf } from './profile.ts';
import { workloadOf, type Workload } from './workload.ts';

export interface Timed {
  /** The launch's first size, if it names any. */
  size?: number;
  /** Of the whole launch, with its data in place and without the round trip. */
  kernel: Timing;
  copy: Timing;
  /** What the kernel must move at the least. */
  bytes: number;
  workload: Workload;
}

/** Doubling a size is taken to cost at least this factor. */
const LEAST_GROWTH = 16;
const MOST_BYTES = 2 ** 29;
const SWEEP_SECONDS = 10;
const COPY_THREADS = 128;

/** `roundSeconds` is the most that one round of the passes should take, by which submits are cut. */
function timeLaunch(gpu: Gpu, prepared: Prepared, roundSeconds: number): Promise<Timing> {
  const sampleSeconds = Math.max(0.01, 20 * gpu.roundTripSeconds, 20 * clockStep());
  const sampling = { sampleSeconds, allowedSeconds: 0.2, leastSamples: 3 };
  return BoundedRun.use(gpu, prepared, async (run) => {
    await run.toEnd(roundSeconds);
    return run.repeatedly(() => sample(gpu.control, (times) => run.compute(times), sampling));
  });
}

/** It reads half the bytes and writes half, in as many dispatches. */
function copyOf(gpu: Gpu, bytes: number, dispatches: number): Prepared {
  const half = { bytes: padded(bytes / dispatches / 2) };
  const threads = half.bytes / 16;
  const [x, y] = foldedGrid(gpu, Math.ceil(threads / COPY_THREADS));
  const bindings = ['source', 'copied'].map((buffer, binding) => ({ group: 0, binding, buffer }));
  const launch: BoundLaunch = {
    buffers: new Map(bindings.map(({ buffer }) => [buffer, half])),
    passes: [{ source: copySource, grid: [x, y, 1], bindings }],
    repeat: dispatches,
  };
  return { launch, notes: [], hasLoops: false, usesSubgroups: false, threads };
}

const heldBy = ({ launch }: BoundKernel): number =>
  [...launch.buffers.values()].reduce((sum, { bytes }) => sum + bytes, 0);
const dispatchesOf = ({ launch }: BoundKernel): number => launch.passes.length * launch.repeat;

/** The simulator's bytes are taken to grow as the buffers and the dispatches do. */
export async function timeBoundKernel(
  gpu: Gpu,
  bound: BoundKernel,
  checked: Checked,
  roundSeconds = 0.05,
): Promise<Omit<Timed, 'size'>> {
  const scale = (each: BoundKernel): number => Math.max(1, heldBy(each)) * dispatchesOf(each);
  const bytes = (bytesOf(checked.stepped).least * scale(bound)) / scale(checked.bound);
  const dispatches = dispatchesOf(bound);
  return {
    bytes,
    workload: workloadOf(bound.launch),
    kernel: await timeLaunch(gpu, await prepare(gpu, bound), roundSeconds),
    copy: await timeLaunch(gpu, copyOf(gpu, bytes, dispatches), bytes / dispatches / 1e9),
  };
}

function limitMet(bound: BoundKernel): string | undefined {
  if (heldBy(bound) > MOST_BYTES)
    return `its buffers would hold more than ${mebibytes(MOST_BYTES)}`;
  return dispatchesOf(bound) > LIMITS.dispatches ? 'it would have too many dispatches' : undefined;
}

/** How long the next size may take, from the rounds so far. Growth is squared, in case it is quickening. */
export function nextRoundSeconds(rounds: readonly number[]): number {
  const [last, before = last] = rounds.toReversed();
  return last * Math.max(LEAST_GROWTH, (last / before) ** 2);
}

/** What a launch expects holds at its own size only. */
export function withoutExpected(launch: WrittenLaunch): WrittenLaunch {
  const buffers = Object.entries(launch.buffers).map(
    ([name, each]) => [name, { ...each, expected: undefined }] as const,
  );
  return { ...launch, buffers: Object.fromEntries(buffers) };
}

/** Starts from the size that was checked. Returns why it went no further. */
export async function sweep(
  gpu: Gpu,
  kernel: ParsedKernel,
  launch: WrittenLaunch,
  checked: Checked,
  onTimed: (timed: Timed) => void,
): Promise<string> {
  const end = gpu.control.visibleTime() + SWEEP_SECONDS;
  const growing = withoutExpected(launch);
  const rounds: number[] = [];
  const stopped = (why: string): string => `The next size was left out: ${why.replace(/\.$/, '')}.`;
  try {
    for (let { bound, size } = checked; ;) {
      const timed = await timeBoundKernel(
        gpu,
        bound,
        checked,
        rounds.length > 0 ? nextRoundSeconds(rounds) : undefined,
      );
      onTimed({ ...timed, size });
      if (size === undefined) return 'The launch names no size to double.';
      rounds.push(timed.kernel.median / bound.launch.repeat);
      const next = nextRoundSeconds(rounds);
      if (next > roundSecondsOn(gpu))
        return stopped('it might keep the adapter busy for too long at a stretch');
      if (gpu.control.visibleTime() + 2 * rounds[rounds.length - 1] * bound.launch.repeat > end)
        return stopped(`a sweep gets about ${SWEEP_SECONDS} seconds`);
      if (size > 2 ** 30 || size <= 0) return stopped('it is out of a kernel’s range');
      bound = kernel.bindTo(growing, (size *= 2));
      const limit = limitMet(bound);
      if (limit) return stopped(limit);
    }
  } catch (error) {
    const isLimit =
      error instanceof Unavailable || error instanceof BadInput || error instanceof KernelFault;
    if (isLimit && rounds.length > 0) return `The next size was left out. ${error.message}`;
    throw error;
  }
}
