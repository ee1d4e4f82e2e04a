// The loads and stores that are counted, against those that nvcc leaves.
import { expect, test } from 'vitest';
import { cudaKernel } from '../../../src/cuda/kernel.ts';
import { KERNELS, SOURCE } from '../../cuda/compiled.ts';
import { wordsForSimulator } from '../../cuda/counted.ts';

const parsed = cudaKernel(SOURCE);

test.each(KERNELS)('$name makes the requests that nvcc leaves', (kernel) => {
  expect(wordsForSimulator(parsed, kernel)).toBe(kernel.expected);
});
