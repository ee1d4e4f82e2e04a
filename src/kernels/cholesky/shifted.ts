// Factors of A plus a diagonal, in f64 on one core. They serve the solvers' untimed work.
import { toCsr, tripletsOf, type Csr } from '../../formats/csr.ts';
import type { Solve } from '../../numerics/krylov/preconditioned.ts';
import { Settler } from '../../numerics/krylov/settler.ts';
import { exactScale } from '../../numerics/krylov/vectors.ts';
import { diagonalOf, type System } from '../../numerics/sparse/system.ts';
import type { RunContext } from '../../runtime/context.ts';
import { openCpu } from './cpu/factor.ts';
import { multifrontal } from './cpu/method.ts';
import { identity, withSymmetricPattern } from './ordering/graph.ts';
import { prepare, type Prepared } from './prepare.ts';
import { failedPivot, solveWith } from './solve.ts';

/** Factors A + diag(shift), or finds it not positive definite. Each call ends the last one's factor. */
export type ShiftedFactor = (shift: Float64Array) => Promise<Solve | undefined>;

/** This share of the diagonal lets a singular matrix be factored, and leaves a fine preconditioner. */
const REGULARISATION = 2 ** -40;

/** A + diag(shift). Its pattern has the whole diagonal, and so is the same for every shift. */
function withShift(matrix: Csr, shift: Float64Array): Csr<Float64Array> {
  const count = matrix.values.length;
  const diagonal = identity(matrix.rows);
  const triplets = tripletsOf(matrix, matrix.rows);
  triplets.row.set(diagonal, count);
  triplets.column.set(diagonal, count);
  triplets.values.set(shift, count);
  return toCsr(triplets);
}

/** All the shifts share one ordering. A factor that does not fit in memory is `Unavailable`. */
export async function openShiftedFactor(run: RunContext, given: Csr): Promise<ShiftedFactor> {
  const cpu = await openCpu(run, 'one');
  const empty = cpu.heap.top;
  let analysed: Prepared | undefined;
  return async (shift) => {
    const matrix = withSymmetricPattern(withShift(given, shift));
    const diagonal = diagonalOf(matrix);
    if (!diagonal.every((value) => value > 0)) return undefined;
    analysed ??= await prepare(run, matrix, 'nd');
    const prepared = { ...analysed, matrix, scale: exactScale(diagonal) };
    cpu.heap.top = empty;
    const { factor, factorise } = await multifrontal(run, cpu, prepared, { precision: 'f64' });
    await factorise();
    if (failedPivot(factor.diagonal(), 'f64') >= 0) return undefined;
    return (b) => solveWith(prepared, factor, b);
  };
}

/** For a solver that has no factor of its own. One is made only if Jacobi's preconditioner is slow. */
export function settlerFor(run: RunContext, system: System): Settler {
  return new Settler(run.control, system, {
    async make() {
      const factor = await openShiftedFactor(run, system.matrix);
      return factor(diagonalOf(system.matrix).map((value) => REGULARISATION * value));
    },
  });
}
