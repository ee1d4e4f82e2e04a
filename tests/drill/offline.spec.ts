// The service worker, on a host that sets no headers.
import { once } from 'node:events';
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { writeServiceWorker } from '../../scripts/site/offline.ts';
import { TEST_BASE, TEST_SITE } from '../../scripts/test-site.ts';
import { staticServer } from '../../src/cli/static-server.ts';
import { button, expect, liveRecording, open, run, test as base } from '../browser/fixtures.ts';

/** A copy of the site that a test may change, on a server that it may stop. */
const test = base.extend({
  // eslint-disable-next-line no-empty-pattern
  host: async ({}, use) => {
    const folder = mkdtempSync(join(tmpdir(), 'break-even-'));
    cpSync(TEST_SITE, folder, { recursive: true });
    const server = staticServer({ folder, base: TEST_BASE, headers: {} }).listen(0, '127.0.0.1');
    await once(server, 'listening');
    const stop = () => {
      server.close();
      server.closeAllConnections();
    };
    await use({ folder, stop, url: `http://127.0.0.1:${server.address().port}${TEST_BASE}/` });
    stop();
    rmSync(folder, { recursive: true });
  },
  baseURL: ({ host }, use) => use(host.url),
});

test.use({ serviceWorkers: 'allow' });

/** Waits out the one reload. */
async function openIsolated(page, path, id?) {
  await page.goto(path, { waitUntil: 'commit' });
  await expect.poll(() => page.evaluate(() => crossOriginIsolated).catch(() => false)).toBe(true);
  await expect(page.locator('fieldset[disabled]')).toHaveCount(0);
  return page.locator(`#${id}`);
}

async function expectThreads(page, figure) {
  await run(figure);
  const { rows } = await liveRecording(page, figure);
  expect(rows.find((row) => row.variant === 'cpu-threads').ok).toBe(true);
}

async function save(page) {
  await button(page, 'Save for offline').click();
  await expect(page.getByText('The whole book is saved')).toBeVisible({ timeout: 60_000 });
}

function countLoads(page) {
  const loads = [];
  page.on('request', (request) => request.isNavigationRequest() && loads.push(request.url()));
  return loads;
}

test('threads work after one reload, which keeps the figure’s state', async ({ page }) => {
  const loads = countLoads(page);
  const figure = await openIsolated(
    page,
    'figures/spmv-race/?matrix=662_bus&seconds=2&reveal=1',
    'spmv-race',
  );
  await expect(figure.getByLabel('Matrix', { exact: true })).toHaveValue('662_bus');
  await expectThreads(page, figure);
  expect(loads).toHaveLength(2);
});

test('where the worker cannot isolate the page, it reloads once and no more', async ({
  page,
  host,
}) => {
  const script = join(host.folder, 'sw.js');
  writeFileSync(script, readFileSync(script, 'utf8').replace(/"headers":\{.*?\}/, '"headers":{}'));
  const loads = countLoads(page);
  await page.goto('figures/spmv-race/?matrix=662_bus&seconds=2', { waitUntil: 'commit' });
  await expect.poll(() => loads.length).toBe(2);
  await page.waitForLoadState('networkidle');
  await run(page.locator('#spmv-race'));
  await expect(page.locator('#spmv-race')).toContainText('cross-origin isolated');
  expect(loads).toHaveLength(2);
});

test.describe('a saved copy', () => {
  // The look for a new edition, when there is no server to ask.
  test.use({ allowedErrors: /fetching the script/ });

  test('runs a chapter that was never opened, and searches, with the server stopped', async ({
    page,
    host,
  }) => {
    await openIsolated(page, 'cite/');
    await save(page);
    host.stop();
    const figure = await open(page, 'iterative-solvers?spmv-race.seconds=2', 'spmv-race');
    await expectThreads(page, figure);
    await button(figure, 'Source').click();
    await expect(figure.locator('.be-code')).toContainText('multiplySparse');
    await page.getByRole('button', { name: 'Search' }).click();
    await page.locator('site-search input').fill('knee');
    await expect(
      page.locator('site-search').getByRole('link', { name: 'Batching', exact: true }),
    ).toBeVisible();
    await page.goto('playground/#example=add&step=2');
    await expect(page.locator('.be-step-note')).toContainText('32 of 32 lanes');
    await page.getByLabel('Examples').selectOption('add-program');
    await button(page, 'Run').click();
    await expect(page.getByLabel('Output')).toHaveText('Test PASSED');
  });

  test('gets an update whole, or not at all', async ({ page, host }) => {
    const editions = () =>
      page.evaluate(() =>
        Promise.all(
          ['../cite/', '../glossary/'].map(async (path) =>
            (await (await fetch(path)).text()).includes('Second edition'),
          ),
        ),
      );
    const [cite, glossary] = ['cite', 'glossary'].map((name) =>
      join(host.folder, name, 'index.html'),
    );
    const old = readFileSync(glossary);
    const revise = (file) =>
      writeFileSync(file, readFileSync(file, 'utf8').replace('</h1>', ' Second edition</h1>'));
    await openIsolated(page, 'cite/');
    await save(page);

    // A deployment that is half done: the new worker and one new page are there, and the other is not.
    [cite, glossary].forEach(revise);
    await writeServiceWorker(host.folder);
    writeFileSync(glossary, old);
    const outcome = await page.evaluate(async () => {
      const { installing } = await (await navigator.serviceWorker.ready).update();
      while (installing.state === 'installing')
        await new Promise((resolve) => (installing.onstatechange = resolve));
      return installing.state;
    });
    expect(outcome).toBe('redundant');
    expect(await editions()).toEqual([false, false]);

    revise(glossary);
    await page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
    await expect(button(page, 'Update now')).toBeVisible({ timeout: 60_000 });
    expect(await editions()).toEqual([false, false]);
    host.stop();
    await button(page, 'Update now').click();
    await expect(page.locator('h1')).toContainText('Second edition');
    expect(await editions()).toEqual([true, true]);
    expect(await page.evaluate(() => caches.keys())).toHaveLength(1);
  });
});
