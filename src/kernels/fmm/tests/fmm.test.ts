// A quick part of the FMM's accuracy. `npm run conformance` has the whole of it.
import { describe, expect, test } from 'vitest';
import { AWKWARD, exactPotentials, relativeError } from '../../../../scripts/conformance/clouds.ts';
import { PHASES } from '../steps.ts';
import { makeCloud } from '../../../numerics/points/sets.ts';
import { caseOf, findExperiment } from '../../../lab/catalogue.ts';
import { runSweeps } from '../../../lab/runner.ts';
import { resultOf, testRun } from '#tests/unit';

function runOn(cloud) {
  return testRun({ input: { name: 'mine', facts: { points: cloud.charges.length }, data: cloud } });
}

async function potentials(run, id, variant, chosen) {
  const experiment = findExperiment(id);
  const input = await (
    await experiment.problem()
  ).makeInput(caseOf(experiment, chosen).values, run);
  return resultOf(await (await experiment.variants[variant].open(run))(input));
}

async function rowOf(run, id, chosen) {
  const sweep = { experiment: findExperiment(id), variants: ['cpu'], cases: [chosen] };
  return (await runSweeps(run, [sweep], { repeatSeconds: 0 }))[0].rows[0];
}

describe('the error is under 10^-digits at all targets', () => {
  test.each([
    ['js', 'plummer', 'mixed', 0, 'f64', 3],
    ['cpu', 'cube', 'mixed', 0, 'f32', 2],
    ['cpu', 'sphere', 'positive', 2, 'f32', 4],
    ['cpu', 'plummer', 'mixed', 60, 'f32', 3],
    ['cpu-threads', 'plummer', 'mixed', 0, 'f64', 6],
    ['gpu', 'plummer', 'mixed', 1, 'f32', 3],
    ['hybrid', 'sphere', 'mixed', 0, 'f32', 4],
  ])('%s, %s, %s, κ = %d, %s, %d digits', async (variant, set, signs, kappa, precision, digits) => {
    const cloud = makeCloud(set, 1000, signs, 4);
    const chosen = { precision, digits, q: 70, kernel: kappa ? 'yukawa' : 'laplace', kappa };
    const found = await potentials(runOn(cloud), 'fmm', variant, chosen);
    expect(relativeError(found, exactPotentials(cloud, kappa))).toBeLessThan(10 ** -digits);
  });

  test.each(Object.keys(AWKWARD))('%s', async (name) => {
    const cloud = AWKWARD[name](800);
    const exact = exactPotentials(cloud, 0);
    const run = runOn(cloud);
    expect(relativeError(await potentials(run, 'fmm', 'cpu', { q: 16 }), exact)).toBeLessThan(1e-3);
    const direct = await potentials(run, 'nbody', 'cpu', { precision: 'f64' });
    expect(relativeError(direct, exact)).toBeLessThan(1e-9);
  });
});

test('two charges give the potentials of the closed form', async () => {
  const cloud = { positions: Float64Array.of(1, 1, 1, 4, 5, 1), charges: Float64Array.of(2, -10) };
  const laplace = await potentials(runOn(cloud), 'nbody', 'cpu', { precision: 'f64' });
  expect([...laplace]).toEqual([-2, 0.4]);
  const chosen = { precision: 'f64', kernel: 'yukawa', kappa: 0.2 };
  const [screened] = await potentials(runOn(cloud), 'fmm', 'cpu', chosen);
  expect(screened).toBeCloseTo(-2 / Math.E, 13);
});

test('a million points in one place are one point to the tree', async () => {
  const cloud = { positions: new Float64Array(3e6), charges: new Float64Array(1e6).fill(1) };
  cloud.positions[0] = 2;
  const found = await potentials(runOn(cloud), 'fmm', 'cpu', {});
  expect([found[0], found[999_999]]).toEqual([999_999 / 2, 1 / 2]);
});

