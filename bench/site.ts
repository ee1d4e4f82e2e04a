// The built book in Chromium, for the races that time a page.
import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { chromium, type Browser } from '@playwright/test';
import { QUIET_FLAGS } from '../scripts/browser-flags.ts';
import { TEST_BASE, TEST_SITE } from '../scripts/test-site.ts';
import { projectRoot } from '../src/cli/root.ts';
import { ISOLATION_HEADERS, staticServer } from '../src/cli/static-server.ts';

export const SITE = join(projectRoot, TEST_SITE);

export async function withSite<T>(
  flags: readonly string[],
  use: (browser: Browser, home: string) => Promise<T>,
): Promise<T> {
  const server = staticServer({ folder: SITE, base: TEST_BASE, headers: ISOLATION_HEADERS });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const args = [...QUIET_FLAGS, ...flags];
  const browser = await chromium.launch({ executablePath: process.env.CHROME_PATH, args });
  try {
    return await use(
      browser,
      `http://127.0.0.1:${(server.address() as AddressInfo).port}${TEST_BASE}`,
    );
  } finally {
    await browser.close();
    server.close();
  }
}
