// The unit tests hold the simulator's loads and stores to the comments in tests/cuda/compiled.cuh.
// This holds those comments to nvcc.
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync } from 'node:fs';
import { expect, test } from '@playwright/test';
import { KERNELS, PATH, wordsForPtx } from '../cuda/compiled.ts';

test('nvcc leaves the loads and stores that are written down', () => {
  test.skip(spawnSync('nvcc', ['--version']).status !== 0, 'nvcc is not installed.');
  const path = (name) => test.info().outputPath(name);
  mkdirSync(path(''), { recursive: true });
  execFileSync('nvcc', ['-w', '-arch=sm_80', '-x', 'cu', '-ptx', PATH, '-o', path('all.ptx')]);
  const ptx = readFileSync(path('all.ptx'), 'utf8');
  expect(KERNELS.map(({ name }) => `${name}: ${wordsForPtx(ptx, name)}`)).toEqual(
    KERNELS.map(({ name, expected }) => `${name}: ${expected}`),
  );
});
