// Every GPU variant, with the lane stepper as its GPU. docs/gpu-kernels.md has the method.
import { readFileSync } from 'node:fs';
import { format, resolveConfig } from 'prettier';
import { afterAll, describe, expect, test, vi } from 'vitest';
import { tileLesson } from '../../src/content/docs/chapters/coalescing/models/memory.ts';
import { caseOf, experiments } from '../../src/lab/catalogue.ts';
import { isOnGpu } from '../../src/runtime/variants.ts';
import { testRun } from './helpers.ts';
import { stepperWebGpu, WEBGPU_GLOBALS } from './review/stepper-device.ts';
import { linesOf, withLines } from './review/table.ts';
import { KERNELS, Tally } from './review/tally.ts';

const PAGE = 'docs/generated/stepper-counts.md';
/** An experiment's goes by its id, and a chapter's by its slug and `/models`. */
const REVIEWS = new Map(
  Object.entries(
    import.meta.glob('/src/**/tests/review.ts', {
      eager: true,
      import: 'default',
    }),
  ).map(([path, review]) => {
    const [, id] = /([^/]+)\/tests\/review\.ts$/.exec(path);
    return [path.includes('/chapters/') ? `${id}/models` : id, review];
  }),
);

// Any candidate may win on some GPU, so the review picks each in turn, and no clock has a say.
const tuner = vi.hoisted(() => ({ pick: undefined }));
vi.mock('../../src/runtime/autotune.ts', () => ({
  async fastest(candidates, secondsFor) {
    const choice = await tuner.pick(candidates);
    return { choice, seconds: await secondsFor(choice) };
  },
}));
vi.mock('../../src/runtime/clock.ts', async (original) => ({
  ...(await original()),
  // Too slow for the FMM to try larger probes, and too quick for any work to be cut into pieces.
  growBatch: async () => ({ seconds: 0.015, repeats: 1 }),
}));
vi.mock('../../src/runtime/gpu/dispatch.ts', async (original) => ({
  ...(await original()),
  trial: async () => 1e-9,
  trialsAreAffordable: () => true,
}));
for (const [name, value] of Object.entries(WEBGPU_GLOBALS)) vi.stubGlobal(name, value);
afterAll(() => vi.unstubAllGlobals());

async function stepThrough(run, experiment, variant, { params, shorten, ragged, sampled }, tally) {
  // What is dispatched before the upload only measures the adapter's speed.
  let stepping = false;
  const webGpu = stepperWebGpu((code, { buffers, workgroups }) => {
    const launch = { buffers, workgroups: sampled ? [1, 1, 1] : workgroups };
    return stepping && tally.launch(code, launch, !ragged);
  });
  run.host.webGpu = async () => webGpu;
  const problem = await experiment.problem();
  const made = await problem.makeInput(caseOf(experiment, params).values, run);
  const input = shorten ? { ...made, ...shorten } : made;
  const job = await (await experiment.variants[variant].open(run))(input);
  await job.setup?.();
  stepping = true;
  await job.upload?.();
  await job.compute(1);
  if (!sampled) {
    await job.solve?.();
    await job.download?.();
    const { error, tolerance } = problem.check(input, job.result());
    expect(error, `${variant} at ${JSON.stringify(params)}`).toBeLessThanOrEqual(tolerance);
  }
  run.close();
}

async function review(id, { cases = [], launches = [] }, tally) {
  const experiment = experiments.find((each) => each.id === id);
  for (const { source, launch } of launches) tally.launch(source, launch);
  for (const each of cases) {
    for (const variant of each.variants) {
      for (let turn = 0, turns = 1; turn < turns; turn++) {
        const run = testRun();
        tuner.pick = async (offered) => {
          const candidates = (await each.candidates?.(offered, await run.gpu())) ?? offered;
          turns = candidates.length;
          return candidates[turn];
        };
        await stepThrough(run, experiment, variant, each, tally);
      }
    }
  }
}

const tables = new Map();

