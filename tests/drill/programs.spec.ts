// The results that the unit tests expect of whole programs are g++'s, and the programs are CUDA that nvcc takes.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { expect, test } from '@playwright/test';
import { compileWithNvcc, PROGRAMS, underGcc } from '../cuda/programs.ts';

test.describe.configure({ mode: 'parallel' });

const has = (compiler) => spawnSync(compiler, ['--version']).status === 0;
const hasGcc = process.platform === 'linux' && has('g++');
const hasNvcc = has('nvcc');
const hasCublas =
  spawnSync('nvcc', '-x cu -M -include cublas_v2.h /dev/null'.split(' ')).status === 0;

for (const program of PROGRAMS) {
  test(`g++ gives the stored result of ${program.name}`, async () => {
    test.skip(!hasGcc, 'g++ on Linux is needed.');
    expect(await underGcc(program)).toBe(readFileSync(program.stored, 'utf8'));
  });

  test(`nvcc compiles ${program.name}`, async () => {
    test.skip(!hasNvcc, 'nvcc is not installed.');
    test.skip(program.name.startsWith('cublas') && !hasCublas, 'This toolkit lacks cuBLAS.');
    await expect(compileWithNvcc(program)).resolves.toBeDefined();
  });
}
