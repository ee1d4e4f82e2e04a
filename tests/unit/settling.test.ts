// What a solver writes is right, or it is refused with its cause. Every answer here has a closed form.
import { describe, expect, test } from 'vitest';
import { cautions } from '../../src/components/frame/sentences.ts';
import { matrixOf } from '../../src/kernels/cholesky/tests/cholesky-matrices.ts';
import { findExperiment } from '../../src/lab/catalogue.ts';
import { runSweeps } from '../../src/lab/runner.ts';
import { accurateResidual } from '../../src/numerics/sparse/residual.ts';
import { exactProduct } from '../../src/numerics/sparse/system.ts';
import { defaultsOf } from '../../src/runtime/parameters.ts';
import { expectClose, resultOf, testRun } from './helpers.ts';
import { dense, rowOf } from './solving.ts';

const range = (n, of) => Array.from({ length: n }, (_, i) => of(i));

/** Masses in a row, joined by springs. The first is tied to the ground by `anchor`. */
function chain(springs, anchor) {
  const links = springs.flatMap((k, i) => [
    [i, i, k],
    [i + 1, i + 1, k],
    [i, i + 1, -k],
    [i + 1, i, -k],
  ]);
  return matrixOf(springs.length + 1, [[0, 0, anchor], ...links]);
}

/** A power of two, so that 1 + WEAK is exact. */
const WEAK = 2 ** -36;
const twoBodies = (weak) => chain([...Array(11).fill(1), weak, ...Array(11).fill(1)], 1);

/** sign·T² + shift, for the second difference T. The eigenvalues of T² are `bending`. */
function beam(n, sign = 1, shift = 0) {
  const entries = range(n, (i) => [
    [i, i, sign * (i === 0 || i === n - 1 ? 5 : 6) + shift],
    ...[-2, -1, 1, 2].map((step) => [i, i + step, sign * (step % 2 ? -4 : 1)]),
  ]);
  return matrixOf(
    n,
    entries.flat().filter(([, j]) => j >= 0 && j < n),
  );
}
const bending = (n, k) => (2 * Math.sin((k * Math.PI) / (2 * n + 2))) ** 4;

function expectRatio({ x, reason }, truth, within) {
  const ratios = (x ?? []).map((value, i) => value / truth[i]);
  expectClose(ratios, Array(truth.length).fill(1), within, reason);
}

test('a residual keeps the digits that cancel', () => {
  const x = Float64Array.of(1 + 2 ** -30);
  const [residual] = accurateResidual(dense([1 - 2 ** -30]), x, Float64Array.of(1));
  expect(residual).toBe(2 ** -60);
});

test.each([
  ['cpu', { precision: 'f32' }],
  ['gpu', {}],
])('%s, %o: CG solves for a part of b that is below the range of f32', async (variant, values) => {
  const apart = dense([1, 0, 0], [0, 2, -1], [0, -1, 2]);
  const row = await rowOf('cg', variant, values, apart, [1, 3e-50, 0]);
  expectRatio(row, [1, 2e-50, 1e-50], 1e-9);
});

