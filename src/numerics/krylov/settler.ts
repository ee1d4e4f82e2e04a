// A small residual does not make x right: the error can be the residual times the condition number.
// So when a race is over, its x is corrected until it has settled, or the system is refused.
import type { Csr } from '../../formats/csr.ts';
import type { RunControl } from '../../runtime/control.ts';
import type { Facts, Settled } from '../../runtime/experiment.ts';
import { Unavailable } from '../../runtime/faults.ts';
import { fillRandom } from '../../runtime/random.ts';
import { accurateResidual } from '../sparse/residual.ts';
import { diagonalOf, solutionFacts, type System } from '../sparse/system.ts';
import {
  solvePreconditioned,
  type Ending,
  type Outcome,
  type Preconditioner,
  type Solve,
} from './preconditioned.ts';
import { REFUSALS } from './refusals.ts';
import { largestSize, norm, scaled } from './scaling.ts';
import { isPlainlySingular, oneOfMany, type SolveTo } from './singular.ts';
import { addMultiple, exactScale, over, times } from './vectors.ts';

/** An x has settled when a correction moves it by no more than this share of its largest entry. */
export const SETTLED_WITHIN = 1e-10;

const MOST_CORRECTIONS = 20;
/** Jacobi's preconditioner gets few steps while a factor may still be had. */
const PATIENCE = { beforeFactor: 1000, withFactor: 500, withoutFactor: 50_000 };
/** A random vector has a part of about 1 along each eigenvector, and hardly ever less than this. */
const PROBE_RESIDUAL = 1e-5;
const PROBE_SEED = 77;

/** What a solve with a random right-hand side shows of a matrix. */
interface Probe {
  ending: Ending;
  /** At least the norm of the scaled matrix's inverse, unless the draw was very unlucky. */
  inverseNorm: number;
  neededFactor: boolean;
}

/** A probe costs a whole solve, so all the variants share it. */
const probes = new WeakMap<Csr, Probe>();

/** A Cholesky factor's solve, or how to make one. That gives none if A is indefinite. */
export type FactorSource = { solve: Solve } | { make(): Promise<Solve | undefined> };

/** It works on S·A·S·y = S·b, whose diagonal is near 1. A's diagonal must be positive. */
export class Settler {
  readonly #control: RunControl;
  readonly #system: System;
  readonly #scale: Float64Array;
  readonly #matrix: Csr;
  readonly #b: Float64Array;
  /** Where b is A·1, what rounding took from it. Without this, the true x would not be all ones. */
  readonly #restOfB: Float64Array | undefined;
  #preconditioner: Preconditioner;
  #makeFactor: (() => Promise<Solve | undefined>) | undefined;
  #steps = 0;

