// A browser, with WebGPU or without, on the built site. Every test also fails on a console error
// or a request to another host.
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { test as base, chromium, expect } from '@playwright/test';
import { QUIET_FLAGS } from '../../scripts/browser-flags.ts';
import { TEST_BASE, TEST_SITE } from '../../scripts/test-site.ts';
import { ISOLATION_HEADERS, staticServer } from '../../src/cli/static-server.ts';

export { expect };

export const SITE_FOLDER = resolve(TEST_SITE);

const SITES = {
  // As `npm start` serves it.
  isolated: { folder: SITE_FOLDER, base: TEST_BASE, headers: ISOLATION_HEADERS },
  // As a static host does.
  bare: { folder: SITE_FOLDER, base: TEST_BASE, headers: {} },
};

/** Each new window would render the address bar's pop-ups and start a spare process, which takes longer than many a test. */
const UNUSED = 'WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess';

export const figures = JSON.parse(readFileSync(`${SITE_FOLDER}/figures.json`, 'utf8'));
export const chapters = [...new Set(figures.map(({ chapter }) => chapter).filter(Boolean))].map(
  (slug) => `${slug}/`,
);
export const pages = ['', ...chapters, 'how-we-measure/'];

export const test = base.extend({
  webGpu: [false, { option: true, scope: 'worker' }],
  site: ['isolated', { option: true }],
  /** Console errors that a test causes on purpose. */
  allowedErrors: [undefined, { option: true }],

  browser: [
    async ({ webGpu }, use) => {
      // Without either flag, the result would depend on whether this machine has a GPU.
      const args = webGpu
        ? [
            '--enable-unsafe-webgpu',
            '--use-webgpu-adapter=swiftshader',
            `--disable-features=${UNUSED}`,
          ]
        : ['--disable-gpu', `--disable-features=WebGPUService,${UNUSED}`];
      const browser = await chromium.launch({
        executablePath: process.env.CHROME_PATH,
        args: [...QUIET_FLAGS, ...args],
      });
      await use(browser);
      await browser.close();
    },
    { scope: 'worker' },
  ],

  baseURL: async ({ site }, use) => {
    const server = staticServer(SITES[site]).listen(0, '127.0.0.1');
    // Compressing every file for every test costs time, and the server's own tests cover it.
    server.prependListener('request', ({ headers }) => delete headers['accept-encoding']);
    await once(server, 'listening');
    await use(`http://127.0.0.1:${server.address().port}${TEST_BASE}/`);
    server.closeAllConnections();
    server.close();
  },

  page: async ({ page, context, baseURL, allowedErrors }, use) => {
    const problems = [];
    context.on('console', (message) => message.type() === 'error' && problems.push(message.text()));
    context.on('weberror', (error) => problems.push(error.error().message));
    context.on('request', (request) => {
      const url = request.url();
      if (!url.startsWith(baseURL) && !/^(blob|data):/.test(url)) problems.push(`Requested ${url}`);
    });
    await use(page);
    expect(problems.filter((problem) => !allowedErrors?.test(problem))).toEqual([]);
  },
});

export const button = (figure, name) => figure.getByRole('button', { name, exact: true });

/** Waits until every island of the page has been drawn and has enabled its controls. */
export function hydrated(page) {
  const waiting = page.locator('fieldset[disabled], astro-island:empty');
  return expect(waiting).toHaveCount(0, { timeout: 60_000 });
}

export async function open(page, path, id?) {
  await page.goto(path);
  await hydrated(page);
  return page.locator(id ? `#${id}` : '[data-figure]');
}

export async function run(figure, state = 'done') {
  await button(figure, 'Run').click();
  await expect(figure).toHaveAttribute('data-state', /done|failed/, { timeout: 60_000 });
  expect(await figure.getAttribute('data-state'), await figure.innerText()).toBe(state);
}

export async function saved(page, control) {
  const [download] = await Promise.all([page.waitForEvent('download'), control.click()]);
  return readFileSync(await download.path());
}

export async function drop(page, figure, files) {
  const dataTransfer = await page.evaluateHandle((entries) => {
    const transfer = new DataTransfer();
    for (const [name, text] of entries) transfer.items.add(new File([text], name));
    return transfer;
  }, Object.entries(files));
  await figure.dispatchEvent('drop', { dataTransfer });
}

export async function liveRecording(page, figure) {
  if (!(await button(figure, 'Download live data').isVisible()))
    await button(figure, 'Data').click();
  return JSON.parse(String(await saved(page, button(figure, 'Download live data'))));
}

/** Runs the mocks first in the page and in the lab's worker, which init scripts do not reach. */
export async function mockEverywhere(page, ...mocks) {
  const script = mocks.map((mock) => `(${mock})();\n`).join('');
  await page.addInitScript(script);
  await page.context().route('**/lab.worker*.js', async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, body: script + (await response.text()) });
  });
}
