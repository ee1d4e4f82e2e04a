// The loads and stores that the simulator counts, against those that nvcc leaves.
import { execFileSync, spawnSync } from 'node:child_process';
import { expect, test } from '@playwright/test';
import { KERNELS, ptxOf, SOURCE, wordsForPtx } from '../cuda/compiled.ts';

test.skip(spawnSync('nvcc', ['--version']).status !== 0, 'nvcc is not installed.');

// The unit tests hold the simulator to the same comments.
test('nvcc leaves the requests that the comments in compiled.cuh give', () => {
  const ptx = ptxOf(SOURCE);
  expect(KERNELS.map(({ name }) => `${name}: ${wordsForPtx(ptx, name)}`)).toEqual(
    KERNELS.map(({ name, expected }) => `${name}: ${expected}`),
  );
});

test('most random kernels get exactly the requests that nvcc leaves', () => {
  test.slow();
  const count = 200;
  const script = ['scripts/from-source.ts', 'tests/cuda/against-nvcc.ts', '1000', String(count)];
  const { differing, meanError, worstError } = JSON.parse(execFileSync(process.execPath, script));
  const percent = (share) => `${(100 * share).toFixed(1)}%`;
  console.log(
    `${count - differing.length} of ${count} agree. The error is ${percent(meanError)} on average, and ${percent(worstError)} at worst.`,
  );
  expect(differing.length).toBeLessThan(count / 4);
  expect(meanError).toBeLessThan(0.04);
});
