// The direct solver's answers and refusals, on every variant.
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import cholesky from '../experiment.ts';
import { denseKernels, SHAPES, tunedKernels } from '../gpu/dense.ts';
import { residentLayout, residentOf } from '../gpu/resident.ts';
import { partsOf, problem as front } from '../../front/problem.ts';
import { poisson3d } from '../../../numerics/sparse/poisson.ts';
import { exactProduct } from '../../../numerics/sparse/system.ts';
import { runSweeps } from '../../../lab/runner.ts';
import { defaultsOf } from '../../../runtime/parameters.ts';
import { fillRandom } from '../../../runtime/random.ts';
import { clique, dominant, graphs, matrixOf, path, star } from './cholesky-matrices.ts';
import { expectClose, testRun } from '#tests/unit';

const VARIANTS = Object.keys(cholesky.variants);
const problem = await cholesky.problem();

/** Opens a variant once. Each call then goes through the phases for one matrix, with a random x. */
async function solverOf(variant, run = testRun()) {
  const kernel = await cholesky.variants[variant].open(run);
  return async (matrix, values = {}) => {
    const expected = fillRandom(new Float64Array(matrix.rows), 5);
    Object.assign(run.supplied, {
      input: { data: matrix },
      vector: exactProduct(matrix, expected),
    });
    const params = { ...defaultsOf(cholesky.params), threshold: 24, ...values };
    const job = await kernel(await problem.makeInput(params, run));
    try {
      await job.setup();
      await job.upload?.();
      await job.compute(1);
      await job.solve();
      const raced = job.result();
      if (values.precision === 'f32') await job.settle(true);
      return { x: raced, expected, facts: job.facts(), spans: job.spans?.() };
    } finally {
      job.release?.();
    }
  };
}

const tridiagonal = (n, diagonal) =>
  matrixOf(n, [
    ...Array.from({ length: n }, (_, i) => [i, i, diagonal]),
    ...path(n).flatMap(([i, j]) => [
      [i, j, -1],
      [j, i, -1],
    ]),
  ]);

const hilbert = (n) =>
  matrixOf(
    n,
    Array.from({ length: n * n }, (_, k) => [
      k % n,
      Math.floor(k / n),
      1 / ((k % n) + Math.floor(k / n) + 1),
    ]),
  );

const SHAPES_OF_MATRIX = {
  '1 × 1': dominant(1, [], 3),
  diagonal: dominant(300, [], 0.1),
  dense: dominant(70, clique(70)),
  'a dense row': dominant(400, star(400)),
  disconnected: dominant(500, [...path(200), ...clique(20).map(([i, j]) => [i + 250, j + 250])]),
  'a stored zero without its mirror': matrixOf(3, [
    [0, 0, 2],
    [1, 1, 2],
    [2, 2, 2],
    [0, 2, 0],
  ]),
  'far outside f32': matrixOf(2, [
    [0, 0, 1e120],
    [1, 1, 1e100],
    [0, 1, 1e99],
    [1, 0, 1e99],
  ]),
};

describe.each(VARIANTS)('%s', (variant) => {
  test('solves matrices of every shape, in every ordering', async () => {
    const solve = await solverOf(variant);
    for (const [name, matrix] of Object.entries(SHAPES_OF_MATRIX)) {
      for (const ordering of name === 'a dense row' ? ['nd', 'amd'] : ['nd', 'amd', 'natural']) {
        const { x, expected } = await solve(matrix, { ordering });
        expectClose(x, expected, 1e-10, `${name}, ${ordering}`);
      }
    }
  });

  test('finds the determinant of the 1-D Laplacian, which is n + 1, unless its factor is in f32', async () => {
    const { facts } = await (await solverOf(variant))(tridiagonal(99, 2));
    if (/^(gpu|hybrid)/.test(variant)) expect(facts).not.toHaveProperty('logDet');
    else expect(facts.logDet).toBeCloseTo(Math.log(100), 11);
  });

  test('names the failed pivot as the file numbers it', async () => {
    const solve = await solverOf(variant);
    // Row 7 is a hub, so it is eliminated late, and its leaves take more than it has.
    const arms = [0, 1, 2, 3, 4, 5, 7, 8].flatMap((i) => [
      [i, i, 1],
      [i, 6, 1],
      [6, i, 1],
    ]);
    const indefinite = matrixOf(9, [...arms, [6, 6, 3.5]]);
    for (const precision of ['f64', 'f32']) {
      await expect(solve(indefinite, { precision })).rejects.toThrow(
        /not positive definite.* row 7 /,
      );
    }
    await expect(
      solve(
        matrixOf(3, [
          [0, 0, 1],
          [2, 2, 1],
        ]),
      ),
    ).rejects.toThrow(/definite.* row 2 /);
    await expect(solve(dominant(2, path(2), 0))).rejects.toThrow(/not positive definite/);
  });

  test('blames f32, and not the matrix, where f64 would do', async () => {
    const solve = await solverOf(variant);
    const advice = /too ill-conditioned for f32.*variant cpu, precision f64/;
    await expect(solve(hilbert(9), { precision: 'f32' })).rejects.toThrow(advice);
    if (/^(gpu|hybrid)/.test(variant)) await expect(solve(hilbert(9))).rejects.toThrow(advice);
    else await solve(hilbert(9)).then(({ x, expected }) => expectClose(x, expected, 1e-3));
  });

  test('refuses a factor that is too large, with its size', async () => {
    const run = testRun();
    const solve = await solverOf(variant, run);
    run.host.memoryBytes = 2 ** 28;
    // With its hub first, a star fills in completely.
    await expect(solve(dominant(50_000, star(50_000)), { ordering: 'natural' })).rejects.toThrow(
      /too large for memory: its 1,250,025,000 entries would take [\d,]+ MiB.* 256 MiB.*nd/,
    );
  });
});

