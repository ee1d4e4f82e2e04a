// What the playground can ask of the simulator, which runs in a worker.
import type { Trace } from '../../playground/analyse.ts';
import type { Follow } from '../../simulator/trace.ts';
import { KeptWorker } from '../worker/kept.ts';
import type { Replies, StepperRequest } from './stepper.worker.ts';

export type Asked = Omit<StepperRequest, 'wanted'>;

const start = (): Worker =>
  new Worker(new URL('./stepper.worker.ts', import.meta.url), { type: 'module' });

/** What is worked out on the side has a worker of its own, so that no edit waits for it. */
const WORKERS = { main: new KeptWorker<number>(start), side: new KeptWorker<number>(start) };
export type WorkerName = keyof typeof WORKERS;

/** `onProgress` hears what share of a large launch is done. */
export function askStepper<Wanted extends keyof Replies>(
  worker: WorkerName,
  request: Asked & { wanted: Wanted },
  signal: AbortSignal,
  onProgress?: (share: number) => void,
): Promise<Replies[Wanted]> {
  return WORKERS[worker].ask(request, signal, onProgress);
}

/** Each may hold copies of large buffers. */
const MOST_TRACES = 4;

/** The warps that have been followed in one version, so that a second look at one runs nothing. */
export class Traces {
  /** The latest first. */
  #kept: { keys: string[]; trace: Trace }[] = [];

  static #keyOf({ seed = 0, follow, probe }: Omit<Asked['watch'], 'width'>): string {
    const { pass = 0, group = 0, warp = 0 }: Partial<Follow> = follow ?? {};
    return JSON.stringify([seed, probe ?? [pass, group, warp]]);
  }

  find(watch: Asked['watch']): Trace | undefined {
    const key = Traces.#keyOf(watch);
    return this.#kept.find(({ keys }) => keys.includes(key))?.trace;
  }

  /** Under what was asked for, and under the warp that that came to. */
  keep(watch: Asked['watch'], trace: Trace): void {
    const keys = [Traces.#keyOf(watch), Traces.#keyOf({ seed: watch.seed, follow: trace.follow })];
    this.#kept = [{ keys, trace }, ...this.#kept].slice(0, MOST_TRACES);
  }
}
