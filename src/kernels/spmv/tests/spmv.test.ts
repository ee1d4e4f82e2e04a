import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { toCsr } from '../../../formats/csr.ts';
import { balance, shortlist } from '../../../numerics/sparse/layout.ts';
import { loadMatrix } from '../../../numerics/sparse/load.ts';
import { matrixFacts, matrixParameters } from '../../../numerics/sparse/matrices.ts';
import { poisson3d } from '../../../numerics/sparse/poisson.ts';
import * as onCpu from '../cpu.ts';
import * as onGpu from '../gpu.ts';
import { compileFor } from '../../../numerics/spmv/gpu-matrix.ts';
import * as ways from '../../../numerics/spmv/gpu-methods.ts';
import { overlappedJob } from '../overlapped.ts';
import { makeProduct, problem } from '../problem.ts';
import { findExperiment } from '../../../lab/catalogue.ts';
import { runSweeps } from '../../../lab/runner.ts';
import { dense, rowOf } from '../../../../tests/unit/solving.ts';
import { expectClose, resultOf, testRun } from '#tests/unit';

/** Any shape, with empty rows and repeated entries. Small integers keep every sum exact. */
const cases = fc
  .tuple(fc.integer({ min: 1, max: 140 }), fc.integer({ min: 1, max: 70 }))
  .chain(([rows, cols]) => {
    const row = fc.oneof(fc.nat(rows - 1), fc.constant(rows - 1));
    const entry = fc.tuple(row, fc.nat(cols - 1), fc.integer({ min: -9, max: 9 }));
    return fc.array(entry, { maxLength: 400, size: 'max' }).map((entries) => {
      const x = Float64Array.from({ length: cols }, (_, i) => i + 1);
      const y = new Float64Array(rows);
      for (const [i, j, value] of entries) y[i] += value * x[j];
      const [row, column] = [0, 1].map((field) => Uint32Array.from(entries, (each) => each[field]));
      return {
        x,
        y,
        matrix: toCsr({
          rows,
          cols,
          row,
          column,
          values: Float64Array.from(entries, (each) => each[2]),
        }),
      };
    });
  });

/** A product of sines is an eigenvector of the Poisson matrix, with a known eigenvalue. */
function eigenpair(side) {
  const angle = Math.PI / (side + 1);
  const wave = (i, k) => Math.sin(k * angle * ((Math.floor(i) % side) + 1));
  const x = Float64Array.from(
    { length: side ** 3 },
    (_, i) => wave(i, 1) * wave(i / side, 2) * wave(i / side ** 2, 3),
  );
  const value = [1, 2, 3].reduce((sum, k) => sum + 2 - 2 * Math.cos(k * angle), 0);
  return { matrix: poisson3d(side), x, y: x.map((each) => value * each) };
}

describe.each(onCpu.FORMATS.map((format) => [format.name, format]))('Wasm, %s', (_, format) => {
  test.each(['f32', 'f64'])('is exact on any small matrix in %s', async (precision) => {
    const cpu = await onCpu.openCpu(testRun(), 'one');
    await fc.assert(
      fc.asyncProperty(cases, async ({ matrix, x, y }) => {
        expectClose(
          await resultOf(onCpu.jobFor(cpu, makeProduct(matrix, x, precision), format)),
          y,
          0,
        );
      }),
    );
  });

  test('finds a Poisson eigenvalue on threads', async () => {
    const cpu = await onCpu.openCpu(testRun(), 'all');
    const { matrix, x, y } = eigenpair(37);
    expectClose(await resultOf(onCpu.jobFor(cpu, makeProduct(matrix, x, 'f64'), format)), y, 1e-13);
  });
});

const methods = [
  ways.NAIVE,
  ways.SLICED,
  ...[2, 4, 8, 16, 32, 64, 128].map(ways.withLanes),
  ...[2, 3, 4].map(ways.withBlocks),
];

describe.each(methods.map((method) => [method.name, method]))('WGSL, %s', (_, method) => {
  test('is exact on any small matrix', async () => {
    const gpu = await testRun().gpu();
    const property = fc.asyncProperty(cases, async ({ matrix, x, y }) => {
      const job = await onGpu.jobFor(gpu, makeProduct(matrix, x, 'f32'), [method]);
      expectClose(await gpu.watch(() => resultOf(job)), y, 0);
    });
    await fc.assert(property, { numRuns: 20 });
  });

  test('gives the same product when sent in slabs, with the upload or after it', async () => {
    const gpu = await testRun().gpu();
    const { matrix: exact, x: exactX, y } = eigenpair(11);
    const { matrix, x } = makeProduct(exact, exactX, 'f32');
    const [compiled] = await compileFor(gpu, matrix, [method]);
    const job = overlappedJob(
      gpu,
      compiled,
      { rows: matrix.rows, x, matrixOf: () => matrix },
      1000,
    );
    await gpu.watch(async () => {
      await job.upload();
      await job.download();
      expectClose(job.result(), y, 1e-5);
      expect(job.facts().slabs).toBe(4);
      expectClose(await resultOf(job), y, 1e-5);
    });
  });

  test('folds a grid that is too long for one dimension', async () => {
    const gpu = await testRun().gpu();
    const limits = {
      maxComputeWorkgroupsPerDimension: 2,
      maxBufferSize: 2 ** 20,
      maxStorageBufferBindingSize: 2 ** 20,
    };
    Object.defineProperty(gpu.device, 'limits', { value: limits });
    const { matrix, x, y } = eigenpair(7);
    expectClose(
      await resultOf(await onGpu.jobFor(gpu, makeProduct(matrix, x, 'f32'), [method])),
      y,
      1e-5,
    );
  });
});

