// That a figure's words, axes and settings are those of what it draws.
import { createElement } from 'react';
import { renderToStaticMarkup } from 'react-dom/server';
import { describe, expect, test } from 'vitest';
import { BarChart } from '../../src/components/charts/BarChart.tsx';
import { marksIn } from '../../src/components/charts/drawn.ts';
import { runOnlyNote, verdicts } from '../../src/components/frame/sentences.ts';
import { settingsOf } from '../../src/components/sharing/small-print.ts';
import { changesOnRun } from '../../src/components/view/view.ts';
import { isOnGpu } from '../../src/runtime/variants.ts';
import { findExperiment } from '../../src/lab/catalogue.ts';
import { figure, framed, ids, pretendRun } from './figure-harness.ts';
import { rehearse } from './rehearsal.ts';

const figures = await Promise.all(ids.map(async (id) => ({ id, ...(await figure(id)) })));
const measured = figures.filter(({ definition }) => definition.measures);

const withRows = (run, change) =>
  run.map((recording) => ({
    ...recording,
    rows: recording.rows.map((row) => change(row, recording)),
  }));
const failed = (row, status) => ({ ...row, ok: false, status, seconds: null });
const timed = (row, seconds) => ({ ...row, seconds: { compute: seconds, total: seconds } });

function withoutWebGpu(run) {
  return withRows(run, (row, { experiment }) =>
    isOnGpu(findExperiment(experiment), row.variant) ? failed(row, 'unavailable') : row,
  ).map((recording) => ({ ...recording, source: { ...recording.source, adapter: null } }));
}

describe('Run', () => {
  test.each([
    ['break-even', { preset: 'paper' }, { preset: 'mine' }],
    ['break-even', { preset: 'custom' }, {}],
    ['break-even', { preset: 'recent' }, {}],
    ['should-i-port', { device: 'custom' }, {}],
  ])('in %s at %o sets %o', async (id, values, changes) => {
    expect(changesOnRun((await figure(id)).definition, values)).toEqual(changes);
  });

  test('answers first for the rates that were typed, in two sentences', async () => {
    const { definition, viewAt } = await figure('break-even');
    const facts = { rows: 9, cols: 9, nonzeros: 1e6 };
    const row = { variant: 'cpu', params: { input: 'a' }, ok: true, seconds: { compute: 1 } };
    const live = ['spmv', 'cg'].map((experiment) => ({
      experiment,
      source: { kind: 'measured', adapter: null },
      rows: [{ ...row, facts: { ...facts, iterations: 500 } }],
    }));
    const typed = { preset: 'custom', transfer: 12, gpu: 100, cpu: 120 };
    const [headline] = verdicts(
      definition,
      viewAt(typed, { live, input: { name: 'a.mtx', facts } }),
    );
    expect(headline).toBe(
      'CG meets its tolerance on a.mtx in 500 steps. That does not repay the move on a machine with these rates, which never breaks even.',
    );
  });

  test.each(measured)(
    'without WebGPU leaves a GPU in $id, and whatever settles its bet',
    ({ id, definition }) => {
      const run = rehearse(definition, 'apple');
      const { schema, viewAt } = framed(
        id,
        definition,
        run.map((recording) => ['made-up', recording]),
      );
      const gpus = (view) =>
        new Set(
          marksIn(definition.picture(view))
            .filter(({ side }) => side === 'gpu')
            .map(({ origin }) => origin),
        );
      for (const machine of schema.machine.values) {
        const before = viewAt({ machine });
        const after = viewAt({ machine }, { live: withoutWebGpu(run) });
        expect([...gpus(after)], machine).toEqual(expect.arrayContaining([...gpus(before)]));
        if (
          definition.bet &&
          after.judged &&
          after.judged.role !== 'run' &&
          !definition.bet.judge?.(after.judged)?.includes('published')
        )
          expect(after.datasets, machine).toContain(after.judged);
      }
    },
  );
});

describe('a crossing is where the lines cross', () => {
  test('in stencil-steps', async () => {
    const { definition, at } = await figure('stencil-steps');
    // 2s = 20.5 + s at s = 20.5, between the samples at 16 and 32.
    const live = withRows(pretendRun(definition), (row) =>
      timed(row, row.variant === 'gpu' ? 20.5 + row.params.steps : 2 * row.params.steps),
    );
    const { said, svg } = at({}, { live });
    expect(said).toMatch(/^On your machine, the GPU beats all cores from step 21 on/);
    expect(svg).toContain('repaid at step 21');
  });

  test.each([
    ['matmul-crossover', /^On your machine, [^.]*the lines cross near 300\)/],
    ['front-rate', /^On your machine, the GPU beats all cores from about 300 rows on/],
  ])('in %s', async (id, expected) => {
    const { definition, at } = await figure(id);
    const live = withRows(pretendRun(definition), (row) =>
      timed(row, row.variant === 'gpu' ? 1 : (row.params.n / 300) ** 3),
    );
    expect(at({}, { live }).said).toMatch(expected);
  });
});