describe('two bodies and a weak spring', () => {
  test.each([
    ['js', {}],
    ['cpu', { precision: 'f32', tolerance: 1e-4 }],
    ['gpu', {}],
  ])('%s, %o: CG goes on until the far body has followed', async (variant, values) => {
    const pull = range(24, (i) => Number(i === 0));
    const row = await rowOf('cg', variant, values, twoBodies(WEAK), pull);
    expectRatio(row, Array(24).fill(1), 1e-9);
    expect(row.facts.raceError).toBeGreaterThan(0.9);
    expect(row.facts.settlingSteps).toBeGreaterThan(0);
    expect(cautions([{ rows: [row] }], false).join()).toMatch(/off by up to 100%.* \d+ more steps/);
  });

  test.each(['cg', 'cholesky'])('%s pulls on the far end, where x dwarfs b', async (id) => {
    const pull = range(24, (i) => 0.3 * Number(i === 23));
    const stretch = range(24, (i) => 0.3 * (i < 12 ? i + 1 : i + 1 / WEAK));
    expectRatio(await rowOf(id, 'cpu', {}, twoBodies(WEAK), pull), stretch, 1e-8);
  });

  test('a GPU that f32 defeats is unavailable, and does not fail a run in f64', async () => {
    const row = await rowOf('cholesky', 'gpu', {}, twoBodies(WEAK));
    expect(row).toMatchObject({ status: 'unavailable', x: undefined });
    expect(row.reason).toMatch(/too ill-conditioned for f32/);
  });

  test('a spring that is lost in the entries’ last digits is not taken for a null space', async () => {
    const matrix = twoBodies(2 ** -51);
    const b = exactProduct(matrix, range(24, Math.sin));
    expect((await rowOf('cg', 'cpu', {}, matrix, b)).reason).toMatch(/too ill-conditioned to tell/);
  });
});

test('a beam whose residual rests for long is solved by CG, and settled by a factor', async () => {
  const n = 600;
  const sag = range(n, (i) => 2 + ((i * i) % 7) + (i + 1) * (n - i) * 1024);
  const row = await rowOf('cg', 'cpu', {}, beam(n), exactProduct(beam(n), sag));
  expectRatio(row, sag, 1e-8);
  expect(row.facts.settledWith).toBe('Cholesky');
});

test('an f32 factor’s x is refined before it is written', async () => {
  const row = await rowOf('cholesky', 'cpu', { precision: 'f32' }, beam(50));
  expectRatio(row, Array(50).fill(1), 1e-9);
  expect(row.facts.raceError).toBeGreaterThan(1e-5);
});

test.each(['cg', 'cholesky'])('%s solves rows in units from 2⁻²⁷ to 2²⁷', async (id) => {
  const unit = (i) => 2 ** (((i * 17) % 55) - 27);
  const entry = (i, j) => unit(i) * unit(j) * (i === j ? 3 : -(Math.abs(i - j) === 1));
  const matrix = dense(...range(20, (i) => range(20, (j) => entry(i, j))));
  expectRatio(await rowOf(id, 'cpu', {}, matrix), Array(20).fill(1), 1e-9);
});

describe('a chain that nothing holds', () => {
  const springs = range(29, (i) => 0.1 + (i % 3) / 7);
  const free = chain(springs, 0);
  const push = range(30, (i) => Number(i === 0));
  const squeeze = range(30, (i) => Number(i === 0) - Number(i === 29));

  test.each([
    ['cg', 'cpu', {}],
    ['cg', 'cpu', { precision: 'f32' }],
    ['cholesky', 'js', {}],
    ['cholesky', 'cpu', { ordering: 'amd' }],
    ['cholesky', 'cpu', { precision: 'f32' }],
    ['cholesky', 'gpu', {}],
  ])('%s, %s, %o: it is singular, and a push has no solution', async (id, variant, values) => {
    const row = await rowOf(id, variant, values, free, push);
    expect(row).toMatchObject({ status: 'failed', x: undefined });
    expect(row.reason).toMatch(/^The matrix is singular.*no solution/);
  });

  test('a squeeze has many solutions: CG gives one, and Cholesky none', async () => {
    const { x, facts } = await rowOf('cg', 'cpu', {}, free, squeeze);
    const forces = springs.map((k, i) => k * (x[i] - x[i + 1]));
    expectClose(forces, Array(29).fill(1), 1e-9);
    expect(facts.singular).toMatch(/one of many/);
    expect((await rowOf('cholesky', 'cpu', {}, free, squeeze)).reason).toMatch(/many solutions/);
  });

  test.each(['cg', 'cholesky'])(
    '%s names it singular without a b, and an empty row',
    async (id) => {
      expect((await rowOf(id, 'cpu', {}, free)).reason).toMatch(/singular.*many solutions/);
      expect((await rowOf(id, 'cpu', {}, dense([1, 0], [0, 0]))).reason).toMatch(
        /singular.*row 2 /,
      );
    },
  );

  test('Lanczos finds its zero', async () => {
    const { x, facts } = await rowOf('lanczos', 'cpu', {}, chain(Array(29).fill(1), 0));
    expectClose(x, [0, 4 * Math.cos(Math.PI / 60) ** 2], 1e-12);
    expect(facts.singular).toBe(true);
  });
});