  constructor(control: RunControl, system: System, factor: FactorSource) {
    this.#control = control;
    this.#system = system;
    this.#scale = exactScale(diagonalOf(system.matrix));
    this.#matrix = scaled(system.matrix, this.#scale, 'f64');
    this.#b = times(system.b, this.#scale);
    if (system.solvedByOnes) {
      const ones = this.#scale.map((factor) => 1 / factor);
      this.#restOfB = accurateResidual(this.#matrix, ones, this.#b).map((value) => -value);
    }
    if ('solve' in factor) {
      this.#preconditioner = this.#withFactor(factor.solve);
      return;
    }
    const diagonal = diagonalOf(this.#matrix);
    const solve: Solve = (r) => over(r, diagonal);
    this.#preconditioner = { name: 'Jacobi', solve, patience: PATIENCE.beforeFactor };
    this.#makeFactor = factor.make;
  }

  /** Whether the matrix is singular or indefinite, whatever b is. */
  async diagnose(): Promise<Ending> {
    return (await this.#probe()).ending;
  }

  /** Throws if the matrix is singular, and says what that means for this b. */
  async refuseIfSingular(): Promise<void> {
    if ((await this.diagnose()) !== 'singular') return;
    const found = await this.#ofSingular(new Float64Array(this.#b.length));
    throw found instanceof Error ? found : new Error(REFUSALS.manySolutions);
  }

  /** The settled x. Of a singular system that has many solutions, one of them. */
  async settle(raced: Float64Array): Promise<Settled> {
    const probe = await this.#probe();
    if (probe.neededFactor) await this.#takeFactor();
    this.#steps = 0;
    const start = over(raced, this.#scale);
    const singular = probe.ending === 'singular';
    const y = singular ? await this.#ofSingular(start) : await this.#corrected(start, probe);
    if (y instanceof Error) throw y;

    const x = times(y, this.#scale);
    if (!x.every(Number.isFinite)) throw new Error(REFUSALS.overflow);
    const moved = largestSize(x.map((value, i) => value - raced[i]));
    const facts: Record<string, Facts[string]> = {
      ...solutionFacts(this.#system, x),
      raceError: moved && moved / largestSize(x),
      settlingSteps: this.#steps,
    };
    if (this.#steps > 0) facts.settledWith = this.#preconditioner.name;
    if (singular) facts.singular = 'x is one of many solutions';
    return { numbers: x, facts };
  }

  #withFactor(solve: Solve): Preconditioner {
    return {
      name: 'Cholesky',
      solve: (r) => over(solve(over(r, this.#scale)), this.#scale),
      patience: PATIENCE.withFactor,
    };
  }

  /** Moves on from Jacobi's preconditioner, once. False if that shows the matrix to be indefinite. */
  async #takeFactor(): Promise<boolean> {
    const make = this.#makeFactor;
    if (!make) return true;
    this.#makeFactor = undefined;
    try {
      const solve = await make();
      if (!solve) return false;
      this.#preconditioner = this.#withFactor(solve);
    } catch (error) {
      if (!(error instanceof Unavailable)) throw error;
      this.#preconditioner.patience = PATIENCE.withoutFactor;
    }
    return true;
  }

  async #solve(b: Float64Array, goal: number): Promise<Outcome> {
    const matrix = this.#matrix;
    const outcome = await solvePreconditioned(this.#control, matrix, this.#preconditioner, b, goal);
    this.#steps += outcome.steps;
    if (outcome.ending !== 'slow' || !this.#makeFactor) return outcome;
    if (await this.#takeFactor()) return this.#solve(b, goal);
    return { ...outcome, ending: 'indefinite' };
  }

  /** The reader's b may leave out an eigenvector, and so hide its eigenvalue. A random one cannot. */
  async #probe(): Promise<Probe> {
    const known = probes.get(this.#system.matrix);
    if (known) return known;
    const couldFactor = this.#makeFactor !== undefined;
    const random = fillRandom(new Float64Array(this.#b.length), PROBE_SEED);
    const { ending, x } = await this.#solve(random, PROBE_RESIDUAL);
    const probe = {
      ending,
      inverseNorm: 10 * norm(x),
      neededFactor: couldFactor && !this.#makeFactor,
    };
    // Another variant's factor may be better than this one's.
    if (ending !== 'slow') probes.set(this.#system.matrix, probe);
    return probe;
  }

  #residual(y: Float64Array): Float64Array {
    const residual = accurateResidual(this.#matrix, y, this.#b);
    if (this.#restOfB) addMultiple(residual, 1, this.#restOfB);
    return residual;
  }

  /**
   * Entries of b that are below f32's range beside the largest never reach a solve in f32. Their rows
   * are left at 0, by an error too small for any correction, so they get a solve of their own.
   */
  async #solveLostRows(y: Float64Array, probe: Probe): Promise<void> {
    if (!y.includes(0)) return;
    const residual = this.#residual(y);
    const lost = this.#b.map((value, i) => (y[i] === 0 && residual[i] === value ? value : 0));
    const size = largestSize(lost);
    if (size === 0) return;
    const scaledUp = lost.map((value) => value / size);
    const { x, ending } = await this.#solve(scaledUp, SETTLED_WITHIN / probe.inverseNorm);
    if (ending === 'solved') addMultiple(y, size, x);
  }

  /**
   * Iterative refinement. Each correction is solved for so closely that even the smallest eigenvalue
   * cannot hide an error behind what is left. Sizes count both in x and in y, since either may have
   * a few huge entries that hide the rest.
   */
  async #corrected(start: Float64Array, probe: Probe): Promise<Float64Array | Error> {
    const scale = this.#scale;
    const y = start.slice();
    let { ending } = probe;
    if (ending === 'solved') await this.#solveLostRows(y, probe);
    for (let round = 0; ending === 'solved' && round < MOST_CORRECTIONS; round++) {
      const allowedInY = SETTLED_WITHIN * largestSize(y);
      const allowedInX = SETTLED_WITHIN * largestSize(times(y, scale));
      const allowed = Math.min(allowedInY, allowedInX / largestSize(scale));
      const correction = await this.#solve(this.#residual(y), allowed / probe.inverseNorm);
      ending = correction.ending;
      addMultiple(y, 1, correction.x);
      const isSmall =
        largestSize(correction.x) <= allowedInY &&
        largestSize(times(correction.x, scale)) <= allowedInX;
      if (ending === 'solved' && isSmall) return y;
    }
    if (ending === 'singular') return new Error(REFUSALS.nearlySingular);
    return new Error(ending === 'indefinite' ? REFUSALS.indefinite : REFUSALS.unsettled);
  }

  /** Of a singular system: one solution, if it has many and the reader chose b. Otherwise the refusal. */
  async #ofSingular(start: Float64Array): Promise<Float64Array | Error> {
    const solve: SolveTo = (b, goal) => this.#solve(b, goal);
    if (!(await isPlainlySingular(this.#matrix, solve))) return new Error(REFUSALS.nearlySingular);
    // Nothing singles out all ones among the solutions.
    if (this.#system.solvedByOnes) return new Error(REFUSALS.manySolutions);
    this.#steps = 0;
    return (await oneOfMany(this.#matrix, this.#b, start, solve)) ?? new Error(REFUSALS.noSolution);
  }
}
