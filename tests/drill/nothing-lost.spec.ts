// Whole jobs, with the slips that people make: second tabs, reloads, a full store, a change of mind.
import { deflateSync } from 'node:zlib';
import { button, drop, expect, open, run, test } from '../browser/fixtures.ts';
import { pretendMatmul } from '../pretend-run.ts';

test.describe.configure({ mode: 'parallel' });
// Starlight stores its theme at each load, and does not expect a full store.
test.use({ allowedErrors: /'starlight-theme' exceeded the quota/ });

async function editor(page) {
  await open(page, 'reductions/');
  const bench = page.locator('[data-exercise]').first();
  await button(bench, 'Edit').click();
  const text = bench.getByLabel('Your kernel');
  await expect(text).toBeFocused();
  return { bench, text, type: (words) => text.pressSequentially(words) };
}

test('two tabs on one exercise add to one text', async ({ page, context }) => {
  const first = await editor(page);
  const second = await editor(await context.newPage());
  await first.type('/*one*/');
  await expect(second.text).toContainText('/*one*/');
  await second.type('/*two*/');
  await expect(first.text).toContainText('/*two*/');
  await page.reload();
  for (const words of ['/*one*/', '/*two*/']) await expect(first.bench).toContainText(words);
});

test('a tab that heard nothing sets the other’s version aside', async ({ page }) => {
  const { bench, text, type } = await editor(page);
  const id = await bench.getAttribute('data-exercise');
  await page.evaluate(
    (id) => localStorage.setItem(`break-even:exercise:${id}.cu`, '{"format":1,"code":"// theirs"}'),
    id,
  );
  await type('/*ours*/');
  await expect(bench).toContainText('Another tab had changed');
  await button(bench, 'Undo reset').click();
  await expect(text).toHaveText('// theirs');
});

test('no run of Resets loses a version, and none happens without room', async ({ page }) => {
  const { bench, type } = await editor(page);
  await type('/*an hour*/');
  await button(bench, 'Reset').click();
  await type('x');
  await button(bench, 'Reset').click();
  await page.reload();
  await button(bench, 'Undo reset').click();
  await button(bench, 'Undo reset').click();
  await expect(bench).toContainText('/*an hour*/');

  await page.evaluate(() => {
    for (const key of Object.keys(localStorage))
      if (!key.includes('exercise:')) localStorage.removeItem(key);
    for (let size = 2 ** 22, i = 0; size >= 1; i++) {
      try {
        localStorage.setItem(`ballast ${i}`, 'x'.repeat(size));
      } catch {
        size /= 2;
      }
    }
  });
  await button(bench, 'Reset').click();
  await expect(bench).toContainText('storage is full');
  await page.reload();
  await expect(bench).toContainText('/*an hour*/');
});

test('a class adds up from files, links and lists, across tabs and reloads', async ({
  page,
  context,
}) => {
  const PAGE = 'figures/matmul-crossover/?reveal=1&seconds=2';
  const textOf = (i) => JSON.stringify(pretendMatmul(`Student ${i}`, i + 2));
  const linkOf = (i) => `${PAGE}#data=${deflateSync(textOf(i)).toString('base64url')}`;
  const figure = await open(page, PAGE);
  await drop(page, figure, { 'a.json': textOf(0), 'b.json': textOf(1) });
  await expect(figure).toContainText('from 2 machines, at');
  await expect(await open(await context.newPage(), linkOf(2))).toContainText('from 3 machines, at');
  await expect(figure).toContainText('from 3 machines, at');
  await button(figure, 'Share').click();
  await figure.getByLabel('Links with measurements').fill([0, 3, 4].map(linkOf).join('\n'));
  await button(figure, 'Add links').click();
  await expect(figure).toContainText('from 5 machines, at');
  await page.reload();
  await expect(figure).toContainText('from 5 machines, at');

  await run(figure);
  await expect(figure).not.toContainText('all 5 machines');
  await button(figure, 'Show shared data').click();
  await expect(figure).toContainText('from 5 machines, at');
  await button(figure, 'Remove shared data').click();
  await open(page, PAGE);
  await expect(figure).not.toContainText('Shared data');
});

test('a bet stays as it was settled, and a lost one says so', async ({ page }) => {
  const figure = await open(page, 'figures/taylor-crossover/');
  const outcomes = [];
  for (let i = 0; i < 3; i++) {
    await figure.locator('.be-options button').nth(i).click();
    const before = await figure.locator('.be-guess').getAttribute('data-outcome');
    await figure.getByRole('radio', { checked: false }).first().check();
    await expect(figure.locator('.be-guess')).toContainText('at the question’s settings');
    await expect(figure.locator('.be-guess')).toHaveAttribute('data-outcome', before);
    outcomes.push(before);
    await button(figure, 'Bet again').click();
    await open(page, 'figures/taylor-crossover/');
  }
  expect(outcomes.sort()).toEqual(['lost', 'lost', 'won']);
});

test('an exercise’s reply goes when its answer changes', async ({ page }) => {
  await open(page, 'round-trip/');
  const form = page.locator('form.be-check').first();
  await form.getByRole('textbox').fill('2×10^4');
  await button(form, 'Check').click();
  await expect(form.locator('output')).toHaveText(/^Right\. Read as 20\s000\selements/);
  await form.getByRole('textbox').press('0');
  await expect(form.locator('output')).toBeEmpty();
});

const BAR = `%%MatrixMarket matrix coordinate real symmetric\n40 40 79\n${Array.from({ length: 40 }, (_, i) => `${i + 1} ${i + 1} 2\n${i ? `${i + 1} ${i} -1\n` : ''}`).join('')}`;

test('one dropped matrix serves a chapter, and learns whether it repays the move', async ({
  page,
}) => {
  const figure = await open(page, 'iterative-solvers/', 'break-even');
  await drop(page, page.locator('#matrix-pattern'), { 'bar.mtx': BAR });
  await expect(page.locator('#matrix-pattern')).toContainText('This one has 40 rows');
  await expect(figure).toContainText('Using bar.mtx');
  await run(figure);
  await expect(figure).toContainText(
    /bar.mtx in 20 steps. That does not repay .* 106.* it repays .*V100/,
  );
  await figure.getByRole('radio', { name: 'Choose' }).check();
  await figure.getByLabel('Transfer, GB/s').fill('0.9 TB/s');
  await expect(figure).toContainText('is sent at 900 GB/s');

  const orders = await open(page, 'direct-solvers/', 'fill-orderings');
  await drop(page, page.locator('#cholesky-race'), { 'bar.mtx': BAR });
  await expect(orders).toContainText('L has 79 entries');
  await drop(page, orders, { 'wide.mtx': '%%MatrixMarket matrix array real general\n1 2\n1\n2\n' });
  await expect(orders).toContainText(
    'cannot draw wide.mtx. The matrix is 1 × 2, which is not square',
  );
  await expect(page.locator('#cholesky-race')).toContainText('1 row, 2 cols');
});
