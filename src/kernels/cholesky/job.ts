// The phases that all the variants share. They differ only in how they make the factor.
import type { RunContext } from '../../runtime/context.ts';
import type { Facts, Job, Span } from '../../runtime/experiment.ts';
import { NeedsF64, Unavailable } from '../../runtime/faults.ts';
import { Settler } from '../../numerics/krylov/settler.ts';
import { isRoughlyRight } from '../../numerics/sparse/system.ts';
import { censusOf } from './analysis/work.ts';
import { openCpu } from './cpu/factor.ts';
import { multifrontal } from './cpu/method.ts';
import { notPositiveDefinite, prepare, type Prepared } from './prepare.ts';
import { toleranceFor, type DirectSystem } from './problem.ts';
import { settlerFor } from './shifted.ts';
import {
  failedPivot,
  forwardError,
  logDeterminant,
  refine,
  solveWith,
  type Factor,
} from './solve.ts';

export interface Method {
  factor: Factor;
  factorise(): Promise<void>;
  /** Brings L to the CPU, if it is made elsewhere. */
  fetch?(): Promise<void>;
  facts?: Facts;
  spans?(): Span[] | undefined;
}

/** An f32 solution that is further out than this has no digit right. */
const USELESS = 0.1;

function tooIllConditioned({ precision }: DirectSystem, symptom: string): Error {
  const message = `The matrix is too ill-conditioned for f32: ${symptom}. Use the CPU in f64 (variant cpu, precision f64).`;
  return precision === 'f64' ? new NeedsF64(message) : new Error(message);
}

/** In f32, rounding alone can spoil a pivot. Only a second opinion in f64 tells whose fault it was. */
async function blame(
  run: RunContext,
  system: DirectSystem,
  prepared: Prepared,
  column: number,
): Promise<Error> {
  const row = prepared.order[column] + 1;
  try {
    const { factor, factorise } = await multifrontal(run, await openCpu(run, 'one'), prepared, {
      precision: 'f64',
    });
    await factorise();
    const inF64 = failedPivot(factor.diagonal(), 'f64');
    if (inF64 >= 0) return notPositiveDefinite(prepared.order[inF64]);
    return tooIllConditioned(system, `rounding made the pivot of row ${row} vanish`);
  } catch (error) {
    if (!(error instanceof Unavailable)) throw error;
    return new Error(
      `The pivot of row ${row} failed. The matrix is not positive definite, or is too ill-conditioned ` +
        'for f32, and there is no room to find out in f64.',
    );
  }
}

export function solverJob(
  run: RunContext,
  system: DirectSystem,
  plan: (prepared: Prepared) => Promise<Method>,
): Job<Float64Array> {
  const { matrix, b, precision, ordering } = system;
  const tolerance = toleranceFor(system);
  let prepared: Prepared;
  let method: Method;
  let x: Float64Array;
  let refinement: Facts = {};
  return {
    async setup() {
      prepared = await prepare(run, matrix, ordering);
      method = await plan(prepared);
    },
    async compute(repeats) {
      for (let left = repeats; left > 0; left--) await method.factorise();
    },
    async solve() {
      const { factor } = method;
      await method.fetch?.();
      const failed = failedPivot(factor.diagonal(), factor.precision);
      if (failed >= 0) {
        await settlerFor(run, system).refuseIfSingular();
        if (factor.precision === 'f32') throw await blame(run, system, prepared, failed);
        throw notPositiveDefinite(prepared.order[failed]);
      }
      if (factor.precision === precision) {
        x = solveWith(prepared, factor, b);
        return;
      }
      const refined = await refine(run.control, prepared, factor, b);
      // The check's error can be twice the scaled one.
      if (!(refined.error <= tolerance / 2)) {
        await settlerFor(run, system).refuseIfSingular();
        throw tooIllConditioned(
          system,
          `refinement stalled at an error of ${refined.error.toExponential(0)}`,
        );
      }
      x = refined.x;
      refinement = { arithmetic: 'mixed', refinements: refined.refinements };
    },
    result: () => x,
    // A small residual does not make x right, and the check looks only at the residual.
    async settle(isWanted) {
      if (!isWanted && isRoughlyRight(system, x)) return undefined;
      const { factor } = method;
      const settler = new Settler(run.control, system, {
        solve: (right) => solveWith(prepared, factor, right),
      });
      await settler.refuseIfSingular();
      if (precision === 'f32' && forwardError(prepared, factor, b, x) > USELESS) {
        throw tooIllConditioned(system, 'no digit of the solution can be trusted');
      }
      return settler.settle(x);
    },
    facts: () => ({
      factorEntries: prepared.factorEntries,
      // The pivots of an f32 factor are out by an unknown share, which no refinement corrects.
      ...(method.factor.precision === 'f64' && {
        logDet: logDeterminant(prepared, method.factor.diagonal()),
      }),
      flops: prepared.flops,
      ...method.facts,
      ...refinement,
    }),
    series: () => (method.facts?.fronts ? censusOf(prepared.fronts) : undefined),
    spans: system.trace === 'on' ? () => method.spans?.() ?? [] : undefined,
  };
}
