import type { Check, Problem } from '../../runtime/experiment.ts';
import { BadInput } from '../../runtime/faults.ts';
import { FLOATS, UNIT_ROUNDOFF, type Floats, type Precision } from '../../runtime/precision.ts';
import { fillRandom } from '../../runtime/random.ts';
import { largestSize } from '../../numerics/krylov/scaling.ts';
import type { Csr } from '../../formats/csr.ts';
import { loadMatrix } from '../../numerics/sparse/load.ts';
import type { MatrixChoice } from '../../numerics/sparse/matrices.ts';

export interface Product {
  precision: Precision;
  matrix: Csr;
  x: Floats;
  /** The family of formats that the tuned variants keep to. */
  format?: string;
  /** A·x in f64, from the values as they were before any rounding to `precision`. */
  expected: Float64Array;
  /** For each row, the sum of its terms' sizes. Rounding errors are in proportion to it. */
  scale: Float64Array;
}

/** A GPU flushes numbers below the smallest normal one to zero. */
const SMALLEST_NORMAL = { f32: 2 ** -126, f64: 2 ** -1022 };
const LARGEST = { f32: 3.4e38, f64: Number.MAX_VALUE };

/**
 * The first row that f32's range would spoil by more than a rounding, or −1. A term vanishes if it
 * or either factor is below the smallest normal number, and so may a partial sum.
 */
function rowBelowF32({ rowStart, column, values }: Csr, x: Floats, scale: Float64Array): number {
  return scale.findIndex((rowScale, row) => {
    let terms = 0;
    let lost = 0;
    for (let i = rowStart[row]; i < rowStart[row + 1]; i++) {
      const entry = Math.abs(values[i]);
      const factor = Math.abs(x[column[i]]);
      if (entry === 0 || factor === 0) continue;
      if (Math.min(entry, factor, entry * factor) < SMALLEST_NORMAL.f32) lost += entry * factor;
      terms++;
    }
    if (terms === 0) return false;
    return lost + (terms - 1) * SMALLEST_NORMAL.f32 >= UNIT_ROUNDOFF.f32 * rowScale;
  });
}

export function makeProduct(
  exact: Csr<Float64Array>,
  exactX: Float64Array,
  precision: Precision,
): Product {
  const { rows, cols, rowStart, column, values } = exact;
  if (exactX.length !== cols) {
    throw new BadInput(`The vector has ${exactX.length} numbers; the matrix has ${cols} columns.`);
  }
  const expected = new Float64Array(rows);
  const scale = new Float64Array(rows);
  for (let i = 0, row = 0; i < values.length; i++) {
    while (i >= rowStart[row + 1]) row++;
    const term = values[i] * exactX[column[i]];
    expected[row] += term;
    scale[row] += Math.abs(term);
  }

  const sizes = [values, exactX, scale].map(largestSize);
  const noise = SMALLEST_NORMAL[precision] / UNIT_ROUNDOFF[precision];
  const unfit = sizes.find((size) => size > LARGEST[precision] || (size > 0 && size < noise));
  if (unfit !== undefined) {
    const fix = precision === 'f32' ? 'Scale them, or use f64.' : 'Scale them first.';
    throw new BadInput(`Numbers of size ${unfit.toPrecision(2)} do not fit ${precision}. ${fix}`);
  }
  const lostRow = precision === 'f32' ? rowBelowF32(exact, exactX, scale) : -1;
  if (lostRow >= 0) {
    throw new BadInput(
      `Row ${lostRow + 1} of the product rests on numbers so small that they do not fit f32. ` +
        'Scale them, or use f64.',
    );
  }
  // A row of zeros needs a scale too, and f64 rounds its own smallest numbers more coarsely.
  for (let row = 0; row < rows; row++) scale[row] += SMALLEST_NORMAL.f64;

  const rounded = (numbers: Float64Array): Floats =>
    precision === 'f64' ? numbers : new FLOATS[precision](numbers);
  const matrix = { ...exact, values: rounded(values) };
  return { precision, matrix, x: rounded(exactX), expected, scale };
}

/** Reports the row that comes nearest to its tolerance, or goes furthest past it. */
function check({ precision, matrix, expected, scale }: Product, y: Floats): Check {
  let worst: Check = { error: 0, tolerance: UNIT_ROUNDOFF[precision] };
  for (let row = 0; row < matrix.rows; row++) {
    const error = Math.abs(y[row] - expected[row]) / scale[row];
    // A rounding for each addition, in the variant and here, and a few for each term.
    const terms = matrix.rowStart[row + 1] - matrix.rowStart[row];
    const tolerance = 2 * (terms + 3) * UNIT_ROUNDOFF[precision];
    if (Number.isNaN(error)) return { error, tolerance };
    if (error * worst.tolerance > worst.error * tolerance) worst = { error, tolerance };
  }
  return worst;
}

type Params = MatrixChoice & { precision: Precision; x: 'ones' | 'random'; format?: string };

export const problem: Problem<Params, Product, Floats> = {
  async makeInput(params, run) {
    const matrix = await loadMatrix(params, run);
    const ones = new Float64Array(matrix.cols).fill(1);
    const x = run.supplied.vector ?? (params.x === 'ones' ? ones : fillRandom(ones, run.seed));
    await run.control.breathe();
    return { ...makeProduct(matrix, x, params.precision), format: params.format };
  },
  check,
  numbers: (y) => y,
};
