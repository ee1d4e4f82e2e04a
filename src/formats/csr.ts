import type { Floats } from '../runtime/precision.ts';

/**
 * Compressed sparse rows. Row i owns entries `rowStart[i]` up to `rowStart[i + 1]` of `column`
 * and `values`, with its columns in rising order and none twice.
 */
export interface Csr<Values extends Floats = Floats> {
  rows: number;
  cols: number;
  rowStart: Uint32Array;
  column: Uint32Array;
  values: Values;
}

/** Entries in any order, counted from zero. The same place may occur more than once. */
export interface Triplets {
  rows: number;
  cols: number;
  row: Uint32Array;
  column: Uint32Array;
  values: Float64Array;
}

/** Where each key's run would start if the keys were sorted. The last element is their number. */
function startsOf(keys: Uint32Array, range: number): Uint32Array {
  const starts = new Uint32Array(range + 1);
  for (let i = 0; i < keys.length; i++) starts[keys[i] + 1]++;
  for (let key = 0; key < range; key++) starts[key + 1] += starts[key];
  return starts;
}

function orderByColumn({ column, cols }: Triplets): Uint32Array {
  const order = new Uint32Array(column.length);
  const nextInColumn = startsOf(column, cols);
  for (let i = 0; i < order.length; i++) order[nextInColumn[column[i]]++] = i;
  return order;
}

/**
 * Deals the entries out to their rows, in the given order or as they come, and sums repeats. Returns
 * where each row ends, or nothing as soon as a row's columns fail to rise.
 */
function deal(
  triplets: Triplets,
  { rowStart, column, values }: Csr,
  order?: Uint32Array,
): Uint32Array | undefined {
  const rowEnd = rowStart.slice(0, triplets.rows);
  const { row: rowOf, column: columnOf, values: valueOf } = triplets;
  for (let next = 0; next < valueOf.length; next++) {
    const i = order ? order[next] : next;
    const row = rowOf[i];
    const end = rowEnd[row];
    if (end === rowStart[row] || column[end - 1] < columnOf[i]) {
      column[end] = columnOf[i];
      values[end] = 0 + valueOf[i]; // A minus zero becomes a plain one.
      rowEnd[row]++;
    } else if (column[end - 1] === columnOf[i]) values[end - 1] += valueOf[i];
    else return undefined;
  }
  return rowEnd;
}

/** Most files list their entries by column or by row. Any other order is first sorted, by counting. */
export function toCsr(triplets: Triplets): Csr<Float64Array> {
  const { rows, cols } = triplets;
  const rowStart = startsOf(triplets.row, rows);
  const column = new Uint32Array(triplets.values.length);
  const values = new Float64Array(column.length);
  const matrix = { rows, cols, rowStart, column, values };
  const rowEnd =
    deal(triplets, matrix) ?? (deal(triplets, matrix, orderByColumn(triplets)) as Uint32Array);

  // Close the gaps that the repeats left.
  let kept = 0;
  for (let row = 0; row < rows; row++) {
    const start = rowStart[row];
    rowStart[row] = kept;
    if (start > kept) {
      column.copyWithin(kept, start, rowEnd[row]);
      values.copyWithin(kept, start, rowEnd[row]);
    }
    kept += rowEnd[row] - start;
  }
  rowStart[rows] = kept;
  return {
    rows,
    cols,
    rowStart,
    column: column.subarray(0, kept),
    values: values.subarray(0, kept),
  };
}

/** The most entries in any of the rows from `first` up to `end`. */
export function longestRow(
  { rows, rowStart }: Pick<Csr, 'rows' | 'rowStart'>,
  first = 0,
  end = rows,
): number {
  let longest = 0;
  for (let row = first; row < Math.min(end, rows); row++) {
    longest = Math.max(longest, rowStart[row + 1] - rowStart[row]);
  }
  return longest;
}

/** The rows from `first` up to `end`, as a matrix of their own. It shares the entries. */
export function rowsOf(matrix: Csr, first: number, end: number): Csr {
  const from = matrix.rowStart[first];
  const to = matrix.rowStart[end];
  return {
    rows: end - first,
    cols: matrix.cols,
    rowStart: matrix.rowStart.slice(first, end + 1).map((start) => start - from),
    column: matrix.column.subarray(from, to),
    values: matrix.values.subarray(from, to),
  };
}

/** The matrix's entries in order, followed by `spare` places for the caller to fill. */
export function tripletsOf(matrix: Csr, spare: number): Triplets {
  const { rows, cols, rowStart } = matrix;
  const length = matrix.values.length + spare;
  const row = new Uint32Array(length);
  const column = new Uint32Array(length);
  const values = new Float64Array(length);
  for (let i = 0; i < rows; i++) row.fill(i, rowStart[i], rowStart[i + 1]);
  column.set(matrix.column);
  values.set(matrix.values);
  return { rows, cols, row, column, values };
}

/** a·A + b·Aᵀ of a square matrix. Its pattern is symmetric, even where b is 0. */
export function plusTranspose(matrix: Csr, a: number, b: number): Csr<Float64Array> {
  const count = matrix.values.length;
  const triplets = tripletsOf(matrix, count);
  const { row, column, values } = triplets;
  row.set(matrix.column, count);
  column.set(row.subarray(0, count), count);
  for (let i = 0; i < count; i++) {
    values[count + i] = b * values[i];
    values[i] *= a;
  }
  return toCsr(triplets);
}
