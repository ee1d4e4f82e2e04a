// Runs a reader's kernel on a GPU with no risk of stalling it. Its loops first get a few turns each. While
// they run out, it starts again with as many times more as the time of that run shows to be safe.
import { secondsFor } from '../../runtime/clock.ts';
import { Unavailable } from '../../runtime/faults.ts';
import type { Gpu } from '../../runtime/gpu/device.ts';
import { openLaunch, type GpuLaunch } from '../../runtime/gpu/launch.ts';
import { holding, type BoundBuffer, type BoundPass } from '../../runtime/launch.ts';
import { FIXED, TANK, type Prepared } from './prepare.ts';

/** The most that one round of a launch's passes should take. Windows resets a GPU at 2 s. */
export const roundSecondsOn = ({ info }: Gpu): number => (info.software ? 3 : 0.5);
/** The same for a launch with all its repeats. */
const LAUNCH_SECONDS = 10;

/** The turns that a loop gets at first: in all threads together, and in each. */
const FIRST_TURNS = { hardware: 2 ** 24, software: 2 ** 20, least: 4, most: 2 ** 12 };
const MOST_TURNS = 2 ** 30;
/** A short run's time is mostly noise, so it vouches for no more than this. */
const MOST_GROWTH = 64;
/** A loop that retries an atomic, or that meets its own results, may need more on the next run. */
const HEADROOM = 4;

const RAN_ON =
  'A loop was still running when the adapter had been busy for as long as is safe, so it was cut short. It may never end at this size, or in this GPU’s order of threads.';
const RAN_ON_AGAIN =
  'Timing runs a launch again and again on its own results. A loop then ran far longer than at first, so it was cut short.';

/** The contents are made once, however often they are uploaded. */
function remembering({ bytes, contents }: BoundBuffer): BoundBuffer {
  let made: ArrayBufferView | undefined;
  return { bytes, contents: contents && (() => (made ??= contents())) };
}

export class BoundedRun {
  readonly #gpu: Gpu;
  readonly #prepared: Prepared;
  readonly #opened: GpuLaunch;
  readonly #passes: BoundPass[];
  /** fuel.wgsl's: the turns, what they become once a loop has run out, and whether one has. */
  readonly #tank: Uint32Array;
  /** Those with which the launch was seen to end, and how long it then took. */
  #enough = { turns: 0, seconds: 0 };

  private constructor(
    gpu: Gpu,
    prepared: Prepared,
    opened: GpuLaunch,
    passes: BoundPass[],
    tank: Uint32Array,
  ) {
    this.#gpu = gpu;
    this.#prepared = prepared;
    this.#opened = opened;
    this.#passes = passes;
    this.#tank = tank;
  }

  /** Gives the work a run, and frees its buffers afterwards. */
  static use<T>(gpu: Gpu, prepared: Prepared, work: (run: BoundedRun) => Promise<T>): Promise<T> {
    return gpu.watch(async () => {
      const { launch } = prepared;
      const tank = new Uint32Array(3);
      const buffers = new Map([...launch.buffers].map(([name, each]) => [name, remembering(each)]));
      for (const name of [TANK, FIXED]) buffers.set(name, holding(tank));
      const passes = launch.passes.map((pass) => ({ ...pass }));
      const opened = await openLaunch(gpu, '', { ...launch, buffers, passes });
      try {
        return await work(new BoundedRun(gpu, prepared, opened, passes, tank));
      } finally {
        opened.release();
      }
    });
  }

  /** Submits are cut by `roundSeconds`, the time that one round of the passes may be expected to take. */
  async #restart(turns: number, afterwards: number, roundSeconds: number): Promise<void> {
    this.#tank.set([turns, afterwards, 0]);
    for (const pass of this.#passes) pass.seconds = roundSeconds / this.#passes.length;
    this.#opened.upload();
    await this.#gpu.finished();
  }

  async #hasRunOut(): Promise<boolean> {
    return this.#prepared.hasLoops && new Uint32Array(await this.#opened.download(TANK))[2] !== 0;
  }

  /** The whole launch, so many times, on whatever the buffers hold. */
  async compute(times: number): Promise<void> {
    await this.#opened.compute(times * this.#prepared.launch.repeat);
    await this.#gpu.finished();
  }

  /** Runs the launch once, from its first contents, with enough fuel. Throws Unavailable if that is too much. */
  async toEnd(roundSeconds = 0.01): Promise<void> {
    const { threads, launch } = this.#prepared;
    const longest = Math.min(roundSecondsOn(this.#gpu) * launch.repeat, LAUNCH_SECONDS);
    const shared = FIRST_TURNS[this.#gpu.info.software ? 'software' : 'hardware'] / threads;
    let turns = Math.floor(Math.max(FIRST_TURNS.least, Math.min(FIRST_TURNS.most, shared)));
    let expected = roundSeconds;
    for (let isCold = true; ; isCold = false) {
      await this.#restart(turns, turns, expected);
      const seconds = await secondsFor(() => this.compute(1));
      this.#enough = { turns, seconds };
      if (!(await this.#hasRunOut())) return;
      const growth = Math.floor(Math.min(MOST_GROWTH, longest / seconds, MOST_TURNS / turns));
      // Some drivers finish compiling at the first dispatch, so its time decides nothing.
      if (growth < 2 && !isCold) throw new Unavailable(RAN_ON);
      turns *= Math.max(1, growth);
      expected = (Math.max(1, growth) * seconds) / launch.repeat;
    }
  }

  /** After `toEnd`, for work that calls `compute`. Once a loop runs out, all later ones end at once. */
  async repeatedly<T>(work: () => Promise<T>): Promise<T> {
    const { turns, seconds } = this.#enough;
    const most = Math.min(MOST_TURNS, HEADROOM * turns);
    await this.#restart(most, 0, seconds / this.#prepared.launch.repeat);
    const result = await work();
    if (await this.#hasRunOut()) throw new Unavailable(RAN_ON_AGAIN);
    return result;
  }

  async download(name: string): Promise<Uint32Array> {
    return new Uint32Array(await this.#opened.download(name));
  }
}