describe('Lanczos converges both ends', () => {
  const n = 200;
  const low = bending(n, 1);
  const high = bending(n, n);
  const shift = 2 ** -22;

  test.each([
    ['a beam', beam(n), {}, [low, high]],
    ['a beam, in f32 and few steps', beam(n), { precision: 'f32', steps: 5 }, [low, high]],
    ['a negative definite beam', beam(n, -1), {}, [-high, -low]],
    ['a barely indefinite beam', beam(n, 1, -shift), {}, [low - shift, high - shift]],
    ['a cluster', beam(n, 1, 1), {}, [1 + low, 1 + high]],
    ['a penalty', dense([1e30, -1, 0], [-1, 2, -1], [0, -1, 2]), {}, [1, 1e30]],
    [
      'Jacobi’s scaling',
      dense([9, 3 - 3 * WEAK], [3 - 3 * WEAK, 1]),
      { scaling: 'jacobi' },
      [WEAK, 2],
    ],
  ])('of %s', async (_, matrix, values, ends) => {
    const row = await rowOf('lanczos', 'cpu', values, matrix);
    expectRatio(row, ends, 1e-6);
    expect(row.facts).toMatchObject({ minConverged: true, eigenvalueMin: row.x[0] });
    expect(row.facts.singular).toBeUndefined();
  });
});

describe('with no room for a factor', () => {
  async function settled(id, data) {
    const experiment = findExperiment(id);
    const run = testRun({ input: { data } });
    run.host.memoryBytes = 0;
    const input = await (await experiment.problem()).makeInput(defaultsOf(experiment.params), run);
    const job = await (await experiment.variants.js.open(run))(input);
    await resultOf(job);
    return job.settle(true);
  }

  test('CG settles by its own steps', async () => {
    const { numbers, facts } = await settled('cg', beam(200));
    expectClose(numbers, Array(200).fill(1), 1e-9);
    expect(facts.settledWith).toBe('Jacobi');
    expect(facts.settlingSteps).toBeGreaterThan(1000);
  });

  test('Lanczos refuses an eigenvalue that rounding hides', async () => {
    const refusal = /did not converge.*no room to shift and invert/;
    await expect(settled('lanczos', twoBodies(WEAK))).rejects.toThrow(refusal);
  });
});

describe('a race whose answer nobody reads', () => {
  async function factsOf(id, values) {
    const sweep = { experiment: findExperiment(id), variants: ['cpu'], cases: [values] };
    const [{ rows }] = await runSweeps(testRun(), [sweep], { repeatSeconds: 0 });
    return rows[0].facts;
  }

  test('settles only an x that is far out, and keeps its count of steps', async () => {
    const values = { matrix: 'poisson2d', grid: 9 };
    const raced = await factsOf('cg', values);
    expect(raced.settlingSteps).toBeUndefined();
    expect((await rowOf('cg', 'cpu', values)).facts.iterations).toBe(raced.iterations);
    const loose = await factsOf('cg', { matrix: 'bcsstk14', tolerance: 1e-4 });
    expect(loose.raceError).toBeGreaterThan(0.1);
    expect(loose.solutionError).toBeLessThan(1e-9);
  });

  test('says when the smallest eigenvalue is only a bound', async () => {
    expect((await factsOf('lanczos', { matrix: '662_bus', steps: 30 })).minConverged).toBe(false);
  });
});