test.each([...REVIEWS])('%s loses only what its review accepts', async (id, plan) => {
  const tally = new Tally();
  await review(id, plan, tally);
  const rows = [...tally.rows.values()];
  const own = rows.filter(({ file, steps }) => plan.kernels.includes(file) && steps > 0);
  tables.set(id, linesOf(id, own));
  expect(
    new Set(own.map(({ file }) => file)),
    'Each of `kernels` in tests/review.ts needs a case that runs it',
  ).toEqual(new Set(plan.kernels));
  // A kernel that it borrows has its own review, but must not race on these inputs either.
  const isJudged = (finding) =>
    plan.kernels.includes(finding.split(':')[0]) || /races$/.test(finding);
  expect(
    tally.findings().filter(isJudged),
    'Mend each finding, or add it to `accepts` in tests/review.ts',
  ).toEqual(Object.keys(plan.accepts ?? {}).sort());
});

test('every kernel has one review, in the tests/review.ts of its experiment or chapter', () => {
  const reviewed = [...REVIEWS.values()].flatMap(({ kernels }) => kernels);
  expect(reviewed.sort()).toEqual(KERNELS.map(({ file }) => file).sort());
});

test('every GPU variant is in its experiment’s review', () => {
  const missing = experiments.flatMap(({ id, variants }) =>
    Object.entries(variants)
      .filter(
        ([name, { sources }]) => isOnGpu({ variants }, name) && sources.join().includes('.wgsl'),
      )
      .filter(([name]) => !REVIEWS.get(id)?.cases.some((each) => each.variants.includes(name)))
      .map(([name]) => `${id} ${name}`),
  );
  expect(missing).toEqual([]);
});

test('the docs have these counts (-u rewrites them)', async () => {
  let page = readFileSync(PAGE, 'utf8');
  for (const [id, lines] of tables) if (lines.length > 0) page = withLines(page, id, lines);
  const formatted = await format(page, { ...(await resolveConfig(PAGE)), filepath: PAGE });
  await expect(formatted).toMatchFileSnapshot(`../../${PAGE}`);
});

describe('the tally', () => {
  function tallyOf(body) {
    const tally = new Tally();
    const source = `
      @group(0) @binding(0) var<storage, read_write> out: array<u32>;
      var<workgroup> tile: array<u32, 1024>;
      @compute @workgroup_size(32) fn main(@builtin(local_invocation_index) i: u32) { ${body} }`;
    tally.launch(source, { buffers: [new Uint32Array(1024)], workgroups: [1, 1, 1] });
    return tally;
  }

  test.each([
    ['out[i] = tile[33 * i % 1024];', [], '|  | 4 (4) | 0 | no | 100% |'],
    ['out[i + 1] = 1;', [], '|  | 5 (4) |  | no | 100% |'],
    ['out[2 * i] = 1;', ['stores to out scatter'], '|  | 8 (4) |  | no | 100% |'],
    ['tile[i] = out[8 * i];', ['loads of out scatter'], '| 32 (4) |  | 0 | no | 100% |'],
    ['tile[32 * i] = 1;', ['stores to tile conflict'], '|  |  | 31 | no | 100% |'],
    ['tile[i] = 1; out[i] = tile[31 - i];', ['races'], '|  | 4 (4) | 0 | yes | 100% |'],
  ])('of %s', (body, findings, counts) => {
    const tally = tallyOf(body);
    expect(tally.findings().map((each) => each.split(': ')[1])).toEqual(findings);
    expect(linesOf('test', [...tally.rows.values()])[0]).toContain(counts);
  });

  test('finds the padded transpose free of the conflicts that are accepted without padding', () => {
    const findings = [0, 1].map((pad) => {
      const tally = new Tally();
      const { source, launch } = tileLesson(pad);
      tally.launch(source, launch);
      return tally.findings();
    });
    expect(findings).toEqual([['transpose/tiled.wgsl: loads of tile conflict'], []]);
  });

  test('refuses an index out of bounds, which a GPU would hide', () => {
    expect(() => tallyOf('out[1000 + i] = 1;')).toThrow(/index 1024/);
  });
});
