import { gzipSync } from 'node:zlib';
import { sampleOf } from '../matrix.ts';
import { exerciseSource } from '../places.ts';
import { button, drop, expect, liveRecording, open, run, saved, test } from './fixtures.ts';
import { expectSoftwareLabelled, expectTimed, figuresToRun, runFigure } from './run-figure.ts';

test.use({ webGpu: true });

const timed = ({ rows }) => [...new Set(rows.filter((row) => row.ok).map((row) => row.variant))];

for (const figure of sampleOf(figuresToRun(0), 6)) {
  test(`${figure.id} runs all its variants, and labels the software adapter`, async ({ page }) => {
    const outcome = await runFigure(page, figure);
    expect(outcome.before).toMatch(/recorded|model/);
    expect(outcome.source).toBe('live');
    expectTimed(outcome);
    expectSoftwareLabelled(outcome);
    await expect.poll(() => page.workers().length).toBe(0);
  });
}

test('points are drawn as they come, Stop keeps them, and a second figure stops the first', async ({
  page,
}) => {
  const first = await open(
    page,
    'batching/?matmul-crossover.seconds=120&matmul-rate.seconds=120',
    'matmul-crossover',
  );
  const second = page.locator('#matmul-rate');
  await button(first, 'Run').click();
  await expect(first).toHaveAttribute('data-source', 'live');
  await expect(first).toHaveAttribute('data-state', 'running');
  await expect(first.getByRole('progressbar')).toBeVisible();

  await button(second, 'Run').click();
  await expect(first).toHaveAttribute('data-state', 'idle');
  await expect(second).toHaveAttribute('data-source', 'live');
  await button(second, 'Stop').click();
  await expect(second).toHaveAttribute('data-state', 'idle');
  await expect(second.locator('.be-live .be-dot').first()).toBeVisible();
  await expect.poll(() => page.workers().length).toBe(0);
});

test('a reader’s matrix runs, and a bad one leaves it in place', async ({ page }) => {
  const figure = await open(page, 'iterative-solvers/', 'spmv-race');
  const banner = '%%MatrixMarket matrix coordinate real symmetric\r\n';
  const name = '<img src=x>.mtx.gz';
  const buffer = gzipSync(`${banner}3 3 2\r\n1 1 2\r\n3 1 -1\r\n`);
  await figure
    .locator('input[type=file]')
    .setInputFiles({ name, mimeType: 'application/gzip', buffer });
  await expect(figure).toContainText(`Using ${name}: 3 rows, 3 cols, 3 nonzeros`);
  await expect(figure).toHaveAttribute('data-state', 'idle');
  await run(figure);
  const { rows } = await liveRecording(page, figure);
  expect(rows.map((row) => [row.ok, row.facts.nonzeros])).toEqual(Array(5).fill([true, 3]));

  const dataTransfer = await page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], 'bad.mtx'));
    return transfer;
  }, `${banner}3 3 1\r\n4 1 1\r\n`);
  await figure.dispatchEvent('drop', { dataTransfer });
  await expect(figure.getByRole('alert')).toHaveText(
    /bad.mtx was not used. Line 3: row 4 is not one of/,
  );
  await expect(figure).toContainText(`Using ${name}`);
  await expect(figure).toHaveAttribute('data-source', 'live');

  await button(figure, 'Remove the file').click();
  await expect(figure).toHaveAttribute('data-source', 'recorded');
});

test('rows of one matrix are not drawn for another', async ({ page }) => {
  const figure = await open(page, 'figures/spmv-race/?matrix=poisson3d&grid=8&seconds=2');
  await run(figure);
  await expect(figure).toHaveAttribute('data-source', 'live');
  await figure.getByLabel('Matrix', { exact: true }).selectOption('662_bus');
  await expect(figure).toHaveAttribute('data-source', 'recorded');
  await expect(figure).toContainText('What you measured at other settings');
  await page.goBack();
  await expect(figure).toHaveAttribute('data-source', 'live');
});

