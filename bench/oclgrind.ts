// Oclgrind, which checks OpenCL kernels as the simulator checks ours. It is Debian's package of that name.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { projectRoot } from '../src/cli/root.ts';

/** Of the whole command, on one thread and with its search for races. It multiplies ones by twos, and checks that. */
export function oclgrindSeconds(n: number): number {
  const folder = mkdtempSync(join(tmpdir(), 'break-even-'));
  const matrix = (fill: string): string => `<size=${4 * n * n} fill=${fill}>`;
  const launch = [
    join(projectRoot, 'bench', 'tiled-product.cl'),
    'product',
    `${n} ${n} 1`,
    '16 16 1',
  ];
  const args = [matrix('1'), matrix('2'), matrix('0 dump'), `<size=4> ${n}`];
  try {
    writeFileSync(join(folder, 'product.sim'), [...launch, ...args, ''].join('\n'));
    const flags = ['--data-races', '--num-threads', '1', join(folder, 'product.sim')];
    const start = performance.now();
    const { error, stdout, stderr } = spawnSync('oclgrind-kernel', flags, { encoding: 'utf8' });
    const seconds = (performance.now() - start) / 1000;
    if (error) throw new Error('This race needs Oclgrind: apt install oclgrind.');
    if (stderr || !stdout.includes(`c[${n * n - 1}] = ${2 * n}`))
      throw new Error(`Oclgrind’s product is wrong. ${stderr}`);
    return seconds;
  } finally {
    rmSync(folder, { recursive: true });
  }
}
