// Launches, profiles against counts made by hand, links, and the way onto a GPU.
import { describe, expect, test } from 'vitest';
import tiledTranspose from '#kernels/transpose/tiled.wgsl?raw';
import { kernelSource } from '../../src/components/prose/kernel-source.ts';
import { launchBeside } from '../../src/components/prose/playground-address.ts';
import { pairsOf } from '../../src/components/playground/launch-text.ts';
import { readerFor } from '../../src/cuda/load.ts';
import { exercises } from '../../src/exercises/catalogue.ts';
import { differences } from '../../src/launch/compare.ts';
import { readLaunch, writeLaunch } from '../../src/launch/format.ts';
import { analyse, trace } from '../../src/playground/analyse.ts';
import { EXAMPLES } from '../../src/playground/examples.ts';
import { wgslKernel } from '../../src/launch/kernel.ts';
import { readFragment, writeFragment } from '../../src/playground/link.ts';
import { busiestPhase, contentsAfter } from '../../src/playground/memory.ts';
import { checkOnGpu } from '../../src/playground/on-gpu.ts';
import { bytesOf, worstLine } from '../../src/playground/profile.ts';
import { nextRoundSeconds, sweep } from '../../src/playground/sweep.ts';
import { START } from '../../src/playground/work.ts';
import { specialise } from '../../src/runtime/gpu/pipelines.ts';
import { exerciseSource } from '../places.ts';
import { expectClose, testRun } from './helpers.ts';

const example = (id, change = (launch) => launch) => {
  const { kernel, launch } = EXAMPLES.wgsl.get(id);
  return { kernel, launch: JSON.stringify(change(JSON.parse(launch))) };
};
const sized = (id, n) => example(id, (launch) => ({ ...launch, sizes: { ...launch.sizes, n } }));
const runOf = (version, watch = {}) => analyse(version, { width: 32, ...watch }).run;
const numbers = (run, name) => run.results.find((each) => each.name === name).numbers;
const lineOf = ({ kernel }, words) =>
  kernel.split('\n').findIndex((text) => text.includes(words)) + 1;
const countsAt = (version, words) =>
  runOf(version).lines.find(({ line }) => line === lineOf(version, words));

describe('a profile', () => {
  test('of a 64 × 64 transpose has 128 warps that read 4 sectors and write 32', async () => {
    const file = 'transpose/naive.wgsl';
    const naive = { kernel: (await kernelSource(file)).code, launch: launchBeside(file) };
    expect(countsAt(naive, 'result[id.x')).toMatchObject({
      steps: 256,
      loads: 128,
      loadSectors: 512,
      stores: 128,
      storeSectors: 4096,
      flops: 0,
    });
    expect(bytesOf(runOf(naive))).toEqual({ requested: 32 * 4608, least: 2 * 4 * 4096 });
    expect(worstLine(runOf(naive), 32).sentence).toMatch(
      /a store touches 32 sectors, where 4 would/,
    );
  });

  test.each([
    [0, 31 * 128],
    [1, 0],
    [2, 128],
  ])('of a tile padded by %i has %i conflicts', (PAD, conflicts) => {
    const tiled = {
      kernel: specialise(tiledTranspose, { PAD }),
      launch: launchBeside('transpose/tiled.wgsl'),
    };
    expect(countsAt(tiled, '= tile[me.x][y]')).toMatchObject({
      workgroupRequests: 128,
      bankConflicts: conflicts,
      storeSectors: 512,
    });
  });

  test('of two trees over 128 has 127 additions in 8 turns of a warp for each', () => {
    expect(countsAt(sized('tree-sum', 128), 'part[me] +=')).toMatchObject({
      steps: 16,
      activeLanes: 254,
      flops: 254,
      workgroupRequests: 48,
      bankConflicts: 0,
    });
  });

  test('of a 32³ product loads each entry twice by tiles of 16, and 32 times without', () => {
    const tiled = runOf(example('product-tiled'));
    const naive = runOf(example('product-naive'));
    expect(tiled.totals).toMatchObject({
      flops: 2 * 32 ** 3,
      loads: (2 * 2 * 1024) / 32,
      loadSectors: 512,
      bankConflicts: 0,
      storeSectors: 128,
    });
    expect(naive.totals).toMatchObject({
      flops: 2 * 32 ** 3,
      loads: (32 * 2 * 1024) / 32,
      loadSectors: 4096,
    });
    expect(bytesOf(tiled).least).toBe(3 * 4096);
    expect(numbers(tiled, 'c')).toEqual(numbers(naive, 'c'));
  });
});