describe('the check', () => {
  function withClosePair(distance) {
    const cloud = makeCloud('cube', 20_000, 'positive', 2);
    cloud.positions.set([0.3, 0.6, 0.7], 3 * 4321);
    cloud.positions.set([0.3 + distance, 0.6, 0.7], 3 * 17_000);
    return cloud;
  }

  test('finds one pair that defeats f32, names it, and offers f64, which works', async () => {
    const row = await rowOf(runOn(withClosePair(1e-11)), 'fmm', {});
    expect(row.reason).toMatch(
      /number 4322, are too close to another for f32\. Set the precision to f64/,
    );
    expect((await rowOf(runOn(withClosePair(1e-11)), 'fmm', { precision: 'f64' })).ok).toBe(true);
  });

  test('a dense core does not hide a ruined pair far from it', async () => {
    const cloud = makeCloud('cube', 3000, 'positive', 2);
    cloud.positions.set(cloud.positions.subarray(0, 4500).map((value) => value * 1e-9));
    cloud.positions.set([0.3, 0.6, 0.7, 0.3 + 2e-8, 0.6, 0.7], 3 * 2000);
    const { reason } = await rowOf(runOn(cloud), 'nbody', {});
    expect(reason).toMatch(/^Point 200[12] is too close to another for f32/);
  });

  const onLine = (places, charges) => ({
    positions: Float64Array.from(places.flatMap((x) => [x, 0, 0])),
    charges: Float64Array.from(charges),
  });

  test.each([
    ['nbody', onLine([1, 0, 2], [1e-50, 0, 1]), {}, 1e-50],
    ['fmm', onLine([1, 0, 2], [1e-50, 0, 1]), {}, 1e-50],
    ['nbody', onLine([1, 0, 121], [1, 0, 1]), { kernel: 'yukawa' }, Math.exp(-120) / 120],
  ])('%s refuses a potential that is below the range of f32', async (id, cloud, chosen, right) => {
    const { reason } = await rowOf(runOn(cloud), id, chosen);
    expect(reason).toMatch(/^The potential of point [13], .* too small .* precision to f64/);
    const inF64 = await potentials(runOn(cloud), id, 'cpu', { ...chosen, precision: 'f64' });
    expect(inF64[2] / right).toBeCloseTo(1, 9);
  });

  test('a potential that cancels to zero is not taken for a lost one', async () => {
    expect((await rowOf(runOn(onLine([-1, 0, 1], [1, 1, -1])), 'nbody', {})).ok).toBe(true);
  });

  test('positions relative to the leaf save a pair that defeats the direct sum', async () => {
    expect((await rowOf(runOn(withClosePair(1e-6)), 'fmm', { q: 16 })).ok).toBe(true);
    expect((await rowOf(runOn(withClosePair(1e-6)), 'nbody', {})).reason).toMatch(/too close/);
  });

  test('fails a result that is slightly wrong, or has one NaN', async () => {
    const fmm = findExperiment('fmm');
    const problem = await fmm.problem();
    const run = testRun();
    const input = await problem.makeInput(caseOf(fmm, { n: 5000 }).values, run);
    const right = await potentials(run, 'fmm', 'cpu', { n: 5000 });
    const passes = (result) => problem.check(input, result).error <= 1e-3;
    expect([right, right.map((x) => 1.002 * x), right.with(2345, NaN)].map(passes)).toEqual([
      true,
      false,
      false,
    ]);
  });

  test('f32 refuses more digits than it has', async () => {
    const row = await rowOf(testRun(), 'fmm', { n: 10, digits: 6 });
    expect(row).toMatchObject({
      status: 'unavailable',
      reason: expect.stringMatching(/at most 5 digits.*f64/),
    });
  });
});

test('all eight phases are timed', async () => {
  const { series } = await rowOf(testRun(), 'fmm', { n: 5000, set: 'plummer' });
  expect(series.phaseSeconds.map((seconds) => seconds > 0)).toEqual(PHASES.map(() => true));
});

test('the path for a real GPU, which times its phases beforehand, gives the same answer @drill', async () => {
  const cloud = makeCloud('plummer', 1000, 'mixed', 4);
  const run = runOn(cloud);
  (await run.gpu()).info.software = false;
  const found = await potentials(run, 'fmm', 'gpu', { q: 70 });
  expect(relativeError(found, exactPotentials(cloud, 0))).toBeLessThan(1e-3);
});