test.each(matrixParameters.matrix.values)(
  '%s has the size that the book states',
  async (matrix) => {
    const { rows, cols, values } = await loadMatrix({ matrix, grid: 9 }, testRun());
    expect({ rows, cols, nonzeros: values.length }).toEqual(matrixFacts({ matrix, grid: 9 }));
  },
);

test.each([
  ['cantilever', 'f64', ['3×3 blocks']],
  ['poisson3d', 'f32', ['CSR', 'CSR, an entry at a time', 'sliced ELLPACK']],
  ['uneven', 'f32', ['CSR', 'CSR, an entry at a time']],
])('the fill estimate leaves the right formats for %s in %s', async (name, precision, names) => {
  const exact = await loadMatrix({ matrix: name, grid: 16 }, testRun());
  const { matrix } = makeProduct(exact, new Float64Array(exact.cols), precision);
  expect(shortlist(matrix, onCpu.FORMATS).map((format) => format.name)).toEqual(names);
});

test.each([2, 3, 4])('the tuner finds blocks of %i on both processors', (size) => {
  const entries = Array.from({ length: 128 * size * size }, (_, i) => {
    const row = Math.floor(i / size);
    return [row, ((Math.floor(row / size) * 37) % 128) * size + (i % size)];
  });
  const [row, column] = [0, 1].map((field) => Uint32Array.from(entries, (each) => each[field]));
  const matrix = toCsr({
    rows: 128 * size,
    cols: 128 * size,
    row,
    column,
    values: new Float64Array(row.length),
  });
  expect(shortlist(matrix, onCpu.FORMATS)[0].block).toBe(size);
  expect(shortlist(matrix, ways.methodsFor(matrix, false))[0].block).toBe(size);
});

test('threads get equal shares of the non-zeros, not of the rows', () => {
  const start = Uint32Array.of(0, 100, 101, 102, 103, 200);
  expect([...balance({ start }, 2)]).toEqual([0, 2, 5]);
});

test('the check fails a small row that is wrong, beside large ones that are right', () => {
  const indices = Uint32Array.of(0, 1);
  const matrix = toCsr({
    rows: 2,
    cols: 2,
    row: indices,
    column: indices,
    values: Float64Array.of(1e9, 1e-9),
  });
  const product = makeProduct(matrix, Float64Array.of(1, 1), 'f32');
  const passes = (...y) => {
    const { error, tolerance } = problem.check(product, Float32Array.from(y));
    return error <= tolerance;
  };
  expect([passes(1e9, 1e-9), passes(1e9, 0), passes(1e9, NaN), passes(1e9)]).toEqual([
    true,
    false,
    false,
    false,
  ]);
});

test.each([1e39, 1e-50])('values of %f are refused in f32, and taken in f64', (value) => {
  const matrix = { ...poisson3d(1), values: Float64Array.of(value) };
  expect(() => makeProduct(matrix, Float64Array.of(1), 'f32')).toThrow(/do not fit f32.*use f64/);
  expect(makeProduct(matrix, Float64Array.of(1), 'f64').expected[0]).toBe(value);
});

test('a GPU’s lane goes on past a case in f64', async () => {
  const cases = ['f64', 'f32'].map((precision) => ({ matrix: 'poisson3d', grid: 2, precision }));
  const sweep = { experiment: findExperiment('spmv'), variants: ['gpu'], cases };
  const [{ rows }] = await runSweeps(testRun(), [sweep], { repeatSeconds: 0 });
  expect(rows.map((row) => row.reason ?? 'ok')).toEqual(['WebGPU has no f64.', 'ok']);
});

test("the GPU's tuner finds a method for a matrix without entries", async () => {
  const none = new Uint32Array();
  const matrix = toCsr({ rows: 3, cols: 4, row: none, column: none, values: new Float64Array() });
  const kernel = await onGpu.openTuned(testRun());
  const job = await kernel(makeProduct(matrix, Float64Array.of(1, 2, 3, 4), 'f32'));
  expect([...(await resultOf(job))]).toEqual([0, 0, 0]);
});

describe('each row is held to the range of f32', () => {
  test.each([
    ['an entry', [0, 1e-50], [1, 1], 1e-50],
    ['an entry of x', [0, 1], [1, 1e-50], 1e-50],
    ['a product of two that fit', [0, 1e-25], [1, 1e-25], 1e-50],
    ['an entry whose product fits', [0, 1e-50], [1, 1e30], 1e-20],
    ['an entry that keeps only a few bits', [0, 1e-43], [1, 1], 1e-43],
    ['half of a sum', [1e-20, 1e-50], [1, 1e30], 2e-20],
  ])('%s', async (_, second, x, right) => {
    const matrix = dense([1, 0], second);
    const inF32 = rowOf('spmv', 'cpu', {}, matrix, x);
    await expect(inF32).rejects.toThrow(/^Row 2 .* do not fit f32.*use f64/);
    const inF64 = await rowOf('spmv', 'cpu', { precision: 'f64' }, matrix, x);
    expect(inF64.x[1] / right).toBeCloseTo(1, 14);
  });

  test('but not a term that is under its rounding, or a row of zeros', async () => {
    const { x } = await rowOf('spmv', 'cpu', {}, dense([1, 1e-50], [0, 0], [0, 2 ** -120]));
    expect(x).toEqual([1, 0, 2 ** -120]);
  });

  test('and the check lets no huge row excuse a small one', () => {
    const product = makeProduct(dense([1e30, 0], [0, 1e-10]), Float64Array.of(1, 1), 'f32');
    expect(problem.check(product, Float32Array.of(1e30, 0)).error).toBe(1);
  });
});