test.describe('under a sub-path, on a server that sets no headers', () => {
  test.use({ site: 'bare' });
  test('the dam runs on everything but threads, and says why', async ({ page }) => {
    const figure = await open(page, 'iterative-solvers/?spmv-race.seconds=3', 'spmv-race');
    await run(figure);
    await expect(figure).toContainText('cross-origin isolated');
    expect(timed(await liveRecording(page, figure))).toEqual(['js', 'cpu', 'gpu-naive', 'gpu']);
    await button(figure, 'Source').click();
    await expect(figure.locator('.be-code')).toContainText('multiplySparse');
  });
});

test('an exercise is checked on WebGPU where there is one', async ({ page }) => {
  const code = exerciseSource('clear-the-banks', 'solution');
  await page.addInitScript(
    (stored) => localStorage.setItem('break-even:exercise:clear-the-banks', stored),
    JSON.stringify({ format: 1, code }),
  );
  await open(page, 'coalescing/');
  const exercise = page.locator('[data-exercise=clear-the-banks]');
  await button(exercise, 'Check').click();
  await expect(exercise).toContainText(
    'Right at both sizes, on WebGPU’s software adapter, with 0 bank conflicts',
  );
});

test('a kernel is timed against its pinned self at one size @drill', async ({ page }) => {
  await page.goto('playground/#example=add&view=time');
  await button(page, 'Pin this version').click();
  await page.getByLabel('Sizes').fill('n = 11200');
  await button(page, 'Time it').click();
  await expect(page.locator('[data-timing]')).toHaveAttribute('data-timing', 'done', {
    timeout: 80_000,
  });
  const verdict = await page.locator('.be-verdict').innerText();
  expect(verdict).toContain('the other version');
  expect(Number(/n = ([\d,]+)/.exec(verdict)[1].replaceAll(',', '')) % 11_200).toBe(0);
});

test('a playground’s link starts nothing, and Time it draws a sweep that is called software', async ({
  page,
}) => {
  const workers = [];
  page.on('worker', (worker) => workers.push(worker.url()));
  await page.goto('playground/#example=add&view=time');
  await expect(page.locator('main')).toHaveAttribute('data-state', 'done');
  expect(workers.join()).not.toMatch(/timing/);
  await button(page, 'Time it').click();
  await expect(page.locator('.be-chart')).toContainText('a CPU imitating a GPU');
  // In one step, since the sweep may end by itself at any moment.
  await page.evaluate(() => document.querySelector('[data-timing=running] .be-run')?.click());
  await expect(page.locator('.be-verdict')).toContainText(
    /At n = [\d,]+ the kernel takes.*a copy of as many bytes/,
  );
});

test('Time it says why a kernel that needs more than WebGPU has is not timed', async ({ page }) => {
  const kernel = '__global__ void k(double* x) {\n  x[blockIdx.x * 256 + threadIdx.x] /= 3;\n}';
  await page.goto(`playground/#${new URLSearchParams({ kernel, language: 'cuda', view: 'time' })}`);
  await button(page, 'Time it').click();
  await expect(page.locator('[data-timing=done]')).toContainText(
    /not timed. Line 2: WebGPU has no double.*download it/,
  );
});

test('an exported solve says that its x took more steps to settle @drill', async ({ page }) => {
  const figure = await open(page, 'figures/solve-phases/');
  // A chain of springs from the ground, with a weak one in the middle.
  const springs = Array.from({ length: 24 }, (_, i) => (i === 12 ? 2 ** -36 : 1));
  const entries = springs.flatMap((k, i) => [
    `${i + 1} ${i + 1} ${k + (springs[i + 1] ?? 0)}`,
    ...(i > 0 ? [`${i + 1} ${i} ${-k}`] : []),
  ]);
  const banner = '%%MatrixMarket matrix coordinate real symmetric\n24 24 47\n';
  await drop(page, figure, { 'chain.mtx': banner + entries.join('\n') });
  await expect(figure).toContainText('Using chain.mtx');
  await run(figure);
  await button(figure, 'Share').click();
  const svg = String(await saved(page, button(figure, 'Save SVG')));
  expect(svg.replace(/(<[^>]*>)+/g, ' ')).toMatch(/off by up to 100%.* settled in \d+ more steps/);
});
