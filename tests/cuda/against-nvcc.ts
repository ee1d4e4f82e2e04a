// Compares the counted requests of random kernels with nvcc's, and prints the outcome as JSON:
//   node scripts/from-source.ts tests/cuda/against-nvcc.ts FIRST_SEED COUNT
import { cudaKernel } from '../../src/cuda/kernel.ts';
import { ptxOf, wordsForPtx } from './compiled.ts';
import { wordsForSimulator } from './counted.ts';
import { randomAccesses } from './random-accesses.ts';

const [first, count] = process.argv.slice(2).map(Number);
const kernels = Array.from({ length: count }, (_, i) => randomAccesses(first + i));
const ptx = ptxOf(kernels.map(({ source }) => source).join(''));
const rows = kernels.map((kernel) => ({
  name: kernel.name,
  ours: wordsForSimulator(cudaKernel(kernel.source), kernel),
  nvcc: wordsForPtx(ptx, kernel.name),
}));

const requestsIn = (words) =>
  [...words.matchAll(/(\d+)×/g)].reduce((sum, [, n]) => sum + Number(n), 0);
const errors = rows.map(({ ours, nvcc }) => Math.abs(requestsIn(ours) / requestsIn(nvcc) - 1));
const outcome = {
  differing: rows.filter(({ ours, nvcc }) => ours !== nvcc),
  meanError: errors.reduce((sum, error) => sum + error) / count,
  worstError: Math.max(...errors),
};
console.log(JSON.stringify(outcome, null, 2));