test('the calculator’s line ends at the last conversation that fits', async () => {
  const { definition, at } = await figure('model-calculator');
  // 2 GB of weights, and 0.1 GB for each conversation, in 4.35 GB.
  const { said, view } = at({ weights: 1, format: 'f16', memory: 4.35, cache: 100, context: 1000 });
  expect(said).toContain('room for 23 conversations');
  expect(marksIn(definition.picture(view)).findLast(({ side }) => side === 'gpu').at.value).toBe(
    23,
  );
});

describe('a recording at other settings', () => {
  test('is not drawn in weight-formats', async () => {
    const { definition, at } = await figure('weight-formats');
    const { said, view } = at({ heads: 4, machine: 'epyc-2-cores' });
    expect(marksIn(definition.picture(view))).toEqual([]);
    expect(said).toContain('Press Run');
  });

  test.each([
    ['tokens-a-second', { heads: 4, machine: 'llamacpp-m2-ultra' }, 'heads'],
    ['gather-stride', { n: 1000, machine: 'pilliat-laptop' }, 'n'],
    ['atomic-contention', { n: 1e6, machine: 'epyc-2-cores' }, 'n'],
  ])('is named as such in %s, and not exported under them', async (id, values, name) => {
    const { definition, schema, viewAt } = await figure(id);
    const { label } = schema[name];
    expect(runOnlyNote(definition, schema, viewAt(values))).toContain(label);
    expect(runOnlyNote(definition, schema, viewAt({ machine: values.machine }))).toBeUndefined();
    expect(settingsOf(definition, schema, viewAt(values))).not.toContain(`${label}:`);
    const afterRun = viewAt(values, { live: pretendRun(definition) });
    expect(settingsOf(definition, schema, afterRun)).toMatch(
      new RegExp(`${label}: ${values[name]}[^;]*not in the recording`),
    );
  });
});

test.each(['scan-speed', 'transpose-race', 'matmul-steps', 'histogram-bins', 'pi-ladder'])(
  'a run of %s that got no further than its smallest size gives no ratio',
  async (id) => {
    const { definition, viewAt } = await figure(id);
    const whole = pretendRun(definition);
    const least = whole[0].rows[0].params.n;
    const live = withRows(whole, (row) => (row.params.n > least ? failed(row, 'skipped') : row));
    expect(verdicts(definition, viewAt({}, { live }))[0]).toMatch(
      /^On your machine, the run was cut short[^×%]*$/,
    );
    expect(verdicts(definition, viewAt({}, { live: whole }))[0]).toMatch(/^On your machine, .*×/);
  },
);

test.each(['scan-speed', 'pi-ladder', 'stream-bandwidth', 'fmm-effort', 'report-card'])(
  'a run of %s in which all cores lost to one says so, and gives no other ratio',
  async (id) => {
    const { definition, viewAt } = await figure(id);
    const saidAt = (slowdown) => {
      const live = withRows(pretendRun(definition, { software: true }), (row) => {
        const compute = slowdown * row.seconds.compute;
        return row.variant === 'cpu-threads'
          ? { ...row, seconds: { compute, total: compute } }
          : row;
      });
      return verdicts(definition, viewAt({}, { live }))[0];
    };
    expect(saidAt(30)).toMatch(
      /^On your [^×]*all cores take 30× as long as one, .*other programs[^×]*$/,
    );
    expect(saidAt(0.5)).toMatch(/^On your machine(?!.*other programs)/);
  },
);

test('the plate’s sentence is about the paint', async () => {
  const { definition, at } = await figure('heat-plate');
  const cells = new Float32Array(56 * 56).fill(0.5, 0, 28 * 56);
  definition.state.set({ cells, step: 30, paintedAt: 20 });
  const { said } = at();
  definition.state.set(undefined);
  expect(said).toMatch(
    /painted at step 20. After step 30, the hottest cell is at 50% .* mean is 25%/,
  );
  expect(at().said).toMatch(/^After step 16, the largest spot/);
});

test.each([{ scale: 'linear' }, { scale: 'log' }, { scale: 'linear', domain: [10, 300] }])(
  'the bars of two machines are as long as their values, given the axis %o',
  (axis) => {
    const group = (value) => ({
      title: `${value}`,
      bars: [{ side: 'cpu', origin: 'live', label: 'a', text: 'b', value }],
    });
    const props = { x: { label: 'Rate', ...axis }, groups: [group(12), group(240)] };
    const svg = renderToStaticMarkup(createElement(BarChart, props));
    const [short, long] = [...svg.matchAll(/class="be-bar" x="[^"]*" width="([^"]*)"/g)].map(
      ([, width]) => Number(width),
    );
    expect(long / short).toBeCloseTo(20, 0);
  },
);

test.each(['first-race', 'scan-trip', 'transpose-race'])(
  'a run of %s shares the recording’s axis',
  async (id) => {
    const { definition, at } = await figure(id);
    const { svg } = at({}, { live: withoutWebGpu(rehearse(definition, 'apple')) });
    expect(svg).toContain('be-live');
    expect(svg.match(/<g class="be-axis" transform/g)).toHaveLength(1);
  },
);