describe('stepping', () => {
  test('shows the tile fill, and then its halo but for the corners', () => {
    const { logs, steps } = runOf(example('stencil-tiled'));
    const tile = logs.find(({ variable }) => variable === 'tile');
    const filled = (done) =>
      [...Array(100).keys()].filter((entry) => contentsAfter(tile, done)(entry) !== undefined)
        .length;
    // This warp has the upper four rows, their ends and the row above. The other fills the rest at the barrier.
    expect([...new Set([...steps.keys()].map(filled))]).toEqual([0, 32, 36, 40, 48, 96]);
    // Rows of 10: the warp's four rows of 8 begin at words 11, 21, 31 and 41, and the last laps the first.
    const store = steps
      .flatMap(({ requests }) => requests)
      .find(({ variable }) => variable === 'tile');
    expect(busiestPhase(store).queues.flatMap((count, bank) => (count > 1 ? bank : []))).toEqual([
      11, 12, 13, 14, 15, 16,
    ]);
  });

  test('finds the race once the barrier is out', () => {
    const version = example('stencil-tiled');
    version.kernel = version.kernel.replace('workgroupBarrier();', '');
    expect(runOf(version).faults[0]).toMatchObject({
      kind: 'race',
      line: lineOf(version, 'let across'),
    });
  });

  test('goes from an entry to the pass, warp and step that wrote it last', () => {
    const { follow, writer, steps } = trace(example('heat'), {
      width: 32,
      probe: { buffer: 'next', address: 4 * 230 },
    });
    expect(follow).toEqual({ pass: 18, group: 3, warp: 1 });
    expect(steps[writer.step - 1].requests.at(-1)).toMatchObject({
      write: true,
      addresses: expect.arrayContaining([920]),
    });
  });
});

describe('a launch', () => {
  test('swaps its buffers and repeats its passes', () => {
    const copy = example('heat', (launch) => ({
      ...launch,
      passes: [launch.passes[0]],
      repeat: 1,
    }));
    let rod = [...numbers(runOf(copy), 'now')];
    for (let step = 0; step < 20; step++)
      rod = rod.map((x, i, old) => (i % 255 ? x + (old[i - 1] - 2 * x + old[i + 1]) / 4 : x));
    expectClose(numbers(runOf(example('heat')), 'now'), rod, 1e-6);
  });

  test.each([...EXAMPLES.wgsl.keys()])(
    'is worked out for %s, and can be written and read back',
    (id) => {
      const { launch, faults, problem } = analyse(
        { kernel: EXAMPLES.wgsl.get(id).kernel, launch: '' },
        { width: 32 },
      );
      expect([faults, problem]).toEqual([[], undefined]);
      expect(readLaunch(writeLaunch(launch))).toEqual(launch);
    },
  );

  test('fills a struct of mixed words, and gains a buffer for a new binding', () => {
    const kernel = `struct P { n: u32, scale: f32 } @group(0) @binding(0) var<uniform> p: P;
      @group(0) @binding(1) var<storage, read_write> y: array<f32>;
      @compute @workgroup_size(1) fn main() { y[0] = f32(p.n) * p.scale; }`;
    const launch =
      '{"format":1,"buffers":{"p":{"type":"u32","types":["u32","f32"],"data":[3,1.5]}},"passes":[{"grid":[1]}]}';
    expect(numbers(runOf({ kernel, launch }), 'y')[0]).toBe(4.5);
  });

  test.each([...exercises.keys()])(
    'is made for the exercise %s, with its expected values',
    async (exercise) => {
      const language = exerciseSource(exercise, 'starter') ? 'wgsl' : 'cuda';
      const kernel = exerciseSource(exercise, 'solution', language);
      const version = { kernel, launch: '', exercise, language };
      const { faults, results } = analyse(version, { width: 32 }, await readerFor(language)).run;
      expect(faults).toEqual([]);
      expect(results.filter(({ expected }) => expected).map(({ wrong }) => wrong)).toEqual([[]]);
    },
  );

  test.each([
    ['"format": 1', '"format": 2', /format must be 1/],
    ['"length": "n", "fill": "index"', '"lenght": 3', /buffers\.a has no field “lenght”/],
    ['"type": "f32"', '"type": "double"', /buffers\.a\.type must be one of f32, i32, u32, f16/],
    ['"length": "n"', '"length": 2.5', /length of “a” is 2\.5, and must be a whole number/],
    ['"length": "n"', '"length": "m + 1"', /no size named “m”/],
    ['"length": "n"', '"length": "n / 0"', /no finite number/],
    ['"length": "n"', '"length": "10k"', /“10k”.*Expected an operator/],
    ['"fill": "index"', '"data": [1, 2]', /length of 200, and 2 numbers/],
    [
      '"type": "f32", "length": "n", "fill": "index"',
      '"type": "u32", "data": [-1]',
      /holds -1, which is no u32/,
    ],
    ['"grid"', '"entry": "mian", "grid"', /no entry point “mian”. It has “main”/],
    ['"grid"', '"args": { "k": 1 }, "grid"', /no override or buffer of that name/],
    ['"grid"', '"args": { "a": "constructor" }, "grid"', /no buffer “constructor”/],
    ['"grid"', '"args": { "a": "sum" }, "grid"', /both “a” and “sum”/],
    ['["n / 64"]', '[0]', /grid is 0/],
    ['["n / 64"]', '4', /grid must be a list/],
    ['"format"', 'format', /not JSON/],
  ])('with %s as %s is refused', (old, put, problem) => {
    const { kernel, launch } = EXAMPLES.wgsl.get('add');
    expect(analyse({ kernel, launch: launch.replace(old, put) }, { width: 32 }).problem).toMatch(
      problem,
    );
  });

  test.each([
    ['"length": "n"', '"length": 1e12', /buffers hold .* MiB/],
    ['["n / 64"]', '[70000]', /WebGPU allows 65,535/, 'launch'],
    ['["n / 64"]', '[60000, 60000]', /threads are past/],
    ['"format": 1', '"format": 1, "repeat": 1e9', /dispatches/],
  ])('with %s as %s is past a limit', (old, put, message, kind = 'budget') => {
    const { kernel, launch } = EXAMPLES.wgsl.get('add');
    const { faults } = analyse({ kernel, launch: launch.replace(old, put) }, { width: 32 });
    expect(faults).toMatchObject([{ kind, message: expect.stringMatching(message) }]);
  });

  test('is typed into the form whole or not at all', () => {
    expect(pairsOf('n = 64, m = max(n, 3),')).toEqual({ n: 64, m: 'max(n, 3)' });
    expect(pairsOf('key = 9007199254740993')).toEqual({ key: '9007199254740993' });
    for (const text of ['n = 1,024', 'n', 'n = 1, n = 2']) expect(pairsOf(text)).toBeUndefined();
  });
});