test.each(['cpu', 'cpu-threads', 'gpu'])('%s solves random sparse systems', async (variant) => {
  const solve = await solverOf(variant);
  const holds = async ({ n, edges }, ordering) => {
    const { x, expected } = await solve(dominant(n, edges), { ordering });
    expectClose(x, expected, 1e-11);
  };
  const orderings = fc.constantFrom('nd', 'amd', 'natural');
  const numRuns = variant === 'gpu' ? 8 : 40;
  await fc.assert(fc.asyncProperty(graphs(300), orderings, holds), { seed: 8, numRuns });
});

test.each([
  ['cpu', 20, 'f64', 1e-12],
  ['cpu-threads', 20, 'f64', 1e-12],
  ['cpu-threads', 20, 'f32', 1e-4],
  ['gpu', 13, 'f64', 1e-12],
  ['hybrid', 13, 'f64', 1e-12],
])(
  '%s does fronts of several stairs, at grid %i in %s',
  async (variant, grid, precision, within) => {
    const solve = await solverOf(variant);
    const { x, expected, facts } = await solve(poisson3d(grid), {
      precision,
      ordering: 'amd',
      threshold: 200,
    });
    expectClose(x, expected, within);
    // The eigenvalues of the Poisson matrix are sums of three of the 1-D Laplacian's.
    const line = Array.from(
      { length: grid },
      (_, i) => 2 - 2 * Math.cos((Math.PI * (i + 1)) / (grid + 1)),
    );
    const all = line.flatMap((a) => line.flatMap((b) => line.map((c) => Math.log(a + b + c))));
    if (precision === 'f32' || facts.arithmetic === 'mixed')
      expect(facts).not.toHaveProperty('logDet');
    else expect(facts.logDet / all.reduce((a, b) => a + b)).toBeCloseTo(1, 10);
    if (variant === 'hybrid') expect(facts.offloaded).toBeGreaterThan(0);
  },
);

test('the GPU assembles a front from thousands of children', async () => {
  const { x, expected } = await (await solverOf('gpu'))(dominant(12_000, star(12_000)));
  expectClose(x, expected, 1e-9);
});

test('a long chain overflows no stack, in any ordering', async () => {
  const solve = await solverOf('cpu');
  const chain = tridiagonal(100_000, 3);
  for (const ordering of ['nd', 'amd', 'natural']) {
    const { x, expected } = await solve(chain, { ordering });
    expectClose(x, expected, 1e-13);
  }
});

test('every shape of the GPU’s update is right, and the tuner picks one of them @drill', async () => {
  const run = testRun();
  const gpu = await run.gpu();
  const input = await front.makeInput({ n: 277, precision: 'f32' }, run);
  const layout = residentLayout(input.assembly);
  for (const shape of SHAPES) {
    const resident = await residentOf(await denseKernels(gpu, shape), input.assembly, layout);
    const store = new Float32Array(layout.length);
    resident.upload();
    await resident.factorise(1);
    await resident.fetch(store);
    const output = partsOf(input, store, layout.update[0]);
    const { error, tolerance } = front.check(input, output);
    expect(error, JSON.stringify(shape)).toBeLessThan(tolerance);
    output.update[5] += 1;
    expect(front.check(input, output).error).toBeGreaterThan(tolerance);
  }
  gpu.info.software = false;
  expect(SHAPES).toContain((await gpu.watch(() => tunedKernels(gpu))).shape);
});

test('the check rejects a solution that is slightly wrong', async () => {
  const params = { ...defaultsOf(cholesky.params), matrix: 'poisson2d', grid: 5 };
  const system = await problem.makeInput(params, testRun());
  const x = new Float64Array(25).fill(1);
  expect(problem.check(system, x).error).toBe(0);
  x[7] += 1e-11;
  const { error, tolerance } = problem.check(system, x);
  expect(error).toBeGreaterThan(tolerance);
});

test('a timeline has the GPU and the critical path, and no track does two things at once', async () => {
  const solve = await solverOf('hybrid');
  const { spans } = await solve(poisson3d(9), { threshold: 90, trace: 'on' });
  expect(spans).toContainEqual(expect.objectContaining({ lane: 'GPU', name: 'critical path' }));
  expect(spans).toContainEqual(expect.objectContaining({ lane: expect.stringMatching(/^Thread/) }));
  spans.forEach(({ lane, start, end }, i) => {
    expect(end).toBeGreaterThanOrEqual(start);
    if (spans[i + 1]?.lane === lane) expect(spans[i + 1].start).toBeGreaterThanOrEqual(end);
  });
});

test('left to itself, the hybrid keeps every front away from a software adapter', async () => {
  const sweep = { experiment: cholesky, variants: ['hybrid'], cases: [{ matrix: '662_bus' }] };
  const [{ rows }] = await runSweeps(testRun(), [sweep], { repeatSeconds: 0 });
  expect(rows[0].facts).toMatchObject({ offloaded: 0, arithmetic: 'mixed' });
});
