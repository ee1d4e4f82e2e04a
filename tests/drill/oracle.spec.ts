// The unit tests' comparison with g++, on many more random kernels.
import { execFileSync } from 'node:child_process';
import { expect, test } from '@playwright/test';

test.describe.configure({ mode: 'parallel' });

for (const first of [100, 150, 200, 250])
  test(`g++ gives every bit of a hundred random kernels, from seed ${first}`, () => {
    test.slow();
    const script = ['scripts/from-source.ts', 'tests/cuda/against-gcc.ts', String(first), '50'];
    expect(JSON.parse(execFileSync(process.execPath, script))).toEqual([]);
  });