test('a link holds everything, and a damaged one says so', async () => {
  const work = { ...example('heat'), pinned: { kernel: '// <b>&#é', launch: '' } };
  const position = {
    ...START,
    view: 'profile',
    width: 8,
    schedule: 2,
    pass: 3,
    group: 2,
    warp: 1,
    step: 7,
  };
  const fragment = await writeFragment(work, position);
  expect(await readFragment(fragment)).toEqual({ work, position });
  expect((await readFragment(fragment.slice(0, -9))).problem).toMatch(/cut short/);
  expect(await readFragment('#kernel=a%2Bb&width=7&step=-1')).toEqual({
    work: { kernel: 'a+b', launch: '' },
    position: START,
  });
});

describe('on WebGPU', () => {
  const check = async ({ kernel, launch }, gpu) =>
    checkOnGpu(gpu ?? (await testRun().gpu()), wgslKernel(kernel), readLaunch(launch), {
      width: 32,
      mayShrink: true,
    });

  test.each([...EXAMPLES.wgsl.keys()])('%s agrees with the stepper', async (id) => {
    const { stepped, results, disagreement } = await check(example(id));
    expect([stepped.faults, disagreement, results.length]).toEqual([
      [],
      undefined,
      stepped.results.length,
    ]);
  });

  test('a kernel that races never gets there', async () => {
    const version = example('stencil-tiled');
    const { results, stepped } = await check(
      { ...version, kernel: version.kernel.replace('workgroupBarrier();', '') },
      { device: { limits: {}, features: new Set() } },
    );
    expect([results, stepped.faults[0].kind]).toEqual([undefined, 'race']);
  });

  test('a size past the stepper is checked smaller, and a sweep doubles from there up to a limit', async () => {
    const gpu = await testRun().gpu();
    const version = example('add', (launch) => ({
      ...launch,
      sizes: { n: 2 ** 15 },
      passes: [{ grid: [4, 'n * n / pow(2, 14)'] }],
    }));
    version.kernel = version.kernel.replace('i < ', 'id.y == 0 && i < ');
    const checked = await check(version, gpu);
    const sizes = [];
    const end = await sweep(
      gpu,
      wgslKernel(version.kernel),
      readLaunch(version.launch),
      checked,
      ({ size }) => sizes.push(size),
    );
    expect(sizes).toEqual(sizes.map((_, i) => 4096 << i));
    expect([sizes[0], end]).toEqual([4096, expect.stringMatching(/left out/)]);
  });

  test('growth is feared to be 16-fold, or the square of the last', () => {
    expect([[1], [1, 2], [1, 8]].map(nextRoundSeconds)).toEqual([16, 32, 512]);
  });

  test('floats may differ by rounding, and integers not at all', () => {
    expect(differences(['f32'], [1.00001, 1.01, NaN, NaN, 1e30], [1, 1, NaN, 1, Infinity])).toEqual(
      [1, 3, 4],
    );
    expect(differences(['u32'], [1e9 + 1], [1e9])).toEqual([0]);
  });
});
