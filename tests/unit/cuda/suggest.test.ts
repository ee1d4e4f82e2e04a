// The launch that is guessed for a CUDA kernel that comes with none.
import { expect, test } from 'vitest';
import { cudaKernel } from '../../../src/cuda/kernel.ts';
import { step } from '../../../src/launch/step.ts';

/** The kernel must run on it without a fault. */
function suggested(source) {
  const kernel = cudaKernel(source);
  const launch = kernel.suggest();
  expect(step(kernel, kernel.bindTo(launch), { width: 32 }).faults).toEqual([]);
  return launch;
}

test('fills what is read, through calls and structs, and not what is written or counted in', () => {
  const { buffers } = suggested(`struct View { double* data; };
    __device__ double& at(const View& view, int i) { return view.data[i]; }
    __global__ void k(View in, View out, const uchar4* pixels, unsigned long long* bins) {
      int i = blockIdx.x * blockDim.x + threadIdx.x;
      at(out, i) = at(in, i);
      atomicAdd(bins + pixels[i].x, 1ull);
    }`);
  expect(buffers).toEqual({
    'in.data': { type: 'f64', length: 'n', fill: 'random' },
    'out.data': { type: 'f64', length: 'n' },
    pixels: { type: 'u8', length: '4 * n', fill: 'random' },
    bins: { type: 'u64', length: 'n' },
  });
});

test.each([
  [[256], '', 'x[threadIdx.x + 256 * blockIdx.x] = 1;'],
  [[64], '__launch_bounds__(64)', 'x[threadIdx.x + 64 * blockIdx.x] = 1;'],
  [[8, 8], '', '__shared__ float tile[8][9]; tile[threadIdx.y][threadIdx.x] = 1;'],
  [[256], '', 'extern __shared__ double2 all[]; all[2 * threadIdx.x + 1].y = 1;'],
])('a block of %j for %s %s', (block, bounds, body) => {
  expect(suggested(`__global__ void ${bounds} k(float* x) { ${body} }`).passes[0].block).toEqual(
    block,
  );
});
