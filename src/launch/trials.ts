// Short runs that show whether a launch suits a kernel, and how long its buffers must be.
import { execute } from '../simulator/execute.ts';
import type { Overrun } from '../simulator/fault.ts';
import { LIMITS } from '../simulator/limits.ts';
import type { Finding } from '../simulator/trace.ts';
import type { Amount, WrittenLaunch } from './format.ts';
import { countOf, sizesOf, type Sizes } from './formula.ts';
import type { ParsedKernel } from './kernel.ts';
import { bytesFor } from './layout.ts';
import { setupWork } from './schedules.ts';

export interface Trial {
  launch: WrittenLaunch;
  /** The one that ended the run comes last. */
  faults: Finding[];
  /** With how many entries the buffer must have at the least, or shared memory how many bytes. */
  overrun?: Overrun & { needed: number };
  /** The buffers that were lengthened. */
  grown: string[];
}

/** A guess is made at each key, so all of its trials get a small share of a run's budget. */
const ALL_WORK = LIMITS.work / 4;
const TRIAL_WORK = LIMITS.work / 20;
/** What setting a machine up costs, however small the launch. */
const LEAST_WORK = 1e6;
const MOST_ENTRIES = 2 ** 19;
/** An unsigned index that reaches so far was meant to be negative. */
const WRAPPED_BYTES = 2 ** 31;
const WARP_WIDTH = 32;

/** The least of some plain formulas that is `needed` or more. It is a formula so that it grows with the size. */
function lengthened(length: Amount, needed: number, sizes: Sizes): string | undefined {
  const factor = /[-+]/.test(String(length)) ? `(${length})` : length;
  const [size = 32] = sizes.keys() as Iterable<Amount>;
  const formulas = [
    ...[1, 2, 8].map((more) => `${length} + ${more}`),
    ...[2, 3, 4, 8, 32, 256, size].map((times) => `${times} * ${factor}`),
    ...[4, size].map((times) => `${times} * ${size} * ${factor}`),
  ];
  const valueOf = (formula: string): number => countOf(formula, sizes, 'a length');
  return formulas
    .filter((formula) => valueOf(formula) >= needed && valueOf(formula) <= MOST_ENTRIES)
    .sort((a, b) => valueOf(a) - valueOf(b))
    .at(0);
}

export class Trials {
  readonly #kernel: ParsedKernel;
  #work = 0;

  constructor(kernel: ParsedKernel) {
    this.#kernel = kernel;
  }

  get isSpent(): boolean {
    return this.#work > ALL_WORK;
  }

  /** Throws as `bindTo` does. */
  run(launch: WrittenLaunch): Trial {
    const bound = this.#kernel.bindTo(launch).launch;
    const { findings, fault, work } = execute(bound, { width: WARP_WIDTH, budget: TRIAL_WORK });
    this.#work += LEAST_WORK + work + setupWork(bound);
    const faults = fault ? [...findings, fault] : findings;
    if (!fault?.overrun || fault.overrun.bytes >= WRAPPED_BYTES)
      return { launch, faults, grown: [] };
    const { buffer: name, bytes } = fault.overrun;
    const buffer = bound.buffers.get(name ?? '');
    const fields = buffer?.types.length ?? 1;
    const needed = buffer ? fields * Math.ceil(bytes / bytesFor(buffer, fields)) : bytes;
    return { launch, faults, overrun: { buffer: name, bytes, needed }, grown: [] };
  }

  /** Lengthens what the kernel overruns until it no longer does, but for the buffers in `fixed`. */
  fit(first: WrittenLaunch, fixed: readonly string[] = []): Trial {
    const sizes = sizesOf(first);
    const grown = new Set<string>();
    function withRoom(launch: WrittenLaunch, needed: number, name?: string): WrittenLaunch {
      if (name === undefined) {
        const [pass] = first.passes;
        const sharedBytes = lengthened(pass.sharedBytes ?? 4, needed, sizes);
        const isFree = sharedBytes && first.passes.length === 1 && fixed.length === 0;
        return isFree ? { ...launch, passes: [{ ...pass, sharedBytes }] } : launch;
      }
      const isFree = Object.hasOwn(first.buffers, name) && !fixed.includes(name);
      const start = isFree ? first.buffers[name].length : undefined;
      const length = start && lengthened(start, needed, sizes);
      if (!length) return launch;
      grown.add(name);
      const buffer = { ...first.buffers[name], length };
      return { ...launch, buffers: { ...launch.buffers, [name]: buffer } };
    }
    let trial = this.run(first);
    while (trial.overrun && !this.isSpent) {
      const next = withRoom(trial.launch, trial.overrun.needed, trial.overrun.buffer);
      if (next === trial.launch) break;
      trial = this.run(next);
    }
    return { ...trial, grown: [...grown] };
  }
}
