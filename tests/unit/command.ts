// The built command, in a folder of its own. `npm test` builds it first.
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { afterAll } from 'vitest';

export function commandAmong(files) {
  const folder = mkdtempSync(join(tmpdir(), 'break-even-'));
  afterAll(() => rmSync(folder, { recursive: true }));
  for (const [name, contents] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), contents);
  }
  const lab = (line, input) =>
    spawnSync(process.execPath, [resolve('.cache/cli/main.js'), ...line.split(' ')], {
      cwd: folder,
      input,
      encoding: 'utf8',
    });
  return { folder, lab };
}
